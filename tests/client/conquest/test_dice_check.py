"""The window's own check of the dice, against servers that cheat."""

import hashlib

import pytest
from msgspec.structs import replace

from boardroom_protocol.chance import Chance
from boardroom_protocol.conquest import events
from boardroom_server.dispatch.restoring import reseed_if_restored
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.model import snapshots as viewers_filter
from boardroom_server.model.state import TableState
from boardroom_server.tables.publisher import Publisher
from tests.support.window_driver import play_one_step
from tests.support.window_steps import go_home, paste_and_join, sees


class Loaded(Conquest):
    """It throws twice as often as it should, and keeps the better die."""

    def decide(self, state, seats, seat, intent, chance):
        chance.die = lambda: max(chance.below(6), chance.below(6)) + 1
        return super().decide(state, seats, seat, intent, chance)


def begin(driver, dedicated):
    paste_and_join(driver, dedicated.link)
    driver.click("New Conquest table")
    for label in ("Normal", "Instant", "Quick"):
        driver.click(label)
    driver.settle()
    driver.wait_for(lambda: driver.app.table.snapshot.chance.entropy)
    driver.click("Start the game")
    driver.wait_for(
        lambda: (driver.game and driver.view.round > 1 and driver.game.scene.is_up) or not [play_one_step(driver)]
    )


def end(driver):
    for label in ("Menu", "End the game now…", "End it"):
        driver.click(label)
    driver.wait_for(lambda: driver.game.game_over and "Checking" not in driver.game.game_over.dice.words)
    sees(driver, driver.game.game_over.dice.words[:30])
    return driver.game.game_over.dice.words


def test_an_honest_game_passes_with_what_an_earlier_window_saw(new_window, dedicated):
    ada = new_window()
    begin(ada, dedicated)
    go_home(ada)
    ada.close()
    ada = new_window()
    ada.click("Resume")
    words = end(ada)
    assert words.startswith(("Dice checked", "Checked"))
    assert "before you added your own random bytes" in words


def test_loaded_dice_are_caught(new_window, start_dedicated):
    ada = new_window()
    begin(ada, start_dedicated(game=Loaded()))
    assert "fail the check. The dice were" in end(ada)


def test_a_seed_that_is_swapped_for_one_that_fits_its_new_hash_is_caught(new_window, dedicated, monkeypatch):
    ada, honest = new_window(), viewers_filter.commitment
    other = {"seed": b"other".hex(), "hash": hashlib.sha256(b"other").hexdigest()}
    begin(ada, dedicated)
    monkeypatch.setattr(viewers_filter, "commitment", lambda state: replace(honest(state), **other))
    assert "not the one that the server promised" in end(ada)


def test_a_server_that_leaves_the_players_bytes_out_is_caught(new_window, dedicated, monkeypatch):
    ada, honest = new_window(), viewers_filter.commitment
    monkeypatch.setattr(TableState, "chance", lambda state: Chance(state.seed, ["00"], state.counter))
    monkeypatch.setattr(viewers_filter, "commitment", lambda s: replace(honest(s), entropy=("00",) * len(s.entropy)))
    begin(ada, dedicated)
    assert "yours left out" in end(ada)


@pytest.mark.parametrize("hides", [False, True])
def test_a_server_that_shows_other_dice_than_it_records_is_caught(new_window, dedicated, monkeypatch, hides):
    ada, honest, shown = new_window(), viewers_filter.seen_events, []

    def doctored(state, happened, seat):
        seen = honest(state, happened, seat)
        if shown or not any(isinstance(event, events.Rolled) for event in seen):
            return seen
        shown.append(roll := next(event for event in seen if isinstance(event, events.Rolled)))
        other = replace(roll, attack=(roll.attack[0] % 6 + 1, *roll.attack[1:]))
        return tuple(other if event is roll else event for event in seen if not (hides and event is roll))

    monkeypatch.setattr(viewers_filter, "seen_events", doctored)
    begin(ada, dedicated)
    assert "differs from what you were shown" in end(ada)


def test_a_server_that_keeps_a_record_from_a_connected_player_is_caught(new_window, dedicated, monkeypatch):
    ada, honest = new_window(), Publisher._send_snapshots
    monkeypatch.setattr(
        Publisher,
        "_send_snapshots",
        lambda table, to, state, entry: (entry and entry.cause == "set_pace") or honest(table, to, state, entry),
    )
    begin(ada, dedicated)
    assert "left moves out" in end(ada)


def test_after_a_restored_backup_only_the_draws_since_are_checked_and_it_says_so(new_window, dedicated):
    async def restore():
        await dedicated.server.store.set_value("restored", 1)
        await reseed_if_restored(dedicated.server.router.services)

    ada = new_window()
    begin(ada, dedicated)
    go_home(ada)
    ada.wait_for(lambda: not dedicated.server.router.table_cache.tables)
    dedicated.run(restore())
    ada.click("Resume")
    sees(ada, "with fresh dice")
    assert end(ada).startswith("The server went back to a backup")
