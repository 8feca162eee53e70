"""Runs a program until standard input closes, which it does however the server ends, and on every system."""

import os
import subprocess
import sys
from threading import Thread

from boardroom_botkit.pipes import NO_CONSOLE


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, creationflags=NO_CONSOLE)

    def watch() -> None:
        while os.read(0, 1024):
            pass
        program.kill()  # Asked politely, cloudflared goes on for 30 seconds.

    Thread(target=watch, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    main()
