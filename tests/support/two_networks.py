"""A host and a guest, each a process in a network namespace of its own, play a game with two bots.

It needs root and iproute2. In the first battle that waits for the host, the host's server is killed.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pygame

from boardroom_client.app import App
from boardroom_client.profile.profile import Profile
from boardroom_client.window import Window
from tests.support.window_driver import WindowDriver, play_one_step
from tests.support.x11 import RealWindowDriver, virtual_display

ADDRESSES = {"host": "192.168.77.1", "guest": "192.168.77.2"}
_SECONDS = 900


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)


@contextmanager
def linked_namespaces():
    names = {role: f"boardroom-{role}-{os.getpid()}" for role in ADDRESSES}
    with ExitStack() as stack:
        for name in names.values():
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {names['host']} link add lan type veth peer name lan netns {names['guest']}")
        for role, name in names.items():
            for step in (f"address add {ADDRESSES[role]}/24 dev lan", "link set lan up", "link set lo up"):
                ip(f"-n {name} {step}")
        yield names


def play(folder, *, real_windows):
    """Returns what each side says at the end. With real windows it leaves a screenshot of each phase."""
    with linked_namespaces() as names, ExitStack() as stack:
        sides = {}
        for role, name in names.items():
            command = ["ip", "netns", "exec", name, sys.executable, "-m", __name__, role, folder, str(real_windows)]
            sides[role] = stack.enter_context(subprocess.Popen(command, cwd=Path(__file__).parents[2]))
            stack.callback(sides[role].kill)
        deadline = time.monotonic() + _SECONDS
        while None in (codes := [side.poll() for side in sides.values()]) and not any(codes):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert codes == [0, 0]
    return {role: (folder / f"{role}.txt").read_text() for role in names}


class _Side:
    def __init__(self, role, folder, driver):
        self._role, self._folder, self._driver = role, folder, driver
        self._seen = set()

    def run(self):
        driver = self._driver
        self._look("home")
        (self._host if self._role == "host" else self._join)()
        driver.wait_for(lambda: driver.game)
        driver.wait_for(self._play_on, _SECONDS)
        self._look("end")
        winner = driver.view.result.winners[0]
        outcome = f"{driver.game.scene.seats[winner].name} won in round {driver.view.round}"
        (self._folder / f"{self._role}.txt").write_text(outcome)
        driver.wait_for(lambda: all((self._folder / f"{role}.txt").exists() for role in ADDRESSES))

    def _host(self):
        driver = self._driver
        driver.click("Host a game")
        self._introduce("Ada")
        driver.click("Copy link")
        (self._folder / "link.new").write_text(pygame.scrap.get_text())
        (self._folder / "link.new").rename(self._folder / "link")
        driver.wait_for(lambda: "Bob" in driver.reads())
        self._look("set-up")
        driver.click("Quick")
        driver.click("Normal")
        driver.click("Instant")
        driver.click("Start the game")

    def _join(self):
        driver = self._driver
        driver.wait_for((self._folder / "link").exists)
        pygame.scrap.put_text((self._folder / "link").read_text())
        driver.press(pygame.K_v, pygame.KMOD_LCTRL)
        driver.click("Join")
        self._introduce("Bob")
        driver.wait_for(lambda: driver.app.table.has_arrived)
        self._look("set-up")

    def _introduce(self, name):
        self._driver.type(name)
        self._look("name")
        self._driver.click("Continue")

    def _play_on(self):
        driver, table = self._driver, self._driver.app.table
        if table.trouble:
            self._look("reconnecting")
        elif driver.game.scene.is_up and table.is_settled:
            is_first_battle = driver.view.battle and not self._seen & {"defend", "occupy"}
            self._look(driver.view.phase)
            if is_first_battle and self._role == "host":
                driver.app.own_server.process.kill()
                driver.wait_for(lambda: table.trouble)
            play_one_step(driver)
        return "Look at the map" in driver.labels

    def _look(self, phase):
        if phase not in self._seen and isinstance(self._driver, RealWindowDriver):
            self._driver.screenshot(self._folder / f"{self._role}-{phase}.png")
        self._seen.add(phase)


def _main(role, folder, real_windows):
    size = (1440, 900) if role == "host" else (1280, 720)
    with ExitStack() as stack:
        if real_windows:
            stack.enter_context(virtual_display(size))
        window = stack.enter_context(closing(Window(App(Profile(folder / role)), size)))
        _Side(role, folder, (RealWindowDriver if real_windows else WindowDriver)(window)).run()


if __name__ == "__main__":
    _main(sys.argv[1], Path(sys.argv[2]), sys.argv[3] == "True")
