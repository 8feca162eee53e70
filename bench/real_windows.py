"""A whole game in two real windows, across two network namespaces: python -m bench.real_windows

It needs root, iproute2, Xvfb and xdotool, and leaves a screenshot of each phase.
"""

import tempfile
from pathlib import Path

from tests.support import two_networks

if __name__ == "__main__":
    folder = Path(tempfile.mkdtemp(prefix="boardroom-"))
    for role, outcome in two_networks.play(folder, real_windows=True).items():
        print(f"The {role} saw: {outcome}")
    print(f"The screenshots are in {folder}")
