"""Cubes on the page, by taps, by mouse and by keys alone."""

import pytest
from playwright.async_api import expect

from tests.page.browser import DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE, serious_faults
from tests.page.cubes_moves import cubes_shown, drop_by_taps, named, pile_control, spot_of, tap_pile
from tests.support.cubes import DRAW, cubes_bots

LAST_OPEN_PILE = "Drop(question.view['offers']['drop'][-1])"


async def play(wires, moves):
    for number, pile in enumerate(moves.split()):
        await wires[number % 2].act({"type": "drop", "pile": pile}, seat=number % 2)


async def after(server, visitors, moves, size=PHONE, **create):
    """The page in the first seat, and a wire in the second."""
    own, other = await server.table(["me", "open"], game="cubes", **create)
    await play((own, other), moves)
    page = await visitors.take_over(server, own, size)
    await expect(pile_control(page, "a1")).to_be_attached()
    return page, other


async def sees(wire, moves):
    await wire.until(lambda snapshot: snapshot["view"]["moves"] == moves.split())


def heading(page):
    return page.get_by_role("heading", level=1)


async def from_menu(page, label):
    await named(page, "Menu").tap()
    await page.get_by_role("dialog").get_by_role("button", name=label, exact=True).tap()


async def test_c14_c16_a_tap_shows_the_ghost_only_drop_plays_and_the_line_turns_yellow(server, visitors):
    page, other = await after(server, visitors, "a1 a4 b1 b4")
    await expect(named(page, "Drop")).to_be_disabled()
    for pile, level in [("a1", 2), ("d3", 1), ("d3", 1), ("c1", 1)]:
        await tap_pile(page, pile)
        await expect(page.get_by_text(f"{pile} · level {level}")).to_be_visible()
    await named(page, "Drop on c1").tap()
    await sees(other, "a1 a4 b1 b4 c1")

    await tap_pile(page, "d1")
    await expect(page.locator(".toast")).to_have_text("Wait for P1 to move.")
    await other.act({"type": "drop", "pile": "a1"})
    await drop_by_taps(page, "d1")
    await expect(heading(page)).to_have_text("You win!")
    line = {pile: ["yellow"] for pile in ("b1", "c1", "d1")}
    assert await cubes_shown(page) == {"a1": ["yellow", "red"], "a4": ["red"], "b4": ["red"], **line}


@pytest.mark.slow
async def test_a_game_by_keys_alone_has_named_piles_and_announced_moves(server, visitors):
    page, other = await after(server, visitors, "b2 b2", DESKTOP)
    await expect(pile_control(page, "b2")).to_have_accessible_name("Pile b2, from the bottom: White and Red")
    for _ in range(20):
        await page.keyboard.press("Tab")
        if await pile_control(page, "a1").evaluate("pile => pile === document.activeElement"):
            break
    await expect(pile_control(page, "a1")).to_be_focused()

    for keys, pile in [("ArrowLeft ArrowUp Enter", "a2"), ("c Space", "c2")]:
        for key in keys.split():
            await page.keyboard.press(key)
        await other.until(lambda snapshot, pile=pile: snapshot["view"]["moves"][-1:] == [pile])
        await other.act({"type": "drop", "pile": f"{pile[0]}4"})
        await expect(page.locator("#announcements")).to_contain_text(f"P1 played {pile[0]}4, level 1.")
        await expect(pile_control(page, pile)).to_be_focused()
    assert await serious_faults(page) == []
    for key in ("ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("#announcements")).to_contain_text("You win!")


@pytest.mark.slow
async def test_c13_c14_a_click_plays_at_once_and_a_drag_only_turns(server, visitors):
    page, other = await after(server, visitors, "", DESKTOP)
    x, y = await spot_of(page, "a1")
    await page.mouse.move(x, y)
    await expect(page.get_by_text("a1 · level 1")).to_be_visible()
    await page.mouse.down()
    await page.mouse.move(x + 400, y, steps=4)
    await page.mouse.up()
    is_at_the_back = "y => document.querySelector('[data-pile=a1]').getBoundingClientRect().bottom < y"
    await page.wait_for_function(is_at_the_back, arg=y)
    await page.mouse.dblclick(*await spot_of(page, "b1"))
    await sees(other, "b1")
    await other.act({"type": "drop", "pile": "b1"})

    await expect(pile_control(page, "b1")).to_be_enabled()
    await named(page, "c3 level 2").click()
    await expect(page.locator(".toast")).to_contain_text("There is nothing under that field.")
    await named(page, "b1 level 3").click()
    await sees(other, "b1 b1 b1")
    await expect(page.get_by_role("group", name="Moves").get_by_role("listitem")).to_have_text(["1b1b1", "2b1"])
    for _ in range(4):
        await named(page, "Turn left").click()
    await page.wait_for_function(f"y => !({is_at_the_back})(y)", arg=y)


@pytest.mark.slow
async def test_a_finger_turns_the_board_and_reaches_a_hidden_pile_through_its_level(server, visitors):
    page, other = await after(server, visitors, "b2 b2 b2 b2")
    x, y = await spot_of(page, "a1")
    touch = await page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [0]), ("touchMove", [60]), ("touchMove", [160]), ("touchEnd", [])]:
        await touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + d, "y": y} for d in points]}
        )
    await page.wait_for_function(
        "x => document.querySelector('[data-pile=a1]').getBoundingClientRect().left > x", arg=x
    )
    await expect(named(page, "Drop")).to_be_disabled()

    await tap_pile(page, "b2")
    await expect(page.locator(".toast")).to_have_text("Pile b2 is full.")
    await expect(named(page, "b3 level 1")).to_be_hidden()
    await named(page, "1 · bottom").tap()
    await named(page, "b3 level 1").tap()
    await named(page, "Drop on b3").tap()
    await sees(other, "b2 b2 b2 b2 b3")


@pytest.mark.slow
async def test_c9_taking_back_needs_consent_and_resigning_asks_first(server, visitors):
    page, other = await after(server, visitors, "a1 a2 b1 b2")
    await named(page, "Take back").tap()
    await other.until(lambda snapshot: snapshot["view"]["offers"].get("consent"))
    await other.act({"type": "consent", "agree": False})
    await expect(page.locator(".toast")).to_have_text("P1 does not allow the take-back.")

    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 5"))
    await other.act({"type": "take_back"})
    await named(page, "Allow").tap(force=True)  # It has only just taken the place of Drop.
    await page.clock.resume()
    await named(page, "Decline").tap()
    await other.until(lambda snapshot: snapshot["view"]["offers"].get("take_back"))
    assert len(other.snapshot["view"]["moves"]) == 4
    await other.act({"type": "take_back"})
    await expect(page.get_by_text("Their last cube would go.")).to_be_visible()
    assert await serious_faults(page) == []
    await named(page, "Allow").tap()
    await sees(other, "a1 a2 b1")
    await expect(pile_control(page, "b2")).to_have_accessible_name("Pile b2, empty")

    await from_menu(page, "Resign")
    await page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    await expect(heading(page)).to_have_text("P1 wins")
    await expect(named(page, "Rematch")).to_be_visible()
    assert await serious_faults(page) == []


@pytest.mark.slow
async def test_c5_c6_c7_c15_against_the_computer(serve, visitors):
    server = await serve(bots=cubes_bots(LAST_OPEN_PILE))
    (own,) = await server.table(["me", "bot:beginner"], game="cubes", terms={"hints": True}, pace="instant")
    page = await visitors.take_over(server, own)
    await page.clock.install()
    await expect(pile_control(page, "a1")).to_be_enabled()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 5"))
    await tap_pile(page, "a1")
    await named(page, "Drop on a1").tap()
    await expect(heading(page)).to_have_text("The computer played d4")
    await page.clock.run_for(1900)
    assert await cubes_shown(page) == {"a1": ["white"], "d4": ["yellow"]}
    await tap_pile(page, "b1")
    for label in ("Drop on b1", "Take back"):
        await named(page, label).tap(force=True)
    await page.clock.resume()
    await expect(named(page, "Drop on b1")).to_be_enabled()
    assert await cubes_shown(page) == {"a1": ["white"], "d4": ["red"]}

    await from_menu(page, "Change sides")
    await expect(pile_control(page, "a1")).to_have_accessible_name("Pile a1, from the bottom: Red")
    await from_menu(page, "Strength")
    await named(page, "Master").tap()
    await expect(page.get_by_role("listitem").filter(has_text="Bot (Master)")).to_be_visible()
    await from_menu(page, "Short yellow flash")
    await named(page, "Hint").tap()
    await expect(heading(page)).to_have_text("Master would play d4")
    await named(page, "Drop on d4").tap()
    await expect(pile_control(page, "d4")).to_have_accessible_name("Pile d4, from the bottom: White and Red")
    await named(page, "Take back").tap()
    await expect(pile_control(page, "d4")).to_have_accessible_name("Pile d4, empty")


@pytest.mark.slow
async def test_two_people_at_one_phone_take_turns_and_take_back_one_cube(server, visitors):
    page, _ = await visitors.seated(server, "cubes", ["me", "me"])
    await drop_by_taps(page, "a1")
    await named(page, "Take back").tap()
    await expect(pile_control(page, "a1")).to_have_accessible_name("Pile a1, empty")
    for pile in ("b1", "b1", "c1"):
        await drop_by_taps(page, pile)
    assert await cubes_shown(page) == {"b1": ["white", "red"], "c1": ["white"]}
    await from_menu(page, "Moves")
    await expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["1b1b1", "2c1"])


@pytest.mark.slow
async def test_c3_a_watcher_can_do_nothing_but_sees_the_draw(server, visitors):
    wires = await server.table(["me", "open"], game="cubes")
    page = await visitors.open(server, wires[0].table, stored={"name": "Wanda"})
    await named(page, "Watch").tap()
    await expect(page.get_by_text("You are watching").first).to_be_visible()
    await tap_pile(page, "a1")
    for label in ("Drop", "Drop on a1", "Take back", "Hint"):
        await expect(named(page, label)).to_be_hidden()
    await play(wires, DRAW)
    await expect(heading(page)).to_have_text("A draw")
    assert [len(pile) for pile in (await cubes_shown(page)).values()] == [4] * 16


_MISFITS = """() => [...document.querySelectorAll(".cubes button:not(.cubes-pile)")].filter(control => {
    const box = control.getBoundingClientRect();
    const isInside = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    return box.width && !(isInside && box.width >= 44 && box.height >= 44);
}).map(control => control.ariaLabel ?? control.textContent)"""


@pytest.mark.slow
async def test_every_target_is_whole_and_large_enough_on_every_phone(server, visitors):
    page, _ = await after(server, visitors, "a1 a1", terms={"hints": True})
    await tap_pile(page, "c2")
    for width, height in (SMALL_PHONE, LANDSCAPE, PHONE):
        await page.set_viewport_size({"width": width, "height": height})
        for is_enlarged in ("true", "false"):
            await named(page, "Level 2").tap()
            await expect(named(page, "Level 2")).to_have_attribute("aria-expanded", is_enlarged)
            assert await page.evaluate(_MISFITS) == []
            assert await serious_faults(page) == []
