"""Puts a map, and what a seat sees of a game on it, into the engine's records."""

from functools import cache
from itertools import accumulate, chain

import numpy as np

from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import PlayerView, View
from boardroom_server.bots.conquest.compiled.features import LARGEST_FITTED
from boardroom_server.bots.conquest.compiled.jit import Memory
from boardroom_server.bots.conquest.compiled.odds import table_of_odds
from boardroom_server.bots.conquest.compiled.records import ESCALATING, FIXED, NO_CARDS, NONE, OWNERS, WORLD, blank
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.rules.goals import winning_share
from boardroom_server.games.conquest.rules.missions import FIRST_ROUND_JUDGED, continent_pairs, sevenths
from boardroom_server.games.conquest.rules.rounds import LAST_ROUND_OF_BOTS

# What a set of `fixed` cards pays, on average.
USUAL_FIXED_TRADE = 8
_NO_CAP = 2**40
# On maps larger than any in its fit, the evaluation alone would sit still.
_DARING_BEYOND_THE_FIT = 1.0
_CARD_RULES = {"none": NO_CARDS, "escalating": ESCALATING, "fixed": FIXED}

_odds = cache(table_of_odds)


def new_world(board: Board, rules: Rules, weights: Memory) -> Memory:
    worlds = blank(WORLD)
    worlds["weights"][0] = weights
    world = worlds[0]
    world.size, world.in_play, world.continents = len(board.names), board.size, len(board.continents)
    for name, borders in (("neighbours", board.neighbours), ("approaches", board.approaches)):
        _fill(world[f"{name}_at"], [0, *accumulate(map(len, borders))])
        _fill(world[name], list(chain.from_iterable(borders)))
    _fill(world.continent_of, list(board.continent_of))
    _fill(world.bonus, [continent.bonus for continent in board.continents])
    _fill(world.extent, [len(continent.countries) for continent in board.continents])
    _fill(world.gates, [continent.gates for continent in board.continents])
    world.reinforces_each_turn, world.has_classic_battles = (
        rules.reinforces_each_turn,
        rules.has_classic_battles and rules.has_dice,
    )
    world.has_dice, world.card_cap = rules.has_dice, rules.card_cap or _NO_CAP
    world.first_round_judged = FIRST_ROUND_JUDGED if rules.goal in ("missions", "share") else 0
    world.has_teams, world.side[:] = bool(rules.teams), range(OWNERS)
    _fill(world.side, [rules.teams.index(team) for team in rules.teams])
    world.moves_along_chains, world.card_rule = rules.moves_along_chains, _CARD_RULES[rules.cards]
    world.goals_are_secret, world.last_round = rules.goal == "missions", rules.round_limit or LAST_ROUND_OF_BOTS
    if world.goals_are_secret:
        pairs = continent_pairs(board, set(range(len(board.names))))
        world.pair_count, world.counts[:] = len(pairs), (sevenths(board, 4), sevenths(board, 3))
        world.pairs[: len(pairs)] = np.reshape(pairs, (-1, 2))
    world.has_fog, world.daring = rules.fog, _DARING_BEYOND_THE_FIT * (board.size > LARGEST_FITTED)
    world.odds[:] = _odds(rules.has_classic_battles)
    world.rival[:] = NONE
    return world


def _fill(array: Memory, values: list[int]) -> None:
    array[: len(values)] = values


def load_view(world: Memory, position: Memory, board: Board, view: View, seat: int) -> None:
    """As if it were that seat's turn, also in a placing of everybody. What the fog hides is left to guess."""
    players, offers = view.players, view.offers
    owners = [len(players) if owner < 0 else owner for owner in view.owners]
    world["seats"], world["first"] = len(players), view.first
    if not view.rules.round_limit:
        # Out of reach: a bot must not play differently once the people have gone.
        world["last_round"] = LAST_ROUND_OF_BOTS + view.round
    _fill(world["resigned"], [player.resigned for player in players])
    _load_goals(world, board, view, seat)
    _fill(position["owners"], owners)
    _fill(position["armies"], list(view.armies))
    position["held"][:] = np.bincount(owners, minlength=OWNERS)
    _fill(position["cards"], [player.cards for player in players])
    position["put_out_by"][:] = NONE
    # By whom is of no account, as long as it is not this seat.
    position["put_out_by"][[n for n, player in enumerate(players) if _is_out(player)]] = len(players)
    position["round"], position["turn"], position["reserve"] = view.round, seat, players[seat].to_place
    if view.next_trade:
        position["next_trade"] = USUAL_FIXED_TRADE if view.rules.cards == "fixed" else view.next_trade.most
    else:
        position["next_trade"] = 0
    position["may_trade"] = bool(offers.trade)
    position["set_worth"] = offers.trade[0].armies if offers.trade else position["next_trade"] * _holds_set(view, seat)
    position["has_conquered"], position["has_moved"] = view.card_earned, bool(offers.moved)
    entry = (view.battle.source, view.battle.target) if offers.occupy and view.battle else (NONE, NONE)
    position["entered_from"], position["entered"] = entry


def _is_out(player: PlayerView) -> bool:
    """Under fog, one who has resigned is taken to be still on the map."""
    return not player.countries or (player.countries == UNSEEN and player.lost_in is not None and not player.resigned)


def _holds_set(view: View, seat: int) -> bool:
    kinds = [card.kind for card in view.players[seat].hand]
    return len(kinds) >= 3 and ("joker" in kinds or len(set(kinds)) >= 3 or max(map(kinds.count, kinds)) >= 3)


def _load_goals(world: Memory, board: Board, view: View, seat: int) -> None:
    wanted, task = world["wanted"], view.players[seat].mission
    wanted[:] = world["quota"][:] = world["garrison"][:] = 0
    world["rival"][:] = NONE
    if task:
        mission = task.mission
        wanted[seat, [c for number in mission.continents for c in board.continents[number].countries]] = True
        world["quota"][seat], world["garrison"][seat] = mission.countries, mission.armies
        world["rival"][seat] = NONE if mission.rival is None else mission.rival
    if view.rules.goal == "share":
        world["quota"][:], world["garrison"][:] = winning_share(view.rules, len(view.owners)), 1
    capitals = [player.capital for player in view.players if player.capital is not None]
    wanted[:, [capital for capital in capitals if capital != UNSEEN]] = True
    # A capital in the fog still has to be taken, so those in sight do not win the game.
    world["wanted_count"][:] = len(capitals) if capitals else wanted.sum(axis=1)
