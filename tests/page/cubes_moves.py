"""Plays Cubes on the page as a person does, and reads what it shows."""

from playwright.async_api import expect

SPOT_OF_PILE = """pile => {
    if (document.querySelector("[data-colour][pointer-events]")) return null;  // A cube is falling.
    const spots = [...document.querySelectorAll(`[data-pile="${pile}"] polygon`)].reverse().flatMap(face => {
        const {x, y, width, height} = face.getBoundingClientRect();
        return [0.5, 0.3, 0.7].map(share => [x + width * share, y + height / 2]);
    });
    return spots.find(spot => document.elementFromPoint(...spot)?.closest("[data-pile]")?.dataset.pile === pile);
}"""


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pile_control(page, pile):
    return page.get_by_role("button", name=f"Pile {pile},")


async def spot_of(page, pile):
    """A point at which the 3D picture shows that pile."""
    return await (await page.wait_for_function(SPOT_OF_PILE, arg=pile)).json_value()


async def tap_pile(page, pile):
    await page.touchscreen.tap(*await spot_of(page, pile))


async def drop_by_taps(page, pile):
    await expect(pile_control(page, pile)).to_be_enabled()
    await tap_pile(page, pile)
    await named(page, f"Drop on {pile}").tap()
    await expect(named(page, f"Drop on {pile}")).to_have_count(0)


async def cubes_shown(page):
    """The colours of each pile in the 3D picture, from the bottom."""
    piles = {}
    for cube in await page.locator("g[data-colour]").evaluate_all("all => all.map(cube => ({...cube.dataset}))"):
        piles.setdefault(cube["pile"], []).append(cube["colour"])
    return piles


async def play_one_step(page, moves):
    """Makes the next of a game's moves, if it is the page's turn."""
    if await pile_control(page, "a1").is_enabled():
        await drop_by_taps(page, moves[await page.locator("g[data-colour]").count()])
