"""A real Chromium, whose every visitor has a storage of their own."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

# The headless shell has the same engine, and saves each test the seconds that the whole browser spends on its toolbar.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SMALL_PHONE, PHONE, LANDSCAPE, DESKTOP = (360, 640), (390, 844), (844, 390), (1440, 900)
PATIENCE = 30_000


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.errors = []

    async def blank(self, size=PHONE, *, stored=None, **options):
        """A page that has not gone anywhere yet. Any size but the desktop's is a touch screen."""
        is_phone = size != DESKTOP
        viewport = {"width": size[0], "height": size[1]}
        options = {"locale": "en-GB"} | options
        context = await self.browser.new_context(viewport=viewport, has_touch=is_phone, is_mobile=is_phone, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.errors.append(error.error.stack or error.error.message))
        context.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        for key, value in (stored or {}).items():
            item = f"localStorage[{json.dumps(f'boardroom.{key}')}]"
            await context.add_init_script(f"if (location.host) {item} ??= {json.dumps(json.dumps(value))}")
        return await context.new_page()

    async def open(self, server, table="", size=PHONE, **options):
        """A newcomer follows a link."""
        page = await self.blank(size, **options)
        await page.goto(f"http://127.0.0.1:{server.port}/#{table}")
        return page

    async def take_over(self, server, wire, size=PHONE, name="Sky", **options):
        """The page goes on as that wire's player, at its table. The server then closes the wire."""
        return await self.open(server, wire.table, size, stored=self.storage_of(wire, name), **options)

    @staticmethod
    def storage_of(wire, name="Sky"):
        return {"name": name} | {f"{key}.{wire.welcome['server']}": wire.welcome[key] for key in ("token", "player")}

    async def seated(self, server, game, seats, size=PHONE, **create):
        """A started game: the page, in the `me` seats, and a wire for each `open` one."""
        creator, *guests = await server.table(seats, game=game, **create)
        return await self.take_over(server, creator, size), guests


@asynccontextmanager
async def running_browser():
    expect.set_options(timeout=PATIENCE)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield Visitors(browser)
        finally:
            await browser.close()


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).click()


async def join(page, name="Sky", button="Join"):
    await page.get_by_label("Your name").fill(name)
    await press(page, button)


async def says(page, text):
    """Waits until it is on the screen. What is there only for screen readers does not count."""
    await expect(page.locator("#screen, .dialog-body").get_by_text(text).filter(visible=True).first).to_be_visible()


async def serious_faults(page):
    """What axe-core finds serious or critical on the screen as it is now."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run make lint-page")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text() + ";0")
    await page.evaluate(
        "document.getAnimations().filter(a => a.effect.getTiming().iterations < Infinity).forEach(a => a.finish())"
    )
    found = await page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    return [
        (fault["id"], [node["html"][:160] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
