"""What a choice cost before the dice fell, and what the dice then did."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import Phase
from boardroom_server.bots.conquest.review.battles import Outcome, Spread, likely_outcomes
from boardroom_server.bots.conquest.review.chances import after_forced_trades
from boardroom_server.bots.conquest.review.choices import Choice, Kind
from boardroom_server.bots.conquest.review.engine_access import Sight
from boardroom_server.bots.conquest.review.proposal import Proposal
from boardroom_server.bots.conquest.review.stakes import belief_in_cost
from boardroom_server.games.conquest.dice import MOST_ATTACKERS, most_attackers
from boardroom_server.games.conquest.odds import losses_in_a_roll
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

_WORTH_NAMING, _PART_AT_STAKE, _LEAST_COST = 0.01, 0.08, 0.001


class Effort(NamedTuple):
    """The `work` of each search, and into how many `parts` a battle's wins and losses each are gathered."""

    work: int
    parts: int


GLANCE, CLOSE_LOOK = Effort(600, 2), Effort(3000, 3)


class Judgement(NamedTuple):
    """The seat's chance under Master's `proposal`, and after the choice as it was `made`.

    `belief` is the part of the difference that counts. `luck` has what the dice added to each seat's chance.
    """

    best: float
    made: float
    proposal: Proposal
    belief: float
    luck: tuple[float, ...] = ()

    @property
    def cost(self) -> float:
        return (self.best - self.made) * self.belief

    @property
    def gravity(self) -> float:
        """From 1 on, it is worth naming. Less counts where the game is nearly won or lost."""
        return self.cost / min(_WORTH_NAMING, max(_LEAST_COST, _PART_AT_STAKE * min(self.best, 1 - self.best)))


def glance_at(choice: Choice, seats: Seats) -> Judgement:
    """The choice is judged by what its seat knew, but the dice by what was so."""
    rules = choice.before.rules
    has_secrets = rules.fog or rules.goal == "missions"
    # These come once a turn, and a short search misses too many of the plans that they forgo.
    effort = CLOSE_LOOK if choice.kind in (Kind.PLACING, Kind.ENDING) else GLANCE
    seen = _judge(choice, seats, effort, choice.first, sees_all=False, counts_luck=not has_secrets)
    if not (has_secrets and _rolls(choice)):
        return seen
    return seen._replace(luck=_judge(choice, seats, GLANCE, choice.first, sees_all=True, counts_luck=True).luck)


def look_closely(choice: Choice, seats: Seats, seed: int, effort: Effort = CLOSE_LOOK) -> Judgement:
    if not choice.is_placing_of_a_round:
        return _judge(choice, seats, effort, seed, sees_all=False, counts_luck=False)
    # Master places for what the others will do first. Both placings are then weighed in the same way.
    sight = _sight_of(choice.before, seats, sees_all=False, places_for_others=False)
    placed = sight.with_best_placing(effort.work * 3, seed)
    sight.place_for_the_others()
    best = sight.with_best_play(effort.work, seed).chances(at_best=True)[choice.seat]
    armies = list(choice.before.armies)
    for country, count in placed:
        armies[country] += count
    trades = sum(count for _, count in placed) > after_forced_trades(choice.before).players[choice.seat].to_place
    proposal = Proposal(trades, placed, armies=tuple(armies))
    return _weighed(choice, proposal, best, _after(choice, seats, sight, effort.work, seed))


def pooled(judgements: Sequence[Judgement]) -> Judgement:
    """A search can miss a good plan, but not invent one. So each chance is the best that any search found."""
    return max(judgements, key=lambda each: each.best)._replace(made=max(each.made for each in judgements))


def army_luck(choice: Choice) -> list[float]:
    """The armies that each seat kept beyond the average for those dice."""
    gains = [0.0] * len(choice.before.players)
    for roll in _rolls(choice):
        gain = losses_in_a_roll(len(roll.attack), len(roll.defence))[0] - roll.attacker_lost
        gains[roll.seat] += gain
        if roll.defender >= 0:
            gains[roll.defender] -= gain
    return gains


def _judge(choice: Choice, seats: Seats, effort: Effort, seed: int, *, sees_all: bool, counts_luck: bool) -> Judgement:
    sight, luck = _sight_of(choice.before, seats, sees_all=sees_all), tuple[float, ...]()
    best = sight.with_best_play(effort.work, seed).chances(at_best=True)[choice.seat]
    proposal = sight.proposal()
    if choice.front is None:
        return _weighed(choice, proposal, best, _after(choice, seats, sight, effort.work, seed))
    source, target = choice.front

    def chances_after(outcome: Outcome) -> tuple[float, ...]:
        return sight.after_battle(source, target, outcome, effort.work // 2, seed).chances(at_best=True)

    weighed = [[part * each for each in chances_after(outcome)] for part, outcome in _spread(choice, effort.parts)]
    expected = [sum(column) for column in zip(*weighed, strict=True)]
    if counts_luck and _rolls(choice):
        luck = tuple(got - due for got, due in zip(chances_after(_outcome(choice)), expected, strict=True))
    return _weighed(choice, proposal, best, expected)._replace(luck=luck)


def _weighed(choice: Choice, proposal: Proposal, best: float, chances: Sequence[float]) -> Judgement:
    return Judgement(best, chances[choice.seat], proposal, belief_in_cost(choice, proposal))


def _sight_of(
    state: State, seats: Seats, *, sees_all: bool, may_trade: bool = True, places_for_others: bool = True
) -> Sight:
    if state.phase is Phase.DEFEND:
        state = replace(state, phase=Phase.ATTACK, battle=None)
    sight = Sight(after_forced_trades(state), seats, sees_all=sees_all, may_trade=may_trade)
    if places_for_others and not state.is_in_turn:
        sight.place_for_the_others()
    return sight


def _after(choice: Choice, seats: Seats, earlier: Sight, work: int, seed: int) -> tuple[float, ...]:
    """The chances after a choice without dice. It brings nothing new into sight, so the guesses stay."""
    sight = _sight_of(choice.after, seats, sees_all=False, may_trade=choice.kind is not Kind.PLACING)
    sight.follow(earlier)
    estimate = sight.as_it_stands() if choice.kind is Kind.ENDING else sight.with_best_play(work, seed)
    return estimate.chances(at_best=True)


def _rolls(choice: Choice) -> list[events.Rolled]:
    return [event for event in choice.happened if isinstance(event, events.Rolled)]


def _outcome(choice: Choice) -> Outcome:
    assert choice.front is not None
    at_source, at_target = (choice.before.armies[country] for country in choice.front)
    moved_in = 0
    for event in choice.happened:
        if isinstance(event, events.Rolled | events.Clashed):
            at_source, at_target = at_source - event.attacker_lost, at_target - event.defender_lost
        elif isinstance(event, events.Conquered) and not choice.before.rules.has_dice:
            moved_in = event.armies
    return Outcome(at_source, at_target, moved_in)


def _spread(choice: Choice, parts: int) -> Spread:
    """Roll after roll at one country is one choice: to go on at least as far as the last roll shows."""
    assert choice.front is not None
    if not (rolls := _rolls(choice)):
        return [(1.0, _outcome(choice))]
    at_source, at_target = (choice.before.armies[country] for country in choice.front)
    at_last_roll = at_source - sum(roll.attacker_lost for roll in rolls[:-1])
    down_to = min(choice.down_to or at_last_roll, at_last_roll - 1)
    dice = max(len(roll.attack) for roll in rolls)
    dice = MOST_ATTACKERS if dice == most_attackers(at_source) else dice
    return likely_outcomes(at_source, at_target, down_to, dice, choice.before.rules.has_classic_battles, parts)
