import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Blitz, Claim, EndTurn, Move, Place, PlaceForMe, Resign
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Battle, Phase
from tests.support.boards import game_on, graph_map
from tests.support.conquest import GAME, NAMES, C, Match, position

PERU, BRAZIL, ARGENTINA = C["Peru"], C["Brazil"], C["Argentina"]
# Seat 2 sees Brazil but not Peru. Seat 3 sees neither.
FRONT = {"Peru": (0, 9), "Argentina": (0, 1), "Brazil": (1, 2), "North Africa": (2, 1), "Japan": (3, 4)}


def foggy(held=FRONT, **options):
    return position(held, "abcd", fog=True, **options)


def seen(match, happened, viewer):
    return [shown for event in happened if (shown := GAME.view_event(match.state, event, viewer))]


def names_in(values):
    return {NAMES[country] for country, value in enumerate(values) if value != UNSEEN}


def test_k28_a_player_sees_only_in_and_next_to_their_countries_and_no_other_totals():
    view = foggy(cards="escalating").give(1, hand=(0,)).view(3)
    assert names_in(view.owners) == names_in(view.armies) == {"Japan", "Kamchatka", "Mongolia"}
    totals = [(p.countries, p.armies, p.income, p.to_place, p.cards) for p in view.players]
    assert totals == [(UNSEEN,) * 5] * 3 + [(1, 4, 3, 0, 0)]
    assert view.next_trade.most == 4


def test_k28_one_sees_across_a_one_way_border_from_both_sides():
    match = Match(game=game_on(graph_map([[1], [2], [3], [4], []])), fog=True)
    match.state = replace(match.state, owners=(1, 1, 0, 1, 1))
    assert match.view(0).owners == (UNSEEN, 1, 0, 1, UNSEEN)


def test_k28_the_deal_and_the_placings_are_seen_only_nearby():
    match = Match("abcdef", fog=True, deal="auto")
    dealt, began, *rest = seen(match, match.events, 2)
    assert dealt.owners == match.view(2).owners != match.state.owners
    assert began.armies == (UNSEEN, UNSEEN, 10, UNSEEN, UNSEEN, UNSEEN)
    placed = [event for event in match.events if isinstance(event, events.Placed)]
    assert rest[:-1] == [replace(event, seen_by=()) for event in placed if dealt.owners[event.country] != UNSEEN]


def test_k28_watchers_and_players_who_are_out_see_the_bare_map_until_the_end():
    match = foggy({"Peru": (0, 2), "Brazil": (2, 1), "Japan": (3, 1)})
    happened = match.play(0, Attack(PERU, BRAZIL, 1), (6, 1))
    assert [type(event) for event in seen(match, happened, 2)] == [events.Rolled, events.Conquered, events.PutOut]
    assert seen(match, happened, None) == [events.PutOut(2, by=0)]
    assert {*match.view(2).owners, *match.view(None).owners, *match.view(None).armies} == {UNSEEN}
    match.play(3, Resign())
    match.play(1, Resign())
    assert match.view(2).owners == match.view(None).owners == match.state.owners
    assert seen(match, happened, None) == seen(match, happened, 0)


def test_k28_a_battle_is_seen_where_its_target_is_and_its_defender_is_known_only_there():
    match = foggy()
    asked = match.play(0, Blitz(PERU, BRAZIL, 4))
    assert (match.progress.waiting_on, match.progress.known_to, match.progress.turn.seat) == ((1,), (0, 1, 2), 0)
    assert [(match.view(viewer).phase, match.view(viewer).battle) for viewer in (1, 2, 3, None)] == [
        (Phase.DEFEND, Battle(PERU, BRAZIL, 3, 4)),
        (Phase.DEFEND, Battle(UNSEEN, BRAZIL, 3)),
        (Phase.ATTACK, None),
        (Phase.ATTACK, None),
    ]
    assert (seen(match, asked, 2), seen(match, asked, 3)) == ([events.DefenceAsked(0, 1, UNSEEN, BRAZIL, 3)], [])
    assert "P1 to choose the defence" in match.refusal(2, EndTurn()).message
    assert match.refusal(3, EndTurn()).message == foggy().refusal(3, EndTurn()).message


def test_k28_without_fog_everyone_may_know_who_defends():
    match = position(FRONT, "abcd")
    match.play(0, Blitz(PERU, BRAZIL))
    assert (match.progress.waiting_on, match.progress.known_to) == ((1,), None)


def test_k28_events_are_seen_as_of_when_they_happened():
    match = foggy(FRONT | {"Peru": (0, 2), "Brazil": (3, 1)})
    happened = match.play(0, Attack(PERU, BRAZIL, 1), (6, 1))
    assert match.view(3).owners[BRAZIL] == UNSEEN
    assert seen(match, happened, 3)[-1] == events.Conquered(0, 3, PERU, BRAZIL, 1)


@pytest.mark.parametrize(("way", "shown"), [((PERU, BRAZIL), (UNSEEN, BRAZIL)), ((BRAZIL, PERU), (BRAZIL, UNSEEN))])
def test_k28_a_move_shows_only_the_end_that_is_in_sight(way, shown):
    match = foggy(FRONT | {"Brazil": (0, 5)})
    moved = match.play(0, Move(*way, 2))[:1]
    assert (seen(match, moved, 2), seen(match, moved, 3)) == ([events.Moved(0, *shown, 2)], [])


def test_k28_a_refusal_names_an_owner_only_in_sight():
    match = foggy()
    assert "Brazil belongs to P1" in match.refusal(0, Move(PERU, BRAZIL, 1)).message
    assert "Japan is not yours" in match.refusal(0, Move(PERU, C["Japan"], 1)).message


def test_k28_a_capital_shows_only_in_sight_but_one_knows_ones_own():
    match = foggy(goal="capitals").give(0, capital=PERU).give(1, capital=BRAZIL).give(2, capital=ARGENTINA)
    assert [player.capital for player in match.view(2).players] == [UNSEEN, BRAZIL, ARGENTINA, None]


def test_k28_a_trade_that_interrupts_the_attacks_is_not_seen():
    match = foggy({"Peru": (0, 2), "Brazil": (2, 1), "Japan": (3, 1)}, cards="fixed")
    match.give(0, hand=(0, 1, 2)).give(2, hand=(3, 4, 5))
    happened = match.play(0, Attack(PERU, BRAZIL, 1), (6, 1)) + match.play(0, PlaceForMe())
    assert (match.view(0).phase, match.view(3).phase, match.view(3).places_in_turn) == ("place", "attack", False)
    assert seen(match, happened, 3) == [events.PutOut(2, by=0)]


def test_k28_in_a_draft_one_learns_what_is_free_but_not_who_has_the_rest():
    match = Match("abc", deal="draft", fog=True)
    first, second, _ = match.state.order
    happened = match.play(first, Claim(PERU))
    assert (seen(match, happened, first)[0], seen(match, happened, second)) == (
        events.Claimed(first, PERU),
        [events.ClaimerUp(second)],
    )
    assert (set(match.view(second).owners), PERU in match.view(second).offers.claim) == ({UNSEEN}, False)


@pytest.mark.parametrize(("fog", "plans"), [(True, 1), (False, 2)])
def test_k28_bots_and_place_for_me_go_by_what_the_seat_sees(fog, plans):
    by_server, by_bot = set(), set()
    for hidden in ("Argentina", "Eastern Australia"):
        held = dict.fromkeys(NAMES, (1, 4)) | {"Venezuela": (0, 1), "Indonesia": (0, 1), hidden: (1, 60)}
        match = position(held, fog=fog, reinforce="turn")
        match.state = GAME.evolve(match.state, events.Reinforced(0, 3))
        by_bot.add(match.bot_intent(0))
        by_server.add(Place(match.play(0, PlaceForMe())[0].country, 3))
    assert (len(by_server), by_server) == (plans, by_bot)
