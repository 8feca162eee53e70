"""Asks Master's engine how a position stands, and what it would do there. Importing this loads the whole engine."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace

from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import View
from boardroom_server.bots.conquest.compiled import master  # noqa: F401  So that one import compiles it all.
from boardroom_server.bots.conquest.compiled.jit import Memory
from boardroom_server.bots.conquest.compiled.judgement import read_weights
from boardroom_server.bots.conquest.compiled.knowledge import knowledge
from boardroom_server.bots.conquest.compiled.loading import load_view, new_world
from boardroom_server.bots.conquest.compiled.outlook import enter, play_out
from boardroom_server.bots.conquest.compiled.placing import search_placing
from boardroom_server.bots.conquest.compiled.records import NONE, POSITION, empty_plans
from boardroom_server.bots.conquest.compiled.search import ENDING, PLANS, POSITIONS, START, TRIAL, search, size_up
from boardroom_server.bots.conquest.review.battles import Outcome
from boardroom_server.bots.conquest.review.calibration import Estimate
from boardroom_server.bots.conquest.review.proposal import Proposal
from boardroom_server.games.conquest import memory
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.dice import MOST_ATTACKERS
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

_GAME = Conquest()
_weights = cache(read_weights)


@lru_cache(maxsize=4)
def _world(board: Board, rules: Rules, sees_all: bool) -> Memory:
    return new_world(board, rules, _weights())


class Sight:
    """A position as the seat that is up knows it, or with `sees_all` as it truly is.

    Sights of one kind share the engine's memory, so making one ends the use of the last.
    """

    def __init__(self, state: State, seats: Seats, *, sees_all: bool, may_trade: bool = True) -> None:
        state = replace(state, rules=replace(state.rules, fog=False)) if sees_all and state.rules.fog else state
        self._state, seat = state, state.turn
        self._view = view = _GAME.view(state, seats, seat)
        self._world = world = _world(state.board, state.rules, sees_all)
        self._positions = np.zeros(POSITIONS, POSITION)
        start = self._positions[START]
        load_view(world, start, state.board, view, seat)
        start["may_trade"] &= may_trade
        self._known = knowledge(state.board, view, seat, state.memories[seat] if state.memories else memory.Memory())
        world["luck"] = 0
        size_up(world, start, self._known)
        if sees_all and state.rules.goal == "missions":
            _reveal_missions(world, state)
        self._start = self._positions[START : START + 1].copy()
        self._plans = empty_plans(PLANS)
        self._best = empty_plans(1)

    def place_for_the_others(self, *, and_own: bool = False) -> None:
        """Spreads the armies that are still to be placed over their owners' fronts, the stronger getting more."""
        state, start, size = self._state, self._start[0], len(self._state.owners)
        owners, armies = start["owners"][:size], start["armies"][:size]
        for seat in state.order:
            if (count := _yet_to_place(state, self._view, seat)) and (and_own or seat != state.turn):
                side, own = state.rules.side_of(seat), np.flatnonzero(owners == seat)
                fronts = [c for c in own if any(owners[near] not in side for near in state.board.neighbours[c])] or own
                armies[fronts] += count * armies[fronts] ** 2 / (armies[fronts] ** 2).sum()
        start["reserve"] *= not and_own

    def add_armies(self, gains: Sequence[float]) -> None:
        """To each seat, in proportion to those that can leave their countries."""
        start, size = self._start[0], len(self._state.owners)
        for seat, gain in enumerate(gains):
            own = np.flatnonzero(start["owners"][:size] == seat)
            if gain and len(own):
                shares = start["armies"][own] - 0.9
                start["armies"][own] = np.maximum(1, start["armies"][own] + gain * shares / shares.sum())

    def follow(self, other: "Sight") -> None:
        """Searches here begin with the other's best plan."""
        self._best = other._best.copy()

    def as_it_stands(self) -> Estimate:
        """If the turn ended here."""
        self._positions[START] = self._start[0]
        return self._play_out(empty_plans(1)[0])[0]

    def with_best_play(self, work: int, seed: int) -> Estimate:
        """If Master played the rest of the turn. Later searches begin with that plan."""
        self._positions[START] = self._start[0]
        estimate = self._search(work, seed)
        self._best[0] = self._plans[0]
        return estimate

    def after_battle(self, source: int, target: int, outcome: Outcome, work: int, seed: int) -> Estimate:
        """With best play from there. What a conquest would bring into sight stays as it was guessed."""
        self._positions[START] = self._start[0]
        position, rules = self._positions[START], self._state.rules
        position["armies"][source], position["armies"][target] = outcome.at_source, outcome.at_target
        if not outcome.at_target:
            least = outcome.moved_in or (MOST_ATTACKERS if rules.has_classic_battles else 1)
            enter(position, source, target, max(1.0, min(outcome.at_source - 1, least)))
        return self._search(work, seed)

    def with_best_placing(self, work: int, seed: int) -> tuple[tuple[int, int], ...]:
        """In a placing of everybody: puts down Master's armies, and returns each country with its share."""
        self._positions[START] = self._start[0]
        self._world["luck"], start, best = seed, self._start[0], self._plans[0]
        search_placing(self._world, self._positions, self._plans, self._known, work)
        posts = tuple(zip(*(best[each][: best["posts"]].tolist() for each in ("post", "post_armies")), strict=True))
        for country, armies in posts:
            start["armies"][country] += armies
        if best["trades"]:
            start["cards"][start["turn"]] -= 3
            start["set_worth"] = 0
        start["reserve"], start["may_trade"] = 0, False
        return posts

    def proposal(self) -> Proposal:
        """The plan that `with_best_play` has just found."""
        state, plan, size = self._state, self._best[0], len(self._state.owners)
        self._positions[START] = self._start[0]
        added = np.rint(self._positions[TRIAL]["armies"][:size] - self._start[0]["armies"][:size])
        ending, move = self._positions[ENDING], None
        if (source := int(plan["move_from"])) != NONE:
            unmoved = self._best.copy()
            unmoved["move_from"] = NONE
            self._play_out(unmoved[0])
            move = source, int(plan["move_to"]), float(ending["armies"][source])
        _, has_won = play_out(self._world, self._positions[START], plan, ending)
        attacks = plan["attacks"]
        is_placing = self._start[0]["reserve"] or plan["trades"]
        return Proposal(
            trades=bool(plan["trades"]),
            placed=tuple((int(c), int(added[c])) for c in np.flatnonzero(added > 0) if is_placing),
            moved_in=int(self._positions[TRIAL]["armies"][state.battle.target]) if state.battle else 0,
            attacks=tuple(zip(plan["source"][:attacks].tolist(), plan["target"][:attacks].tolist(), strict=True)),
            move=move and (move[0], move[1], max(1, round(move[2] - ending["armies"][move[0]]))),
            hope=float(plan["hope"]),
            wins=has_won,
            armies=tuple(np.rint(ending["armies"][:size]).astype(int).tolist()),
        )

    def _search(self, work: int, seed: int) -> Estimate:
        world, plan = self._world, self._plans[0]
        world["luck"], self._plans[0] = seed, self._best[0]
        search(world, self._positions, self._plans, work)
        waiting, value_of_waiting = self._play_out(empty_plans(1)[0])
        ending, value = self._play_out(plan)
        # The plan's value covers its lost battles too. They count as waiting does, less what they cost beyond that.
        hope = float(plan["hope"])
        beyond = float(plan["value"]) - hope * value - (1 - hope) * value_of_waiting
        return ending.mixed(waiting, 1 - hope).raised(self._state.turn, max(-0.5, min(beyond, 1 - hope)))

    def _play_out(self, plan: Memory) -> tuple[Estimate, float]:
        state, ending, count = self._state, self._positions[ENDING], len(self._state.players)
        value, has_won = play_out(self._world, self._positions[START], plan, ending)
        held = ending["held"][:count].tolist()
        if has_won and state.is_in_turn:
            return Estimate.won(state, held), value
        return Estimate.of_scores(state, self._world["scores"][:count].tolist(), held), value


def _yet_to_place(state: State, view: View, seat: int) -> int:
    """Under fog, one who has yet to place is taken to have as many as the viewer had."""
    if view.players[seat].to_place != UNSEEN:
        return view.players[seat].to_place
    own = state.players[state.turn]
    return (seat in state.still_to_come) * (own.to_place + own.placed_by_country.total())


def _reveal_missions(world: Memory, state: State) -> None:
    """In the place of Master's suspicions."""
    pairs = [set(pair) for pair in world["pairs"][: world["pair_count"]].tolist()]
    world["suspects_pair"][:] = world["suspects_rival"][:] = world["suspects_count"][:] = 0
    for seat, player in enumerate(state.players):
        if (mission := player.mission) is None:
            continue
        if mission.rival is not None:
            world["suspects_rival"][seat, mission.rival] = 1
        elif set(mission.continents) in pairs:
            world["suspects_pair"][seat, pairs.index(set(mission.continents))] = 1
        else:
            world["suspects_count"][seat] = 0.5  # It weighs each of the two counts.
