import pytest

from boardroom_server.maps.library import MapLibrary
from tests.support.window_steps import choose, host, paste_and_join, sees


def drawn(driver):
    table = driver.app.table
    driver.wait_for(lambda: table.is_settled and table.has_arrived and table.snapshot.options.get("map_seed"), 90)
    return table.snapshot.options["countries"], table.snapshot.options["map_seed"]


@pytest.mark.slow
def test_a_random_map_is_drawn_resized_and_kept_by_a_guest_and_the_next_table_gets_its_own(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, host(ada))
    ada.click("Maps…")
    ada.click("Random map")
    countries, seed = drawn(ada)
    choose(ada, f"{countries} countries", "20 countries")
    assert drawn(ada) == (20, seed)
    ada.click(f"Seed {seed}")
    ada.type("many")
    ada.click("Cancel")
    ada.click("Done")

    sees(bob, "20 countries")
    bob.click("Keep this map…")
    assert "Draw another" not in bob.reads()
    bob.click("Keep this map")
    bob.wait_for(lambda: "is now among the maps" in bob.app.overlays.notice, 90)
    folders = [each.app.own_server.folder / "maps" for each in (ada, bob)]
    assert [len(MapLibrary(folder).names()) for folder in folders] == [3, 4]
    plan = ada.app.table.plan
    assert (plan.options["map"], plan.options["countries"], plan.options.get("map_seed")) == ("random", 20, None)

    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    ada.click("Menu")
    ada.click("Keep this map…")
    assert f"20 countries · Seed {seed}" in ada.reads()
