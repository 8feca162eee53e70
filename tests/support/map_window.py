"""A window in the first seat of a game on a chosen map."""

from contextlib import closing, contextmanager

from boardroom_protocol.links import Link
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.maps.library import MapLibrary
from tests.support.servers import server_thread
from tests.support.window_driver import WindowDriver, open_window


def sit_down(driver, server, run, map_name, seats):
    """From the home screen."""
    creator = run(server.player("Ada"))
    table = run(creator.ok("create", game="conquest", seats=seats, options={"map": map_name}, pace="fast"))["table"]
    run(creator.ok("start", table=table))
    link = Link("127.0.0.1", server.port, table, creator.welcome["server"])
    driver.app.profile.keep_token(link.server, creator.token, link.url)
    driver.type(str(link))
    driver.click("Join")
    driver.wait_for(lambda: driver.game and driver.view.offers.place and driver.game.board.land.is_sharp, 120)


@contextmanager
def window_on_map(folder, maps_folder, map_name, seats=("me", "bot:beginner"), size=(1440, 900)):
    with (
        server_thread(folder, game=Conquest(MapLibrary(maps_folder))) as (server, run),
        closing(open_window(folder / "home", size, name="Ada")) as window,
    ):
        driver = WindowDriver(window)
        sit_down(driver, server, run, map_name, list(seats))
        yield driver
