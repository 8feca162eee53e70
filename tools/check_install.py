"""Installs a wheel, and the last commit by its git URL, and plays a game with each, outside the checkout.

Run it from the project's root: python -m tools.check_install
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

PLAY = """
import pathlib, sys
import boardroom_client
from hands import Hands, open_window, play_one_step

assert boardroom_client.__file__.startswith(sys.prefix), boardroom_client.__file__
hands = Hands(open_window(pathlib.Path("home").resolve(), name="Ada"))
for label in ("3 bots", "Quick", "Normal", "Instant", "Start the game"):
    hands.click(label)
hands.wait_for(lambda: not play_one_step(hands) and "Play again" in hands.labels, seconds=240)
print(f"played {hands.view.round} rounds of Conquest to a winner", end="")
for label in ("Home", "Advanced", "Master", "Play Cubes", "The computer"):
    hands.click(label)
print(f", and Master opened Cubes with {hands.wait_for(lambda: hands.game and hands.view.moves)[0]}")
hands.close()
"""


def check(name: str, source: list[str], venv: Path, folder: Path) -> None:
    folder.mkdir()
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", venv, "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", *source], check=True, cwd=folder)
    for command in ("boardroom", "boardroom-server"):
        subprocess.run([scripts / command, "--help"], check=True, cwd=folder, stdout=subprocess.DEVNULL)
    shutil.copy(ROOT / "tests/support/hands.py", folder)
    print(f"{name}: ", end="", flush=True)
    headless = os.environ | {
        "BOARDROOM_CACHE": str(folder / "cache"),
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    subprocess.run([scripts / "python", "-c", PLAY], check=True, cwd=folder, env=headless)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT], check=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv := folder / "venv"], check=True)
        check("wheel", [str(next(folder.glob("*.whl")))], venv, folder / "wheel")
        check("git URL", ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"], venv, folder / "git")


if __name__ == "__main__":
    main()
