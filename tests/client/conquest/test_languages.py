import pygame
import pytest

from boardroom_client.ui.language import system_locale
from boardroom_protocol.words import _
from tests.support.window_steps import sees

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES")


@pytest.mark.parametrize(
    ("values", "found"),
    [(("tlh:ru:en", "de_AT.UTF-8", ""), "ru"), (("", "de_AT.UTF-8", "fr_FR"), "de"), (("", "", "fr.UTF-8"), "fr")],
)
def test_the_variables_that_outrank_lang_are_heeded_in_gettexts_order(monkeypatch, values, found):
    for name, value in zip(VARIABLES, values, strict=True):
        monkeypatch.setenv(name, value)
    system_locale.cache_clear()
    assert system_locale() == found


def test_the_systems_language_is_spoken_until_another_is_chosen(new_window, monkeypatch, tmp_path):
    wanted = [{"language": "tlh", "country": None}, {"language": "pt", "country": "PT"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: wanted)
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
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
    driver.wait_for(lambda: "Ada setzt 1 auf Ägypten" in driver.reads())
    driver.click_at(driver.at("Island"))
    driver.wait_for(lambda: "Island" in driver.app.overlays.notice)
