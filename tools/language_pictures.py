"""Takes pictures of the main screens in some languages, and lists the words that do not fit. It needs Chromium.

Run it from the project's root: python -m tools.language_pictures FOLDER de ru zh_Hans

The games are played in English, and the language is changed for each picture.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from playwright.async_api import Page

from boardroom_client.games.conquest.replay_view import ConquestReplayView
from boardroom_client.ui.text import rendering
from boardroom_protocol.languages import load_language, locales
from boardroom_protocol.words import ENGLISH, _
from boardroom_server.net.page_words import tag_of
from tests.page import conquest_taps
from tests.page.browser import press, running_browser
from tests.support.servers import running_server
from tests.support.window_driver import WindowDriver, drop, open_window, play_one_step
from tests.support.window_steps import go_home

WINDOW = (1024, 768)
CUT_OFF = """[...document.querySelectorAll("body *")].filter((each) =>
    each.checkVisibility() && each.clientWidth > 2 && [...each.childNodes].some((node) => node.data?.trim())
    && (each.scrollWidth > each.clientWidth + 1
        || (getComputedStyle(each).overflowY === "hidden" && each.scrollHeight > each.clientHeight + 4))
).map((each) => each.textContent)"""


class Album:
    def __init__(self, folder: Path, wanted: list[str]) -> None:
        self._folder, self._wanted = folder, wanted
        for locale in wanted:
            (folder / locale).mkdir(parents=True, exist_ok=True)

    def of_window(self, driver: WindowDriver, name: str, *labels: str) -> None:
        """`labels` are clicked in each language, and lead to something that Escape closes."""
        for locale in self._wanted:
            self._speak(driver, locale)
            for label in labels:
                driver.click(_(label))
            if driver.app.navigation.replaying:
                _wait_for_the_review(driver)
            driver.screenshot(path := self._folder / locale / f"window-{name}.png")
            with mock.patch.object(rendering, "elided", wraps=rendering.elided) as elided:
                driver.reads()
            _report(
                path, [call.args[0] for call in elided.call_args_list if rendering.elided(*call.args) != call.args[0]]
            )
            if labels:
                driver.press(pygame.K_ESCAPE)
        self._speak(driver, ENGLISH)

    async def of_page(self, page: Page, name: str, shown: str, *labels: str) -> None:
        """`shown` selects something on the screen that is wanted, from which `labels` lead on."""
        for locale in (*self._wanted, None):
            await page.evaluate(
                "tag => localStorage['boardroom.language'] = JSON.stringify(tag)", locale and tag_of(locale)
            )
            await page.reload()
            await page.locator(shown).first.wait_for()
            if locale:
                for label in labels:
                    await press(page, load_language(locale).translations.singular(None, label))
                await page.wait_for_timeout(700)
                await page.screenshot(path=(path := self._folder / locale / f"page-{name}.png"), animations="disabled")
                _report(path, await page.evaluate(CUT_OFF))

    @staticmethod
    def _speak(driver: WindowDriver, locale: str) -> None:
        driver.app.profile.change_settings(language=locale)
        driver.step()
        game = driver.game
        driver.wait_for(lambda: not getattr(game, "game_over", None) or game.game_over.dice.icon != "hourglass")
        if hasattr(game, "log") and driver.app.table.snapshot.game == "conquest":
            driver.wait_for(lambda: game.log.lines and game.board.land.is_sharp)


def _wait_for_the_review(driver: WindowDriver) -> None:
    playback, _bar, view = driver.wait_for(lambda: driver.app.navigation.replaying.parts)
    driver.wait_for(lambda: _("Master is going through the game…") not in driver.reads(), 180)
    driver.wait_for(
        lambda: playback.is_settled and (not isinstance(view, ConquestReplayView) or view.board.land.is_sharp)
    )
    driver.step()


def _report(path: Path, cut_off: list[str]) -> None:
    for text in dict.fromkeys(cut_off):
        print(f"{path.parent.name}/{path.name}: {text}")


def in_the_window(driver: WindowDriver, album: Album) -> None:
    def play_until(condition) -> None:
        driver.wait_for(lambda: (driver.app.table.is_settled and condition()) or (play_one_step(driver) and False), 120)
        driver.move((0, 0))

    driver.app.profile.set_pace("instant")
    driver.click("3 bots")
    driver.click("Classic")
    driver.settle()
    album.of_window(driver, "set-up-conquest")
    driver.click("All options…")
    album.of_window(driver, "options")
    driver.click("Done")
    driver.click("Start the game")
    driver.wait_for(lambda: driver.game)
    play_until(lambda: driver.view.round >= 2 and driver.view.offers.place)
    album.of_window(driver, "conquest-placing")
    play_until(lambda: driver.view.offers.attack)
    album.of_window(driver, "conquest-attacking")
    album.of_window(driver, "rules", "Menu", "How to play")
    driver.app.profile.change_settings(tips=True)
    album.of_window(driver, "tip")
    driver.app.profile.change_settings(tips=False)
    go_home(driver)
    album.of_window(driver, "home")
    driver.click("Settings")
    album.of_window(driver, "settings")
    driver.press(pygame.K_ESCAPE)
    driver.click("Resume")
    for label in ("Menu", "End the game now…", "End it"):
        driver.click(label)
    driver.wait_for(lambda: driver.game.game_over)
    album.of_window(driver, "end-conquest")
    album.of_window(driver, "review-conquest", "Review the game")
    driver.app.navigation.go_home()
    driver.click("Host a game")
    driver.wait_for(lambda: "Copy link" in driver.labels)
    album.of_window(driver, "set-up-hosted")
    driver.app.navigation.go_home()
    driver.click("Play Cubes")
    driver.wait_for(lambda: "You" in driver.labels)
    album.of_window(driver, "set-up-cubes")
    driver.click("You")
    for pile in ("a1", "d4"):
        drop(driver, pile)
    driver.wait_for(lambda: driver.view.offers.drop and not driver.game.is_locked)
    album.of_window(driver, "cubes")
    while not driver.view.result:
        drop(driver, driver.view.offers.drop[len(driver.view.moves) % len(driver.view.offers.drop)])
        driver.wait_for(lambda: (driver.view.result or driver.view.offers.drop) and not driver.game.is_locked)
    album.of_window(driver, "end-cubes")
    album.of_window(driver, "review-cubes", "Review the game")
    driver.app.navigation.go_home()
    for label in ("History", "My record"):
        driver.click(label)
    driver.wait_for(lambda: "AGAINST" in driver.reads())
    album.of_window(driver, "record")
    driver.app.navigation.go_home()
    driver.click("Puzzles")
    driver.wait_for(lambda: "You are White." in driver.reads())
    album.of_window(driver, "puzzles")


async def on_the_page(folder: Path, album: Album) -> None:
    async with running_server(folder) as server, running_browser() as visitors:
        seats, options = ["me", "open", "bot:beginner", "bot:beginner"], {"rules": "classic", "deal": "auto"}
        host = await server.player("Ada")
        table = (await host.ok("create", game="conquest", seats=seats, options=options, pace="instant"))["table"]
        await album.of_page(await visitors.open(server, table), "join", ".join-picture svg")
        await host.ok("join", table=table)
        page = await visitors.open(server, table, stored=visitors.storage_of(host, "Ada"))
        await album.of_page(page, "set-up", ".waiting .thumbnail")
        await page.goto(f"http://127.0.0.1:{server.port}/")
        await album.of_page(page, "home", ".lobby")
        await press(page, "Puzzles · Cubes")
        await album.of_page(page, "puzzles", "g[data-colour]")

        page, _guests = await visitors.seated(server, "conquest", ["me", *seats[2:]], options=options, pace="instant")
        await conquest_taps.play_until(page, "place")
        await album.of_page(page, "conquest-placing", ".cq-board")
        await conquest_taps.play_until(page, "turn")
        await album.of_page(page, "conquest-attacking", ".cq-board")
        await album.of_page(page, "rules", ".cq-board", "Menu", "How to play")
        await album.of_page(page, "settings", ".cq-board", "Menu", "Settings…")
        for label in ("Menu", "End the game now…", "End it"):
            await press(page, label)
        await album.of_page(page, "end-conquest", ".cq-board")

        page, (guest,) = await visitors.seated(server, "cubes", ["me", "open"])
        await album.of_page(page, "cubes", "[data-pile]")
        await guest.ok("act", table=guest.table, intent={"type": "resign"})
        await album.of_page(page, "end-cubes", "[data-pile]")


def main() -> None:
    if len(sys.argv) < 3 or not set(sys.argv[2:]) <= set(locales()):
        sys.exit(f"Give a folder, and some of: {' '.join(locales())}")
    album = Album(Path(sys.argv[1]), sys.argv[2:])
    with tempfile.TemporaryDirectory() as folder, closing(open_window(Path(folder), WINDOW, "Ada")) as window:
        window.app.profile.change_settings(language=ENGLISH)
        in_the_window(WindowDriver(window), album)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(on_the_page(Path(folder), album))


if __name__ == "__main__":
    main()
