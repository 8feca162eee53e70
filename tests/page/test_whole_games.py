"""Whole games from the link to the winner, with real server processes and real browsers."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.end_to_end.test_two_networks import can_make_namespaces
from tests.page import whole_game
from tests.page.browser import CHROMIUM, DESKTOP
from tests.page.cubes_moves import SPOT_OF_PILE
from tests.page.firefox import FIREFOX, running_firefox
from tests.support.two_networks import linked_namespaces

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", whole_game.GAMES)
async def test_a_phone_and_a_window_play_to_the_end_through_a_reload_and_a_kill(new_window, visitors, game):
    last = await whole_game.play(whole_game.GAMES[game], new_window("Ada"), await visitors.blank())
    assert last.game == game
    assert [seat.control for seat in last.seats] == ["person"] * 2 + ["bot"] * (2 if game == "conquest" else 0)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
@pytest.mark.skipif(not can_make_namespaces(), reason="Network namespaces need Linux, root and iproute2.")
def test_a_phone_on_another_machine_plays_over_plain_http(tmp_path):
    with linked_namespaces() as names:
        # The host's program finds this Chromium first, which runs in the guest's network.
        wrapper = tmp_path / "chromium-headless-shell"
        wrapper.write_text(f'#!/bin/sh\nexec ip netns exec {names["guest"]} {shlex.quote(CHROMIUM)} "$@"\n')
        wrapper.chmod(0o755)
        host = [sys.executable, "-m", whole_game.__name__, "cubes", tmp_path / "home"]
        subprocess.run(
            ["ip", "netns", "exec", names["host"], *host],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
            check=True,
        )


@pytest.mark.skipif(FIREFOX is None, reason="Firefox is not installed")
async def test_firefox_joins_by_the_link_and_wins_by_mouse_and_keys(process, tmp_path):
    host = await process.player("Ada")
    table = (await host.ok("create", game="cubes", seats=["me", "open"]))["table"]
    async with running_firefox(tmp_path / "firefox", DESKTOP) as firefox:
        await firefox.goto(f"http://127.0.0.1:{process.port}/#{table}")
        await firefox.click("textbox")
        await firefox.type("Sky")
        await firefox.click("button", "Join")
        await host.until(lambda snapshot: snapshot["seats"][1].get("name") == "Sky")
        await host.ok("start", table=table)

        async def by_picture(pile):
            await firefox.click_at(*await firefox.until(SPOT_OF_PILE, pile))

        async def by_level(pile):
            await firefox.click("button", f"{pile} level 1")

        async def by_keys(pile):
            await firefox.type(f"{pile} ")

        ways = (by_picture, by_level, by_keys, by_picture)
        for theirs, own, way in zip(("a4", "b4", "c4", "a3"), ("a1", "b1", "c1", "d1"), ways, strict=True):
            await host.until_up()
            await host.act({"type": "drop", "pile": theirs})
            await firefox.find("button", f"Pile {theirs}, from the bottom: Red")
            await way(own)
        await firefox.find("heading", "You win!")
    assert (await host.until_up())["winners"] == [1]
    assert firefox.errors == []
    host.cut()
