"""Asking to join the waiting table of a server that is hosted from a window."""

import pytest

from boardroom_server.limits import Limits
from boardroom_server.net.tunnel import TunnelTiming


async def hosting(serve, seats=("me", "open"), **settings):
    server = await serve(for_window=TunnelTiming(), **settings)
    hello = {"password": settings["password"]} if "password" in settings else {}
    ada, bob = await server.player("Ada", **hello), await server.player("Bob", **hello)
    await ada.ok("create", game="conquest", seats=seats)
    await ada.until()
    await bob.ok("watch_lobby")
    (hosted,) = (await bob.next("lobby"))["hosted"]
    return server, ada, bob, hosted


async def test_only_a_guest_who_is_let_in_learns_the_table(serve):
    server, ada, bob, hosted = await hosting(serve)
    assert (hosted["host"], hosted["game"], hosted["open_seats"]) == ("Ada", "conquest", 1)
    assert (await bob.refused("join", table=hosted["key"]))["code"] == "unknown_table"
    player = bob.welcome["player"]
    await bob.ok("ask_to_join", key=hosted["key"])
    assert (await ada.next("join_asked"))["people"] == [{"player": player, "name": "Bob"}]
    await (await server.player("Cy")).refused("let_in", table=ada.table, player=player)
    await ada.ok("let_in", table=ada.table, player=player, agree=False)
    assert (await bob.next("join_answer"))["message"] == "Ada has not let you in."
    assert ada.table not in str(bob.received)

    await bob.ok("ask_to_join", key=hosted["key"])
    await ada.ok("let_in", table=ada.table, player=player)
    await bob.ok("join", table=(await bob.next("join_answer"))["table"])
    assert (await bob.until())["you"] == [1]
    await bob.next("lobby", lambda lobby: not lobby.get("hosted"))


@pytest.mark.parametrize("ending", ["start", "leave"])
async def test_a_wish_ends_with_the_wait(serve, ending):
    _, ada, bob, hosted = await hosting(serve)
    await bob.ok("ask_to_join", key=hosted["key"])
    await ada.ok(ending, table=ada.table)
    answer = await bob.next("join_answer")
    assert (answer["table"], answer["key"]) == (None, "not_waiting_for_guests")
    await bob.refused("ask_to_join", key=hosted["key"])


async def test_asking_is_limited_and_ends_with_the_connection(serve):
    server, ada, bob, hosted = await hosting(serve, limits=Limits(join_requests_in_ten_minutes=2))
    for end in (lambda: bob.ok("ask_to_join"), lambda: bob.socket.close()):
        await bob.ok("ask_to_join", key=hosted["key"])
        assert (await ada.next("join_asked"))["people"]
        await end()
        assert not (await ada.next("join_asked"))["people"]
    assert (await (await server.player("Cy")).refused("ask_to_join", key=hosted["key"]))["code"] == "rate_limited"


async def test_it_needs_the_password_and_a_removed_guest_cannot_ask(serve):
    server, ada, bob, hosted = await hosting(serve, password="sesame")
    await (stranger := await server.open()).send("peek")
    assert not (await stranger.receive()).get("hosted")
    await bob.ok("join", table=ada.table)
    await ada.ok("remove_guest", table=ada.table, player=bob.welcome["player"])
    (again,) = (await bob.next("lobby", lambda lobby: lobby.get("hosted", [hosted]) != [hosted]))["hosted"]
    assert (await bob.refused("ask_to_join", key=again["key"]))["code"] == "removed"


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via"])
async def test_nobody_asks_through_a_proxy(serve, header):
    server, _, _, hosted = await hosting(serve)
    await (cy := await server.open(additional_headers={header: "192.168.1.9"})).hello("Cy")
    await cy.ok("watch_lobby")
    assert not (await cy.next("lobby")).get("hosted")
    assert (await cy.refused("ask_to_join", key=hosted["key"]))["key"] == "link_needed"


async def test_a_standing_server_shows_no_private_table(server):
    ada = await server.player("Ada")
    await ada.ok("create", game="cubes", seats=["me", "open"])
    await ada.ok("watch_lobby")
    assert not (await ada.next("lobby")).get("hosted")
    assert (await ada.refused("ask_to_join", key="any"))["key"] == "link_needed"
