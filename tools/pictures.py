"""Plays a few rounds and takes the README's screenshots and the home screen's pictures. The phone's needs Chromium.

Run it from the project's root: python -m tools.pictures
"""

import asyncio
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.games.conquest.map.land import Land
from boardroom_client.games.conquest.map.tokens import token
from boardroom_client.games.cubes.colours import YELLOW, Cube, Place, plain_cube
from boardroom_client.games.cubes.picture import FIRST_ANGLE, smooth_picture
from boardroom_client.ui import theme
from boardroom_client.ui.art import ASSETS
from boardroom_client.ui.canvas import Canvas
from boardroom_protocol.maps import GameMap
from tests.page import conquest_taps
from tests.page.browser import running_browser
from tests.support.servers import running_server
from tests.support.window_driver import WindowDriver, open_window, play_one_step

SCREENSHOT, PHONE_SCREENSHOT = Path("docs/conquest.png"), Path("docs/phone.png")
CARD = pygame.Rect(980, 10, 1200, 760)
CARD_OWNERS = {
    **dict.fromkeys(("North America", "Iceland", "Pacific Area"), "peak"),
    **dict.fromkeys(("Europe", "Ural", "South America"), "disc"),
    **dict.fromkeys(("Asia", "Southern Europe"), "cross"),
    **dict.fromkeys(("Africa", "Central Asia", "Middle East", "India"), "star"),
}
CARD_ARMIES = {"Scandinavia": 3, "Northern Europe": 4, "Eastern Europe": 15, "Ural": 3, "Central Asia": 6}
CUBES = "a1 d1 a4 d2 b2 b2 c2 a4 a4 b3 b3 c4 d4 d4 c3 c3 d4 a4"


def play_to_an_attack(driver: WindowDriver) -> None:
    def is_worth_showing() -> bool:
        view = driver.view
        if view.round >= 3 and driver.game.dice.rolls and any(0.6 < offer.odds < 0.99 for offer in view.offers.attack):
            return driver.app.table.is_settled
        play_one_step(driver)
        return False

    driver.app.profile.change_settings(pace="instant")
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game)
    driver.wait_for(is_worth_showing, seconds=300)
    offer = max(driver.view.offers.attack, key=lambda offer: (offer.odds < 0.99, offer.odds))
    driver.press(pygame.K_ESCAPE if driver.game.orders.source is not None else pygame.K_b)
    driver.move(driver.at(offer.source))
    driver.button(driver.at(offer.source), pygame.BUTTON_LEFT, down=True)
    driver.move(driver.at(offer.target))
    time.sleep(2)


def save_conquest_card(game_map: GameMap) -> None:
    canvas = Canvas(pygame.Surface((2880, 1512)), 2)
    camera = Camera(game_map.size, pygame.FRect((0, 0), game_map.size), [])
    land = Land(game_map, camera)
    flags = [CARD_OWNERS.get(c.name) or CARD_OWNERS[game_map.continents[c.continent].name] for c in game_map.countries]
    land.set_colours([theme.SEATS[flag].land for flag in flags])
    while not land.is_sharp:
        land.draw(canvas, {})
        land.update()
    land.draw(canvas, {})
    for country, flag in zip(game_map.countries, flags, strict=True):
        if country.name in CARD_ARMIES:
            canvas.put(token(flag, CARD_ARMIES[country.name], 2.8, False, False), camera.to_window(country.token))
    pygame.image.save(canvas.surface.subsurface(CARD), ASSETS / "conquest.jpg")


def save_cubes_card() -> None:
    cubes: dict[Place, Cube] = {}
    for number, pile in enumerate(CUBES.split()):
        cubes[Place.on(pile, sum(place.pile == pile for place in cubes))] = plain_cube(number % 2, 0)
    cubes[Place.on("c3", 2)] = Cube(YELLOW, has_dot=True)
    picture = smooth_picture((1100, 960), FIRST_ANGLE, 1.4, cubes)
    card = pygame.Surface((1500, 960))
    card.fill(picture.get_at((0, 0)))
    card.blit(picture, (200, 16))
    pygame.image.save(card, ASSETS / "cubes.jpg")


async def save_phone(folder: Path) -> None:
    """An attack on the page, with its odds."""
    seats, options = ["me", *["bot:beginner"] * 3], {"rules": "classic", "deal": "auto"}
    async with running_server(folder) as server, running_browser() as visitors:
        creator, *_guests = await server.table(seats, game="conquest", options=options, pace="instant")
        page = await visitors.take_over(server, creator, device_scale_factor=2)
        await conquest_taps.play_until(page, "attack")
        await page.wait_for_timeout(1000)
        await page.screenshot(path=PHONE_SCREENSHOT)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(open_window(Path(folder), name="Ada")) as window:
        driver = WindowDriver(window)
        play_to_an_attack(driver)
        driver.screenshot(SCREENSHOT)
        save_conquest_card(driver.game.scene.map)
        save_cubes_card()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(save_phone(Path(folder)))


if __name__ == "__main__":
    main()
