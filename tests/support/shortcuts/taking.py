"""What makes the tests quick. Those marked `slow` or `no_shortcuts` do without, and so do the benchmarks."""

import subprocess
import sys
from functools import lru_cache

from boardroom_client.screens.conquest import board, land, scene
from boardroom_client.ui import art
from tests.support import servers
from tests.support.shortcuts.forking import ForkingPopen
from tests.support.shortcuts.quick_bots import QuickBots

# Hundreds of windows show the same few maps, so what these pure functions return is kept from test to test.
_rasterise = lru_cache(maxsize=1500)(art.rasterise)
_decode_map, _Outlines, _Painter = map(lru_cache(maxsize=4), (scene.decode_map, board.Outlines, land.Painter))


def take_shortcuts(patch):
    patch.setattr(art, "rasterise", lambda *arguments: _rasterise(*arguments).copy())
    patch.setattr(scene, "decode_map", _decode_map)
    patch.setattr(board, "Outlines", _Outlines)
    patch.setattr(land, "Painter", _Painter)
    patch.setattr(servers, "BotPool", QuickBots)
    if sys.platform == "linux":
        patch.setattr(subprocess, "Popen", ForkingPopen)
