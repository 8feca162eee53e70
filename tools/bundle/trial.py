"""Tries a download as a host would: unpacks it, moves it, starts its launcher, and hosts Master and a browser's guest.

Run it as root, with Xvfb, xdotool and Chromium. It stays in namespaces of its own, which end with it.

    python -m tools.bundle.trial dist/Boardroom-2.0.0-linux.tar.xz PICTURES --root ROOT_WITHOUT_PYTHON
    python -m tools.bundle.trial dist/Boardroom-2.0.0-windows.zip PICTURES
"""

import argparse
import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import zxingcpp
from PIL import Image, ImageGrab

from boardroom_client.profile.profile import Profile, TablePlan
from tests.page import conquest_taps
from tests.page.browser import join, running_browser
from tests.support.window_driver import WindowDriver, open_window
from tools.bundle.trial_places import Place, in_root, under_wine

Found = TypeVar("Found")
_DISPLAY = ":77"
_PLAN = TablePlan(("open", "bot:master"), {"deal": "auto"}, pace="instant")
_ROUNDS = 3


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_for(what: str, condition: Callable[[], Found | None], seconds: float = 90) -> Found:
    began = time.monotonic()
    while not (found := condition()):
        assert time.monotonic() - began < seconds, f"Waited in vain for {what}."
        time.sleep(0.2)
    print(f"{time.monotonic() - began:6.1f} s  {what}", flush=True)
    return found


def screen() -> Image.Image:
    return ImageGrab.grab(xdisplay=_DISPLAY)


def click(x: int, y: int) -> None:
    """In the one window, which stands on a black screen."""
    left, top, _right, _bottom = screen().getbbox()
    run("xdotool", "mousemove", left + x, top + y, "sleep", 0.5, "click", 1)


def is_drawn() -> bool:
    return screen().reduce(4).getcolors(500) is None


def prepare_profile(folder: Path) -> None:
    profile = Profile(folder)
    profile.change_settings(name="Ada", tips=False)
    profile.remember_plan("conquest", _PLAN)
    profile.writer.shutdown()


def find_buttons(folder: Path, size: tuple[int, int]) -> dict[str, tuple[int, int]]:
    """Where they are in the checkout's own window."""
    prepare_profile(folder)
    driver, found = WindowDriver(open_window(folder, size)), {}
    for label in ("Host a game", "Start the game"):
        x, y = driver.wait_for(lambda label=label: driver.spots(label), 60)[0].rect.center
        found[label] = round(x * driver.window.zoom), round(y * driver.window.zoom)
        if len(found) == 1:
            driver.click(label)
    driver.close()
    return found


def compile_engines(place: Place, top: Path, kept: Path) -> None:
    """With the download's server command, which compiles them as it starts. `kept` spares a second trial that."""
    if kept.exists():
        run("cp", "--archive", kept, place.cache)
        return
    server = place.start(top, "boardroom-server", "serve", "--host", "127.0.0.1", "--port", "0")

    def are_compiled() -> bool:
        assert server.poll() is None, "The server has ended."
        return len(list(place.cache.glob("*/compiled-for.txt"))) == 2

    wait_for("both engines compiled", are_compiled, 1800)
    server.terminate()
    server.wait()
    run("cp", "--archive", place.cache, kept)


def compiled_files(place: Place) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in place.cache.rglob("*.nb?")}


async def host_a_game(buttons: dict[str, tuple[int, int]], pictures: Path) -> None:
    click(*buttons["Host a game"])
    (code,) = wait_for("the invitation", lambda: zxingcpp.read_barcodes(screen(), zxingcpp.BarcodeFormat.QRCode))
    async with running_browser() as visitors:
        page = await visitors.blank()
        await page.goto(code.text)
        await join(page)
        await page.get_by_text("Waiting for").first.wait_for()
        screen().save(pictures / "set-up.png")
        click(*buttons["Start the game"])
        for _round in range(_ROUNDS):
            await conquest_taps.play_until(page, "turn")
            await conquest_taps.play_until(page, "place", "end")
        await page.screenshot(path=pictures / "guest.png")
        screen().save(pictures / "game.png")
    assert not visitors.errors, visitors.errors
    print(f"          a guest played {_ROUNDS} rounds against Master at {code.text}")


def see_failure(place: Place, top: Path, missing: Path, picture: Path) -> None:
    aside = missing.rename(missing.with_name("aside"))
    launcher = place.start(top, "Boardroom", with_dialogs=True)
    wait_for(f"a dialog without {missing.name}", lambda: screen().getbbox())
    time.sleep(3)
    screen().save(picture)
    click(10, 10)
    run("xdotool", "key", "Return")
    assert launcher.wait(60) != 0
    wait_for("its closing", lambda: not screen().getbbox())
    aside.rename(missing)


def try_out(download: Path, pictures: Path, root: Path | None, scratch: Path) -> None:
    place = in_root(root, scratch) if root else under_wine(scratch)
    unpack = shutil.copytree if download.is_dir() else shutil.unpack_archive
    unpack(download, place.folder / "Downloads")
    top = place.folder / "Downloads/Boardroom"
    place.adapt(top)
    compile_engines(place, top, pictures / "engines")
    compiled = compiled_files(place)

    top = top.rename(place.folder / "Jeux de société, игры")
    for name in ("site-packages/pygame", "encodings", "runtime"):
        see_failure(place, top, min(top.rglob(name)), pictures / f"without-{Path(name).name}.png")
    run("mount", "--bind", "--read-only", top, top)
    prepare_profile(place.profile)
    launcher = place.start(top, "Boardroom")
    wait_for("the home screen", is_drawn)
    time.sleep(2)
    screen().save(pictures / "home.png")
    buttons = find_buttons(scratch / "stand-in", screen().crop(screen().getbbox()).size)
    asyncio.run(host_a_game(buttons, pictures))
    assert launcher.poll() is None
    loaded = [maps for maps in Path("/proc").glob("[0-9]*/maps") if b"llvmlite" in maps.read_bytes()]
    assert loaded, "Master played without its engine."
    assert compiled_files(place) == compiled, "The engines were compiled again after the move."
    assert "Traceback" not in (log := (place.profile / "server.log").read_text("utf-8")), log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("download", type=Path, help="an archive, or its folder in dist/")
    parser.add_argument("pictures", type=Path, help="a folder for the screenshots, the logs and the compiled engines")
    parser.add_argument("--root", type=Path, help="for Linux: a system's root folder. Without it, Wine is used.")
    parser.add_argument("--scratch", type=Path, help=argparse.SUPPRESS)
    chosen = parser.parse_args()
    if not chosen.scratch:
        with tempfile.TemporaryDirectory() as scratch:
            apart = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child", *sys.orig_argv]
            sys.exit(subprocess.call([*apart, "--scratch", scratch]))
    for command in ("link set lo up", "link add lan up type veth", "link set veth0 up", "addr add 10.7.0.2/24 dev lan"):
        run("ip", *command.split())
    os.environ.update(DISPLAY=_DISPLAY, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    subprocess.Popen(["Xvfb", _DISPLAY, "-screen", "0", "1600x1024x24", "-nolock", "-nolisten", "unix", "-noreset"])
    chosen.pictures.mkdir(parents=True, exist_ok=True)
    try:
        try_out(chosen.download, chosen.pictures, chosen.root, chosen.scratch)
    finally:
        screen().save(chosen.pictures / "last.png")
        for log in chosen.scratch.glob("user/profile/*.log"):
            shutil.copy(log, chosen.pictures)


if __name__ == "__main__":
    main()
