"""Master's turn, one intent at a time. After each it plans again, starting from what is left of its last plan."""

import time
from functools import cache, lru_cache
from threading import Event
from typing import NamedTuple

import numpy as np
from cachetools import FIFOCache

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import View
from boardroom_server.bots.conquest.compiled.claiming import search_claim
from boardroom_server.bots.conquest.compiled.jit import Memory
from boardroom_server.bots.conquest.compiled.judgement import read_weights
from boardroom_server.bots.conquest.compiled.knowledge import knowledge
from boardroom_server.bots.conquest.compiled.loading import load_view, new_world
from boardroom_server.bots.conquest.compiled.placing import search_placing
from boardroom_server.bots.conquest.compiled.records import NONE, POSITION, empty_plans
from boardroom_server.bots.conquest.compiled.search import PLANS, POSITIONS, START, TRIAL, search, size_up
from boardroom_server.bots.conquest.seen_board import board_in_play, closed_countries
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest import memory
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.dice import MOST_ATTACKERS
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.rules.dealing import starting_armies

USUAL_SECONDS = 1.0
# A unit of the search's work goes over every country and border. It is given this many of those for each second of a
# turn, which takes about a third of that second on today's machines, so the clock seldom has a say.
_ITEMS_A_SECOND = 16_000_000
# The shares of the work left in a turn that go to its first plan, and to each later look at it.
_FOR_A_NEW_PLAN, _FOR_A_SECOND_LOOK = 0.2, 0.05
_FOR_A_PLACING, _FOR_A_CLAIM = 0.015, 0.1
_LEAST_WORK = 40
# A table that allows more time does not get a longer wait for each intent.
_MOST_SECONDS = 10.0
# On worse odds it stops part of the way, and thinks again.
_ODDS_TO_FIGHT_IT_OUT = 0.9
_SMALL_FORCE = 6
_TURNS_REMEMBERED = 256
# Where moves are unlimited. People have to watch each one.
_MOST_MOVES = 8


class _Turn(NamedTuple):
    """What is kept between intents. Without it Master only has to think for longer."""

    plan: Memory
    work: int
    seconds: float
    # One for each way that the last intent can have turned out.
    keys: tuple[int, ...]


_turns = FIFOCache[int, _Turn](_TURNS_REMEMBERED)
_weights = cache(read_weights)


@lru_cache(maxsize=16)
def _world(packed_map: bytes, closed: tuple[int, ...], rules: Rules) -> Memory:
    return new_world(board_in_play(packed_map, closed), rules, _weights())


def choose(question: Question, view: View, stop: Event) -> Intent:
    """When the seat may trade, place, attack or move in."""
    if view.offers.moved >= _MOST_MOVES:
        return intents.EndTurn()
    packed_map, closed = question.attachments["map"], closed_countries(view)
    board, world = board_in_play(packed_map, closed), _world(packed_map, closed, view.rules)
    began = time.thread_time()  # Only now, or a process's first turn would differ from the rest.
    positions, plans = np.zeros(POSITIONS, POSITION), empty_plans(PLANS)
    load_view(world, positions[START], board, view, question.seat)
    known = knowledge(board, view, question.seat, convert(question.memory or {}, memory.Memory, "memory"))
    world["luck"] = question.seed % 2**64
    size_up(world, positions[START], known)

    def key(owners: tuple[int, ...]) -> int:
        # A conquest can lift some fog, so a turn is known by the seat's own countries.
        return hash((question.game_id, question.seat, view.round, *(owner == question.seat for owner in owners)))

    turn = _turns.get(key(view.owners))
    if turn is not None:
        plans[0] = turn.plan
        for each in turn.keys:
            _turns.pop(each, None)
    work = _LEAST_WORK if stop.is_set() else _work(board, view, question.seconds or USUAL_SECONDS, turn)
    plan = plans[0]
    if _is_placing_of_everybody(view):
        if plan["post_armies"][: plan["posts"]].sum() != view.players[question.seat].to_place or plan["trades"]:
            search_placing(world, positions, plans, known, work)
        intent = _next_of_placing(view, plan)
    else:
        search(world, positions, plans, work)
        intent = _first_intent(view, plan, positions[TRIAL]["armies"])
    if question.game_id is not None and _is_up_again(view, intent):
        _tick_off(plan, intent)
        keys, spent = [key(view.owners)], turn or _Turn(plan, 0, 0.0, ())
        if isinstance(intent, intents.Attack | intents.Blitz):
            keys.append(key((*view.owners[: intent.target], question.seat, *view.owners[intent.target + 1 :])))
        turn = _Turn(plan.copy(), spent.work + work, spent.seconds + time.thread_time() - began, tuple(keys))
        _turns.update(dict.fromkeys(keys, turn))
    return intent


def claim(question: Question, view: View) -> Intent:
    """In a draft without fog."""
    packed_map, closed = question.attachments["map"], closed_countries(view)
    board, world = board_in_play(packed_map, closed), _world(packed_map, closed, view.rules)
    positions = np.zeros(POSITIONS, POSITION)
    load_view(world, positions[START], board, view, question.seat)
    positions[START]["round"], world["luck"] = 1, question.seed % 2**64
    armies = starting_armies(view.rules, board.size, len(view.players))
    work = int(_allowed(board, question.seconds or USUAL_SECONDS) * _FOR_A_CLAIM)
    return intents.Claim(search_claim(world, positions, np.array(view.offers.claim, np.int64), armies, work))


def _is_placing_of_everybody(view: View) -> bool:
    return bool(view.offers.place) and not view.places_in_turn


def _next_of_placing(view: View, plan: Memory) -> Intent:
    assert view.offers.place is not None
    if plan["trades"] and view.offers.trade:
        return intents.Trade(view.offers.trade[0].cards)
    plan["post_armies"][plan["posts"] :] = 0
    number = plan["post_armies"].argmax()
    return intents.Place(int(plan["post"][number]), min(view.offers.place.most, int(plan["post_armies"][number])))


def _is_up_again(view: View, intent: Intent) -> bool:
    if isinstance(intent, intents.Place) and view.offers.place and not view.places_in_turn:
        return intent.armies < view.offers.place.most
    return (
        view.rules.has_unlimited_moves if isinstance(intent, intents.Move) else not isinstance(intent, intents.EndTurn)
    )


def _allowed(board: Board, seconds: float) -> float:
    items = len(board.names) + sum(map(len, board.neighbours))
    return min(seconds, _MOST_SECONDS) * _ITEMS_A_SECOND / items


def _work(board: Board, view: View, seconds: float, turn: _Turn | None) -> int:
    allowed = _allowed(board, seconds)
    if turn is not None:
        work = (allowed - turn.work) * _FOR_A_SECOND_LOOK if turn.seconds < seconds / 2 else 0
    elif _is_placing_of_everybody(view):
        work = allowed * _FOR_A_PLACING
    else:
        work = allowed * (_FOR_A_SECOND_LOOK if view.offers.occupy or view.card_earned else _FOR_A_NEW_PLAN)
    return max(_LEAST_WORK, int(work))


def _first_intent(view: View, plan: Memory, deployed: Memory) -> Intent:
    """`deployed` is the armies as the plan has them before its first attack."""
    offers = view.offers
    if plan["trades"]:
        return intents.Trade(offers.trade[0].cards)
    if offers.place:
        added = deployed[: len(view.armies)] - view.armies
        country = max(offers.place.countries, key=added.__getitem__)
        return intents.Place(country, min(offers.place.most, int(added[country])))
    if offers.occupy and view.battle:
        return intents.Occupy(int(deployed[view.battle.target]))
    if plan["attacks"]:
        return _attack(view, int(plan["source"][0]), int(plan["target"][0]), int(plan["moving_in"]))
    if plan["move_from"] == NONE:
        return intents.EndTurn()
    source = int(plan["move_from"])
    return intents.Move(source, int(plan["move_to"]), max(1, int((view.armies[source] - 1) * plan["move_share"])))


def _attack(view: View, source: int, target: int, moving_in: int) -> Intent:
    armies = view.armies[source]
    if not view.rules.has_dice:
        return intents.Attack(source, target, view.armies[target] + moving_in)
    if chance_to_take(armies - 1, view.armies[target], view.rules.has_classic_battles) >= _ODDS_TO_FIGHT_IT_OUT:
        return intents.Blitz(source, target)
    if armies > _SMALL_FORCE:
        return intents.Blitz(source, target, armies // 3)
    # A blitz that stopped early would roll fewer dice than it could.
    return intents.Attack(source, target, min(MOST_ATTACKERS, armies - 1))


def _tick_off(plan: Memory, intent: Intent) -> None:
    """An attack needs none of this: once its target is taken, the search drops it."""
    if isinstance(intent, intents.Trade):
        plan["trades"] = False
    elif isinstance(intent, intents.Place):
        plan["post_armies"][plan["post"] == intent.country] = 0
    elif isinstance(intent, intents.Move):
        plan["move_from"] = NONE
    elif isinstance(intent, intents.Attack | intents.Blitz):
        plan["entry_share"] = plan["share"][0]
