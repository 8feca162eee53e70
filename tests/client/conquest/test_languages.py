import pygame
import pytest

from boardroom_client.games.conquest.panels.card_fan import name_lines
from boardroom_client.ui.language import system_locale
from boardroom_protocol.answers import Chat, ChatLine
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


def test_a_new_language_leaves_the_chat_folded_and_read(table_with):
    driver = table_with({"Egypt": (0, 9), "Iceland": (1, 2)}).driver
    more_than_fit = tuple(ChatLine(number, 0, 0, "rival", "Rival", "Hello") for number in range(1, 10))
    driver.app.table.chat_state.on_update(Chat("", more_than_fit))
    driver.click("Chat tab")
    sees(driver, "Rival: Hello")
    driver.click("Fold away")
    driver.app.profile.change_settings(language="de")
    driver.wait_for(lambda: "Ägypten" in [country.name for country in driver.game.scene.map.countries])
    assert not driver.game.chat_panel.is_open
    assert "Chat 9" not in driver.reads()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Asie du SE", ("Asie du SE",)),
        ("Moyen-Orient", ("Moyen-", "Orient")),
        ("Afrique du Nord", ("Afrique du", "Nord")),
        ("Mittelamerika", ("Mittelamerika",)),
    ],
)
def test_a_long_name_takes_two_lines_of_its_card(name, lines):
    pygame.font.init()
    assert name_lines(name) == lines
