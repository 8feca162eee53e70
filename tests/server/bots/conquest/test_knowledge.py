"""What Master knows beyond its view, and what it makes of it."""

import numpy as np
import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_server.bots.conquest.compiled.judgement import read_weights
from boardroom_server.bots.conquest.compiled.knowledge import knowledge
from boardroom_server.bots.conquest.compiled.loading import load_view, new_world
from boardroom_server.bots.conquest.compiled.records import POSITION, blank
from boardroom_server.bots.conquest.compiled.search import size_up
from boardroom_server.games.conquest.memory import Memory
from tests.support.conquest import GAME, C, Match, position
from tests.support.servers import running_server


def sized_up(match, memory):
    board, view, guessed = match.state.board, match.view(0), blank(POSITION)[0]
    world = new_world(board, view.rules, read_weights())
    load_view(world, guessed, board, view, 0)
    size_up(world, guessed, knowledge(board, view, 0, memory))
    return world, guessed


@pytest.mark.parametrize("options", [{"goal": "missions"}, {"teams": [1, 2, 1, 2], "neutrals": 6, "card_cap": 8}])
def test_k28_a_seat_remembers_nothing_that_it_was_not_shown(options):
    match = Match("****", 3, rules="classic", fog=True, deal="auto", **options)
    sightings, conquests, trades = set(), [], []
    while not match.progress.finished and match.state.round < 12:
        before, up = match.view(0), match.progress.waiting_on[0]
        happened = match.play(up, match.bot_intent(up))
        if match.progress.finished:
            break
        owners, armies = list(before.owners), list(before.armies)
        for event in filter(None, (GAME.view_event(match.state, each, 0) for each in happened)):
            if isinstance(event, events.Rolled | events.Conquered):
                is_taken = isinstance(event, events.Conquered)
                armies[event.source] -= (event.armies if is_taken else event.attacker_lost) * (event.source != UNSEEN)
                armies[event.target] += event.armies if is_taken else -event.defender_lost
            if isinstance(event, events.Conquered):
                owners[event.target] = event.seat
                conquests.append((event.seat, event.defender, event.target))
        sightings |= {(country, *seen, before.round) for country, seen in enumerate(zip(owners, armies, strict=True))}
        if match.view(0).next_trade != before.next_trade:
            trades.append((before.turn, before.next_trade.most, before.round))
        memory = GAME.memory(match.state, 0)
        assert {(country, *seen) for country, seen in memory.last_seen.items()} <= sightings
        assert set(memory.conquests) <= set(conquests)
        assert list(memory.trades) == trades
    assert memory.last_seen
    assert memory.trades


def test_the_guess_keeps_what_is_in_sight_and_puts_a_stack_where_it_was_last_seen():
    match = position({"Peru": (0, 9), "Brazil": (2, 4)}, "***", fog=True)
    _, blind = sized_up(match, Memory())
    _, guessed = sized_up(match, Memory({C["Japan"]: (2, 30, 2)}))
    assert (guessed.owners[C["Brazil"]], guessed.armies[C["Brazil"]]) == (2, 4)
    assert (guessed.owners[C["Japan"]], guessed.armies[:42].argmax()) == (2, C["Japan"])
    assert blind.armies[C["Japan"]] < 15 < guessed.armies[C["Japan"]]
    assert guessed.held[:3].tolist() == np.bincount(guessed.owners[:42]).tolist()
    assert guessed.held[0] == 1 < guessed.held[1:3].min()


def test_a_stack_that_was_seen_in_several_places_counts_once():
    match = position({"Peru": (0, 9), "Brazil": (2, 4)}, "***", fog=True)
    _, once = sized_up(match, Memory({C["Japan"]: (2, 30, 2)}))
    _, often = sized_up(match, Memory({C[name]: (2, 30, 2) for name in ("Japan", "Mongolia", "China")}))
    assert often.armies.sum() == pytest.approx(once.armies.sum(), abs=5)


def test_a_hidden_country_goes_with_those_around_it_and_every_rival_is_somewhere():
    match = position({"Peru": (0, 9)} | dict.fromkeys(["Brazil", "Venezuela", "Argentina"], (2, 1)), "****", fog=True)
    _, guessed = sized_up(match, Memory())
    assert guessed.owners[C["North Africa"]] == guessed.owners[C["Central America"]] == 2
    assert guessed.held[1] > 0


def test_a_trade_in_the_fog_costs_its_player_three_cards_and_adds_to_their_armies():
    match = position({"Peru": (0, 9)}, "***", fog=True, rules="classic")
    match.state = replace(match.state, round=5)
    (_, before), (_, after) = sized_up(match, Memory()), sized_up(match, Memory(trades=((2, 20, 4),)))
    assert (before.cards[1:3].tolist(), after.cards[1:3].tolist()) == ([4, 4], [4, 1])
    assert after.armies.sum() > before.armies.sum()


def test_conquests_give_a_mission_away():
    match = position({"Peru": (0, 9), "Japan": (2, 1)}, "***", goal="missions")
    board = match.state.board
    pair = sorted(board.continent_of[C[name]] for name in ("Alaska", "Egypt"))
    taken = tuple((1, 2 * (c % 2), c) for number in pair for c in board.continents[number].countries)
    world, _ = sized_up(match, Memory(conquests=taken))
    assert world.pairs[world.suspects_pair[1].argmax()].tolist() == pair
    assert world.suspects_pair[1].max() > 5 * world.suspects_pair[2].max()


@pytest.mark.slow
@pytest.mark.no_shortcuts
async def test_the_memory_reaches_a_worker_and_is_the_same_after_a_restart(tmp_path, caplog):
    options = {"rules": "classic", "fog": True, "goal": "missions", "deal": "auto", "round_limit": 3}
    async with running_server(tmp_path) as server:
        (ada,) = await server.table(["me", "bot:master", "bot:master", "bot:master"], options=options)
        await ada.play_to_the_end()
        memories = server.router.table_cache.tables[ada.table].state.position.memories
    async with running_server(tmp_path) as server:
        await (await server.player(token=ada.token)).ok("join", table=ada.table)
        assert server.router.table_cache.tables[ada.table].state.position.memories == memories
    assert any(memory.last_seen and memory.conquests for memory in memories[1:])
    assert "simple move" not in caplog.text
