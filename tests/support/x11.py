"""Real windows under Xvfb, worked by xdotool. For the commands in bench/."""

import os
import subprocess
import time
from contextlib import contextmanager

import pygame

from tests.support.window_driver import WindowDriver

_KEY_NAMES = {pygame.K_RETURN: "Return", pygame.K_ESCAPE: "Escape", pygame.K_LCTRL: "ctrl", pygame.K_LSHIFT: "shift"}


@contextmanager
def virtual_display(size=(1440, 900)):
    """Points this process, and those that it starts, at a new X server."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        os.environ.update(DISPLAY=f":{xvfb.stdout.readline().strip()}", SDL_VIDEODRIVER="x11")
        try:
            yield
        finally:
            pygame.display.quit()
            xvfb.terminate()


class RealWindowDriver(WindowDriver):
    """Every event comes through the X server."""

    def __init__(self, window):
        super().__init__(window)
        self._xdotool("search", "--pid", os.getpid(), "windowfocus")

    def move(self, point):
        self._xdotool("mousemove", *self._on_screen(point))

    def button(self, point, button, *, down):
        self._xdotool("mousemove", *self._on_screen(point), "mousedown" if down else "mouseup", button)

    def key(self, key, *, down, mod=0):
        self._xdotool("keydown" if down else "keyup", _KEY_NAMES.get(key) or pygame.key.name(key))

    def type(self, text):
        self._xdotool("type", text)

    def _on_screen(self, point):
        return [corner + side for corner, side in zip(self.window.native.position, self._in_window(point), strict=True)]

    def _xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True, timeout=20)
        time.sleep(0.005)
        self.step()
