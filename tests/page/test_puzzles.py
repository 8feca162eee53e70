"""The puzzles on the page, by taps and by mouse."""

from playwright.async_api import expect

from tests.page.browser import DESKTOP, SMALL_PHONE, press, says, serious_faults
from tests.page.cubes_moves import drop_by_taps, named, spot_of
from tests.support.puzzles import MISSED_LINE, first_of, play


def tile(page, number):
    return page.get_by_role("button", name=f"Puzzle {number} ·")


def cubes(page):
    return page.locator("g[data-colour]")


async def test_from_the_lobby_a_puzzle_is_failed_retried_and_solved_and_stays_solved(server, visitors):
    page = await visitors.open(server, size=SMALL_PHONE, stored=visitors.storage_of(await server.player()))
    await expect(named(page, "Puzzles · Cubes")).to_be_visible()
    fetched = await page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert [name for name in fetched if "puzzle" in name] == []
    await press(page, "Puzzles · Cubes")
    await says(page, "You are White.")
    number, moves, first = first_of(2)
    await press(page, "All puzzles")
    assert await serious_faults(page) == []
    await tile(page, number).tap()
    await says(page, f"Puzzle {number}")
    await expect(cubes(page)).to_have_count(len(moves))

    wrong = next(pile for pile in ("a1", "b1", "c1", "d1") if pile != first and moves.count(pile) < 4)
    await drop_by_taps(page, wrong)
    await says(page, f"{wrong} is ")
    await expect(cubes(page)).to_have_count(len(moves) + 2)
    assert await serious_faults(page) == []
    await press(page, "Try again")
    await drop_by_taps(page, first)
    await says(page, "You have 1 move left.")
    await expect(cubes(page)).to_have_count(len(moves) + 2)
    await press(page, "Hint")
    await press(page, "The move")
    await page.get_by_role("button", name="Drop on").tap()
    await says(page, "Solved!")

    await press(page, "Next puzzle")
    await says(page, f"Puzzle {number + 1}")
    await page.reload()
    await says(page, f"Puzzle {number + 1}")
    await press(page, "All puzzles")
    await expect(tile(page, number)).to_have_attribute("data-standing", "helped")
    await page.go_back()
    await expect(named(page, "Puzzles · Cubes")).to_be_visible()


async def test_the_end_of_a_game_leads_to_the_win_that_was_missed_in_it(server, visitors):
    wires = await server.table(["me", "open"], game="cubes")
    await play(wires, MISSED_LINE)
    page = await visitors.take_over(server, wires[0], DESKTOP)
    await press(page, "Puzzles")
    await expect(page.get_by_role("button", name="Against P1")).to_have_attribute("aria-current", "true")
    await expect(cubes(page)).to_have_count(6)
    await press(page, "Solution")
    await says(page, "White plays d1.")
    await press(page, "Try it")
    await page.mouse.click(*await spot_of(page, "d1"))
    await says(page, "d1 makes four in a row. In your game you played a4, in move 4.")
    assert await serious_faults(page) == []
    await page.go_back()
    await says(page, "P1 wins")
