"""K37-K42."""

import pytest
from msgspec.structs import replace

from boardroom_protocol.chance import Chance, Unfair
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Blitz, Claim, EndTurn, Move, Place, Trade
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL, Phase
from boardroom_protocol.refusals import Refusal
from boardroom_server.games.conquest.board import board_of
from boardroom_server.games.conquest.rules import closing
from boardroom_server.games.conquest.rules.closing import choose_closed, closable
from tests.support.boards import game_on, graph_map, grid_map
from tests.support.conquest import GAME, NAMES, C, Match, bots_game, position

WIN = (6, 1)
BRAZIL, PERU, ARGENTINA = C["Brazil"], C["Peru"], C["Argentina"]


@pytest.mark.parametrize(
    ("options", "seats", "told"),
    [
        ({"neutrals": 15}, 2, "neutrals can be a third of the map at most: 14 here, not 15"),
        ({"closed": 9}, 2, "closed can be a fifth of the map at most: 8 here, not 9"),
        ({"closed": -1}, 2, "closed can be a number from 0"),
        ({"share": 50}, 2, 'share can be a number from 51 to 100, not "50"'),
        ({"card_cap": 201}, 2, "card_cap can be a number from 4 to 200"),
        ({"luck": "some"}, 2, "luck can be dice or none"),
        ({"map": "Grid", "neutrals": 6, "closed": 4}, 6, "With neutrals=6 and closed=4, only 10 countries are left"),
        ({"map": "Row", "closed": 1}, 2, "closed can be 0 at most on this map"),
    ],
)
def test_a_mix_that_cannot_be_played_is_refused_naming_its_options(options, seats, told):
    row = graph_map([[n for n in (c - 1, c + 1) if 0 <= n < 6] for c in range(6)], [0, 1, 1, 1, 1, 2], (1, 1, 1))
    game = game_on(grid_map(20, 3, name="Grid"), replace(row, name="Row")) if "map" in options else GAME
    with pytest.raises(Refusal, match=told) as refused:
        game.configure(options, seats)
    assert refused.value.code == "bad_option"
    assert refused.value.text.args["option"] in options


@pytest.mark.parametrize("deal", ["random", "draft", "auto"])
def test_k37_neutrals_get_three_armies_and_the_starting_armies_are_as_without_them(deal):
    match = Match(rules="classic", neutrals=14, deal=deal).play_until(lambda state: state.is_in_turn)
    view = match.view(None)
    assert [armies for owner, armies in zip(view.owners, view.armies, strict=True) if owner == NEUTRAL] == [3] * 14
    assert [(player.countries, player.armies) for player in view.players] == [(14, 40)] * 2
    match.play_until(lambda state: state.round == 4)
    assert match.state.strength(NEUTRAL) == (14, 42)


def test_k37_a_neutral_defends_with_the_most_and_earns_a_card():
    match = position({"Brazil": (0, 4), "Peru": (NEUTRAL, 2)}, cards="fixed")
    assert "Peru is neutral." in match.refusal(0, Move(BRAZIL, PERU, 1)).message
    rolled, conquered, _ = match.play(0, Attack(BRAZIL, PERU, 3), (6, 6, 6, 1, 1))
    assert (rolled.defence, conquered.defender, match.view(0).card_earned) == ((1, 1), NEUTRAL, True)


def test_k37_nobody_needs_the_neutrals_to_win():
    match = position({"Brazil": (0, 2), "Peru": (1, 1)}, rest=NEUTRAL)
    match.play(0, Attack(BRAZIL, PERU, 1), WIN)
    assert match.state.ending == events.Ended((0,), "last_one_left")


def test_k28_k37_k38_the_fog_hides_neutrals_but_not_closed_countries():
    match = Match(fog=True, neutrals=10, closed=5)
    closed, neutrals, dealt = (GAME.view_event(match.state, event, None) for event in match.events[:3])
    assert (len(closed.countries), neutrals) == (5, None)
    assert set(dealt.owners) == set(match.view(None).owners) == {CLOSED, UNSEEN}


@pytest.mark.parametrize("one_way", [0, 0.3])
@pytest.mark.parametrize("seed", range(8))
def test_k38_the_rest_stays_as_connected_as_it_was_and_each_continent_keeps_a_country(seed, one_way):
    board = board_of(grid_map(40, 16, seed, one_way))
    count = len(closable(board, 8))
    closed = choose_closed(board, Chance(bytes([seed])).shuffled(range(40)), count)
    rest = board.without(closed)
    assert len(set(closed)) == count > 0
    assert all(rest.reach([c]) == board.reach([c]) - set(closed) for c in range(40) if c not in closed)
    assert all(continent.countries for continent in rest.continents)


def test_k38_a_long_corridor_is_not_searched_again_for_each_country_that_closes(monkeypatch):
    searched, search = [], closing._has_a_way_round
    monkeypatch.setattr(closing, "_has_a_way_round", lambda *asked: searched.append(asked) or search(*asked))
    board = board_of(graph_map([{n - 1, n + 1} - {-1, 200} for n in range(200)]))
    assert len(choose_closed(board, Chance(b"1").shuffled(range(200)), 40)) == 40
    assert len(searched) <= 200 + 40


def test_k38_the_lot_chooses_them():
    assert len({Match(seed=seed, closed=4).state.board.closed for seed in range(5)}) == 5


def test_k38_every_rule_counts_only_the_countries_in_play():
    match = Match("abc", rules="classic", closed=8, goal="share")
    state, view = match.state, match.view(0)
    assert {player.armies + player.to_place for player in view.players} == {29}
    assert (view.goal.need, len(state.deck)) == (24, 36)
    assert state.board.closed.isdisjoint(state.deck)
    assert all((view.owners[country], view.armies[country]) == (CLOSED, 0) for country in state.board.closed)
    alone = replace(state, owners=tuple(min(owner, 0) for owner in state.owners))
    assert alone.income(0) == 34 // 3 + 24
    dealt = [Match("abc", seed, closed=8, goal="missions").state.players for seed in range(10)]
    assert {player.mission.countries for players in dealt for player in players} == {0, 15, 20}


def test_k38_nothing_goes_into_a_closed_country():
    match = position({"Brazil": (0, 9)})
    match.state = GAME.evolve(match.state, events.CountriesClosed((PERU,)))
    refusals = [
        match.refusal(0, each) for each in (Attack(BRAZIL, PERU, 1), Blitz(BRAZIL, PERU), Move(BRAZIL, PERU, 1))
    ]
    match.state = GAME.evolve(match.state, events.Reinforced(0, 3))
    refusals.append(match.refusal(0, Place(PERU)))
    draft = Match(closed=1, deal="draft")
    refusals.append(draft.refusal(draft.state.turn, Claim(*draft.state.board.closed)))
    assert {refusal.text.key for refusal in refusals} == {"conquest_is_closed"}


@pytest.mark.parametrize(("share", "needed"), [(None, 30), (51, 22)])
def test_k39_a_share_of_the_countries_wins_at_once(share, needed):
    others = [name for name in NAMES if name not in ("Brazil", "Peru", "Argentina")]
    match = position(dict.fromkeys(others[: needed - 2], (0, 1)) | {"Brazil": (0, 9)}, goal="share", share=share)
    assert not match.reseat("ab")
    match.play(0, Attack(BRAZIL, PERU, 1), WIN)
    assert match.state.ending == events.Ended((0,), "share")


def test_k39_it_is_judged_from_round_two():
    match = position(dict.fromkeys(NAMES[:35], (0, 1)), goal="share")
    match.state = replace(match.state, round=1)
    match.play(0, EndTurn())
    assert not match.progress.finished
    match.play(1, EndTurn())
    assert (match.state.round, match.progress.winners) == (2, (0,))


def test_k40_moves_go_on_until_end_turn_and_the_first_ends_the_attacks():
    held = {"Brazil": (0, 9), "Peru": (0, 1), "Venezuela": (0, 1), "Central America": (0, 1)}
    match = position(held, fortify="unlimited")
    match.play(0, Move(BRAZIL, C["Central America"], 4))
    match.play(0, Move(C["Central America"], PERU, 2))
    offers = match.view(0).offers
    assert (offers.moved, offers.attack, offers.end_turn) == (2, (), True)
    assert "attacks are over" in match.refusal(0, Attack(BRAZIL, ARGENTINA, 1)).message
    match.play(0, EndTurn())
    match.play_until(lambda state: state.phase is Phase.ATTACK and state.turn == 0)
    assert match.view(0).offers.attack


@pytest.mark.parametrize(("trades", "paid"), [(2, 8), (4, 11), (40, 11)])
def test_k41_sets_stop_rising_at_the_cap(trades, paid):
    match = position({"Japan": (0, 1)}, rules="classic", card_cap=11).give(0, hand=(0, 1, 2))
    match.state = replace(GAME.evolve(match.state, events.Reinforced(0, 0)), trades=trades)
    assert match.view(1).next_trade.most == match.play(0, Trade((0, 1, 2)))[0].armies == paid


@pytest.mark.parametrize("battle", ["ksirk", "classic"])
@pytest.mark.parametrize(("sent", "after", "owner"), [(9, (1, 4), 0), (6, (4, 1), 0), (5, (5, 1), 1), (2, (8, 3), 1)])
def test_k42_without_luck_the_larger_force_wins(battle, sent, after, owner):
    match = position({"Brazil": (0, 10), "Peru": (1, 5)}, luck="none", battle=battle)
    drawn = len(match.chance.draws)
    match.play(0, Attack(BRAZIL, PERU, sent))
    assert (match.armies("Brazil", "Peru"), match.state.owners[PERU]) == (after, owner)
    assert (match.state.phase, len(match.chance.draws)) == (Phase.ATTACK, drawn)


def test_k42_odds_are_certain_and_there_is_no_blitz():
    match = position({"Brazil": (0, 7), "Peru": (1, 5), "Argentina": (1, 6)}, luck="none")
    offers = {offer.target: (offer.most, offer.odds, offer.left) for offer in match.view(0).offers.attack}
    assert (offers[PERU], offers[ARGENTINA]) == ((6, 1.0, 1), (6, 0.0, 0))
    assert "no blitz" in match.refusal(0, Blitz(BRAZIL, PERU)).message
    assert "one must stay behind" in match.refusal(0, Attack(BRAZIL, PERU, 7)).message


def test_the_seed_accounts_for_a_game_with_closed_and_neutral_countries():
    match = bots_game(3, 5, rules="classic", neutrals=6, closed=4, goal="missions")

    def check(happened):
        draws = GAME.draw_check(match.initial, Chance(b"5"))
        for event in happened:
            draws.check(event)

    check(match.events)
    with pytest.raises(Unfair, match="neutral countries"):
        check([match.events[0], events.NeutralsDrawn(tuple(range(6)), 3)])
