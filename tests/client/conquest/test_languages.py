import pygame

from boardroom_protocol.words import _
from tests.support.window_steps import sees


def test_the_systems_language_is_spoken_until_another_is_chosen(new_window, monkeypatch, tmp_path):
    wanted = [{"language": "tlh", "country": None}, {"language": "pt", "country": "PT"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: wanted)
    driver = new_window()
    for label in (_("Settings"), "Português (Brasil)", "Русский"):
        driver.click(label)
    sees(driver, "Язык")
    driver.close()
    (tmp_path / "home-Ada/tables.json").write_text("{")
    reopened = new_window()
    sees(reopened, "Завоевание")
    assert "could not be read" not in reopened.reads()
    assert "tables.json" in reopened.reads()


def test_a_new_language_reaches_the_map_the_log_and_refusals_in_mid_game(table_with):
    driver = table_with({"Egypt": (0, 9), "Iceland": (1, 2)}, grants=(3, 0)).driver
    driver.click_at(driver.at("Egypt"))
    sees(driver, "placed 1")
    for label in ("Menu", "Settings…", "English", "Deutsch", "Fertig"):
        driver.click(label)
    driver.wait_for(lambda: any("Ägypten" in entry.text for entry in driver.game.log.newest_first()))
    driver.click_at(driver.at("Island"))
    driver.wait_for(lambda: "Island" in driver.app.overlays.notice)
