"""A window in the first seat of a game on a chosen map."""

from contextlib import closing, contextmanager

from boardroom_protocol.links import Link
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.maps.library import MapLibrary
from tests.support.hands import Hands, open_window
from tests.support.servers import server_thread


def sit_down(hands, server, run, map_name, seats):
    """From the home screen."""
    creator = run(server.player("Ada"))
    table = run(creator.ok("create", game="conquest", seats=seats, options={"map": map_name}, pace="fast"))["table"]
    run(creator.ok("start", table=table))
    link = Link("127.0.0.1", server.port, table, creator.welcome["server"])
    hands.app.profile.keep_token(link.server, creator.token, link.url)
    hands.type(str(link))
    hands.click("Join")
    hands.wait_for(lambda: hands.game and hands.view.offers.place and hands.game.board.land.is_sharp, 120)


@contextmanager
def window_on_map(folder, maps_folder, map_name, seats=("me", "bot:beginner"), size=(1440, 900)):
    with (
        server_thread(folder, game=Conquest(MapLibrary(maps_folder))) as (server, run),
        closing(open_window(folder / "home", size, name="Ada")) as window,
    ):
        hands = Hands(window)
        sit_down(hands, server, run, map_name, list(seats))
        yield hands
