"""Installs a wheel, and the last commit by its git URL, and plays with each outside the checkout: in the window,
and on the page that the installed server serves.

It needs Chromium. Run it from the project's root: python -m tools.check_install
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from playwright.async_api import Page, expect

from tests.page.browser import running_browser
from tests.page.cubes_moves import drop_by_taps, named
from tests.support.wire_client import WireClient

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "client/boardroom_web"

PLAY = """
import pathlib, sys
import boardroom_client
from window_driver import WindowDriver, open_window, play_one_step

assert boardroom_client.__file__.startswith(sys.prefix), boardroom_client.__file__
driver = WindowDriver(open_window(pathlib.Path("home").resolve(), name="Ada"))
for label in ("3 bots", "Quick", "Normal", "Instant", "Start the game"):
    driver.click(label)
driver.wait_for(lambda: not play_one_step(driver) and "Play again" in driver.labels, seconds=240)
print(f"played {driver.view.round} rounds of Conquest to a winner", end="")
for label in ("Home", "Advanced", "Master", "Play Cubes", "The computer"):
    driver.click(label)
print(f", and Master opened Cubes with {driver.wait_for(lambda: driver.game and driver.view.moves)[0]}")
driver.close()
"""


def page_files() -> list[str]:
    kinds = (".js", ".css", ".svg", ".woff2")
    return [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*") if path.suffix in kinds]


async def check_files(page: Page) -> int:
    """Also those that a game of Cubes never asks for."""
    script = await page.locator("script[src]").first.get_attribute("src")
    names = page_files()
    for name in names:
        answer = await page.request.get(urljoin(urljoin(page.url, script), name))
        assert answer.ok, f"The installed server does not serve {name}."
    return len(names)


async def play_on_the_page(port: int) -> None:
    host = await WireClient.open(port)
    await host.hello("Ada")
    table = (await host.ok("create", game="cubes", seats=["open", "me"]))["table"]
    async with running_browser() as visitors:
        page = await visitors.blank()
        await page.goto(f"http://127.0.0.1:{port}/#{table}")
        await page.get_by_label("Your name").fill("Sky")
        await named(page, "Join").tap()
        await host.until(lambda snapshot: snapshot["seats"][0].get("name") == "Sky")
        await host.ok("start", table=table)
        for letter in "abc":
            await drop_by_taps(page, f"{letter}1")
            await host.until_up()
            await host.act({"type": "drop", "pile": f"{letter}4"})
        await drop_by_taps(page, "d1")
        await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
        print(f"  the page's {await check_files(page)} files are served, and a phone won a game of Cubes")
    host.cut()
    assert not visitors.errors, visitors.errors


def check_page(scripts: Path, folder: Path, environment: dict[str, str]) -> None:
    serve = [str(scripts / "boardroom-server"), "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    with subprocess.Popen(serve, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            asyncio.run(play_on_the_page(int(server.stdout.readline().rpartition(":")[2])))
        finally:
            server.terminate()


def check(name: str, source: list[str], venv: Path, folder: Path) -> None:
    folder.mkdir()
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", venv, "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", *source], check=True, cwd=folder)
    for command in ("boardroom", "boardroom-server"):
        subprocess.run([scripts / command, "--help"], check=True, cwd=folder, stdout=subprocess.DEVNULL)
    shutil.copy(ROOT / "tests/support/window_driver.py", folder)
    print(f"{name}: ", end="", flush=True)
    headless = os.environ | {
        "BOARDROOM_CACHE": str(folder / "cache"),
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    subprocess.run([scripts / "python", "-c", PLAY], check=True, cwd=folder, env=headless)
    check_page(scripts, folder, headless)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT], check=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv := folder / "venv"], check=True)
        check("wheel", [str(next(folder.glob("*.whl")))], venv, folder / "wheel")
        check("git URL", ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"], venv, folder / "git")


if __name__ == "__main__":
    main()
