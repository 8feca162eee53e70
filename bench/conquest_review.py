"""How far the review of Conquest can be trusted: python -m bench.conquest_review chances|mistakes|speed|fit FOLDER

The games are played once and kept in FOLDER, so a run with new weights only has to review them.
"""

import random
import statistics
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np
import typer

from bench.bots import share
from bench.reviewing.games import BLUNDERS, mixed_game, planted_game
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.words import in_english
from boardroom_server.bots.conquest.bot import prepare
from boardroom_server.bots.conquest.review import calibration
from boardroom_server.bots.conquest.review.choices import Choice
from boardroom_server.games.conquest.odds import outlook

FITTING_SEED, REPORTING_SEED, PLANTING_SEED = 1, 2, 7
STEPS_A_GAME = 12
TURNS_A_GAME, _BEGINNINGS = 24, events.TurnBegan | events.RoundBegan
SOUND_ODDS = 0.75

app = typer.Typer(add_completion=False)


def sampled(folder: Path, seed: int, games: int, *, with_turns: bool = False):
    """Steps spread evenly over each game, with who won it. The last step is left out, since it is certain.

    `with_turns` adds a run of steps at which a turn has just begun. The graph and the swings rest on those.
    """
    folder.mkdir(parents=True, exist_ok=True)
    prepare(["master"])
    for number in range(games):
        game, offset = mixed_game(folder, seed, number), random.Random(number).random()
        result = _result(game)
        for place in range(STEPS_A_GAME):
            yield game, int((place + offset) * (len(game.steps) - 1) / STEPS_A_GAME), result
        begun = [n for n, step in enumerate(game.steps[:-1]) if any(isinstance(e, _BEGINNINGS) for e in step.events)]
        first = int(offset * max(0, len(begun) - TURNS_A_GAME))
        yield from ((game, step, result) for step in begun[first : first + TURNS_A_GAME] if with_turns)


def _result(game):
    """Each seat's part of the win: 1 for each of a team, and less in a draw."""
    end = game.states[-1]
    sides = set(map(end.rules.side_of, end.ending.winners))
    return [(seat in end.ending.winners) / len(sides) for seat in range(len(game.seats))]


@app.command()
def chances(folder: Path, games: int = 500, seed: int = REPORTING_SEED) -> None:
    """Calibration in each tenth, and the Brier score beside that of the share of the armies."""
    rows = []
    for game, step, result in sampled(folder, seed, games):
        state, said = game.states[step], game.ask(step)[0].chances
        everybody = state.strength(*range(len(result)))[1]
        for seat in state.contenders:
            rows.append((said[seat], state.strength(*state.rules.side_of(seat))[1] / everybody, result[seat]))
    said, armies, won = np.array(rows).T
    print(f"{games} games, {STEPS_A_GAME} steps of each, {len(rows)} chances of seats that were still in")
    for tenth in range(10):
        inside = np.minimum(9, (said * 10).astype(int)) == tenth
        due, got = 100 * said[inside].mean(), 100 * won[inside].mean()
        figures = f"{inside.sum():6}, said {due:4.1f}%, won {got:4.1f}% ({got - due:+.1f})"
        print(f"{10 * tenth:3} to {10 * tenth + 10:3}%: {figures}")
    print(
        f"Brier score {((said - won) ** 2).mean():.4f}, and {((armies - won) ** 2).mean():.4f} for the share of armies"
    )


@app.command()
def fit(folder: Path, games: int = 300, seed: int = FITTING_SEED) -> None:
    """Writes the calibration anew: the factors under which the games' results are the likeliest."""
    from boardroom_server.bots.conquest.review.chances import estimate_of

    cases = []
    for game, step, result in sampled(folder, seed, games, with_turns=True):
        if (state := game.states[step]).phase is not Phase.DRAFT:
            won = [max(result[seat] for seat in side) for side in state.sides_left]
            cases.append((np.array(estimate_of(state, game.seats).terms()), np.array(won)))
    factors = np.zeros(len(calibration.Calibration.__struct_fields__))
    for _ in range(7):  # Newton's method. The 1 keeps a term that hardly occurs near zero.
        slope, curvature = -factors, np.eye(len(factors))
        for terms, won in cases:
            weights = np.exp(terms @ factors - (terms @ factors).max())
            centred = terms - (weights := weights / weights.sum()) @ terms
            slope, curvature = slope + won @ centred, curvature + centred.T * weights @ centred
        factors += np.linalg.solve(curvature, slope)
    fitted = calibration.Calibration(*(round(float(factor), 3) for factor in factors))
    calibration.FILE.write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
    print(fitted)


@app.command()
def mistakes(folder: Path, games: int = 50, seed: int = PLANTING_SEED, verbose: bool = False) -> None:
    """Whether a planted blunder is among its seat's three, and how that seat's sound attacks are judged."""
    found, tried, blamed = Counter(), Counter(), {True: Counter(), False: Counter()}
    for game, planted in _planted(folder, seed, games):
        seat, step = planted["seat"], planted["step"]
        with _judging_only(seat):
            named = game.review().seats[seat].mistakes
        turn = game.states[step - 1].turns_begun
        is_found = any(each.step <= step and _is_one_choice(game, each.step, step, turn) for each in named)
        found[planted["blunder"]] += is_found
        tried[planted["blunder"]] += 1
        for number, has_failed in _sound_blitzes(game, seat):
            blamed[has_failed][number in {each.step for each in named}] += 1
        if verbose:
            print(planted, is_found, flush=True)
            for each in named:
                print(f"   step {each.step}, {each.cost:.1%}{'?' * bool(each.doubt)} {in_english(each.text)}")
    print(f"Among the three: {share(found.total(), tried.total())}")
    for blunder in BLUNDERS:
        print(f"  {blunder}: {found[blunder]} of {tried[blunder]}")
    for has_failed, counts in blamed.items():
        ending = "failed" if has_failed else "succeeded"
        print(f"Blitzes at {SOUND_ODDS:.0%} or better that {ending}: {counts[True]} of {counts.total()} are named")


@app.command()
def speed(folder: Path, games: int = 4, seed: int = PLANTING_SEED) -> None:
    """Whole reviews of four-player games on the world, in processor time."""
    seconds = []
    for game, _ in _planted(folder, seed, games):
        began = time.process_time()
        review = game.review()
        seconds.append(time.process_time() - began)
        parts = (f"{seat.dice:+.0%} {seat.own:+.0%} {seat.others:+.0%}" for seat in review.seats)
        print(f"{len(game.steps)} steps, {seconds[-1]:.1f} s. Dice, own and others:", ", ".join(parts), flush=True)
    print(f"A review took {statistics.median(seconds):.1f} s (median), and {max(seconds):.1f} s at worst")


def _planted(folder, seed, games):
    folder.mkdir(parents=True, exist_ok=True)
    prepare(["master"])
    return islice(filter(None, (planted_game(folder, seed, number) for number in count())), games)


def _judging_only(seat):
    """It saves three quarters of the time. No verdict depends on another seat's."""
    is_judged = Choice.is_judged.fget
    return mock.patch.object(Choice, "is_judged", property(lambda choice: choice.seat == seat and is_judged(choice)))


def _is_one_choice(game, first, last, turn):
    """A placing or a battle can begin some steps before the planted one."""
    intents = [step.intent for step in game.steps[first : last + 1]]
    is_placing = all(each["type"] in ("place", "trade") for each in intents)
    is_battle = len({(each.get("source"), each.get("target")) for each in intents}) == 1
    return game.states[first - 1].turns_begun == turn and (is_placing or is_battle)


def _sound_blitzes(game, seat):
    for number, step in enumerate(game.steps):
        if step.intent and step.intent["type"] == "blitz" and game.states[number - 1].turn == seat:
            before = game.states[number - 1]
            attackers, defenders = before.armies[step.intent["source"]] - 1, before.armies[step.intent["target"]]
            if outlook(before.rules, attackers, defenders)[0] >= SOUND_ODDS:
                yield number, not any(isinstance(event, events.Conquered) for event in step.events)


if __name__ == "__main__":
    app()
