"""Yardsticks for Conquest's Master, with seats rotated: python -m bench.master modes|checkout|strategies|duels"""

import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, TypeVar

import typer

from bench import other_master
from bench.bots import Jobs, Seconds, share
from bench.strategies import SITTERS, STRATEGIES
from boardroom_protocol.base import Tagged
from boardroom_protocol.conquest import GAME
from boardroom_protocol.conquest.options import RULE_SETS
from boardroom_server.bots.arena import MatchPlan, Outcome, play_game
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from boardroom_server.games.catalogue import GAMES
from boardroom_server.games.conquest.state import State
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.reading import find_maps, read_source

MODES = {
    "classic": {"rules": "classic"},
    "classic-fog": {"rules": "classic", "fog": True},
    "ksirk-fog": {"rules": "ksirk", "fog": True},
    "europe": {"rules": "ksirk", "map": "europe"},
    "missions": {"rules": "classic", "goal": "missions"},
    "capitals": {"rules": "classic", "goal": "capitals"},
    "teams": {"rules": "classic", "teams": [1, 2, 1, 2]},
}
# A won duel drags if it goes on for more rounds than this, after Master has so many times the armies.
BRISK_ROUNDS, DECISIVE_LEAD = 6, 3

T = TypeVar("T")
Only = Annotated[list[str] | None, typer.Option(help="Only the rows with this name. It can be repeated.")]
Rules = Annotated[list[str] | None, typer.Option(help="Only this rule set.")]

app = typer.Typer(add_completion=False)


def chosen(names: Iterable[str], only: list[str] | None) -> list[str]:
    if unknown := set(only or ()).difference(names):
        raise typer.BadParameter(f"There is no {min(unknown)}. There are: {', '.join(names)}.")
    return only or list(names)


def play_all(play: Callable[[int], T], games: int, jobs: int | None) -> list[T]:
    prepare = partial(BOTS[GAME].prepare, ["master"])
    prepare()
    if jobs == 1:
        return list(map(play, range(games)))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), prepare) as pool:
        return list(pool.map(play, range(games)))


def report(row: str, outcomes: Sequence[Outcome]) -> None:
    wins, refused = sum(0 in each.winners for each in outcomes), sum(each.refused for each in outcomes)
    print(f"{row}: won {share(wins, len(outcomes))}, {refused} intents refused", flush=True)


@app.command()
def modes(
    only: Only = None,
    large_map: Annotated[Path | None, typer.Option(exists=True, help="A map's file, for the row `large`.")] = None,
    games: int = 200,
    seed: int = 0,
    seconds: Seconds = None,
    jobs: Jobs = None,
) -> None:
    """One Master against three Advanced, or as teams two against two."""
    with TemporaryDirectory() as folder:
        rows = dict(MODES)
        if large_map:
            reading = read_source(find_maps(large_map)[0]())
            rows["large"] = {"rules": "classic", "map": add_map(Path(folder), reading.name, reading.game_map)[0]}
        for row in chosen(rows, only):
            bots = ("master", "advanced", "master" if "teams" in rows[row] else "advanced", "advanced")
            contest = MatchPlan(GAME, bots, rows[row], seed, seconds, Path(folder))
            report(row, play_all(partial(play_game, contest), games, jobs))


def ask_other_master(path: Path, question: Question) -> Tagged:
    return GAMES[GAME].intents.read(other_master.ask(path, question))


@app.command()
def checkout(
    path: Annotated[Path, typer.Argument(exists=True, file_okay=False, resolve_path=True)],
    rules: Rules = None,
    games: int = 200,
    seed: int = 0,
    seconds: Seconds = None,
    jobs: Jobs = None,
) -> None:
    """One Master against three Masters of another checkout."""
    other_master.start(path)  # Once here, so that the workers do not all compile the same code.
    for rule_set in chosen(RULE_SETS, rules):
        contest = MatchPlan(GAME, ("master", "other", "other", "other"), {"rules": rule_set}, seed, seconds)
        play = partial(play_game, contest, guests={"other": partial(ask_other_master, path)})
        report(rule_set, play_all(play, games, jobs))


@app.command()
def strategies(
    only: Only = None, rules: Rules = None, games: int = 200, seed: int = 0, seconds: Seconds = None, jobs: Jobs = None
) -> None:
    """How often each plain strategy wins among three Masters."""
    for name, rule_set in product(chosen(STRATEGIES, only), chosen(RULE_SETS, rules)):
        contest = MatchPlan(GAME, (name, "master", "master", "master"), {"rules": rule_set}, seed, seconds)
        report(f"{name}, {rule_set}", play_all(partial(play_game, contest, guests=STRATEGIES), games, jobs))


def play_duel(contest: MatchPlan, number: int) -> tuple[Outcome, int]:
    """With the rounds that it went on for after Master first had a decisive lead."""
    seat, rounds = number % 2, []

    def watch(state: State) -> None:
        armies = [player.to_place for player in state.players]
        for owner, count in zip(state.owners, state.armies, strict=True):
            if owner >= 0:
                armies[owner] += count
        if rounds or (state.is_in_turn and armies[seat] >= DECISIVE_LEAD * armies[1 - seat]):
            rounds.append(state.round)

    outcome = play_game(contest, number, STRATEGIES | SITTERS, watch)
    return outcome, rounds[-1] - rounds[0] if rounds else 0


@app.command()
def duels(
    only: Only = None, rules: Rules = None, games: int = 40, seed: int = 0, seconds: Seconds = None, jobs: Jobs = None
) -> None:
    """Master against one plain player, and how many of its wins drag on."""
    endings: list[int] = []
    for name, rule_set in product(chosen(SITTERS | STRATEGIES, only), chosen(RULE_SETS, rules)):
        contest = MatchPlan(GAME, ("master", name), {"rules": rule_set}, seed, seconds)
        played = play_all(partial(play_duel, contest), games, jobs)
        won = [rounds for outcome, rounds in played if 0 in outcome.winners]
        report(f"against {name}, {rule_set}", [outcome for outcome, _ in played])
        print(f"  {dragging(won)}", flush=True)
        endings += won
    print(f"In all: {dragging(endings)}")


def dragging(endings: Sequence[int]) -> str:
    if not endings:
        return "no wins"
    dragged = sum(rounds > BRISK_ROUNDS for rounds in endings)
    return f"wins that dragged: {share(dragged, len(endings))}; the longest ending took {max(endings)} rounds"


if __name__ == "__main__":
    app()
