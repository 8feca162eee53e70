"""What makes the tests quick. Those marked `slow` or `no_shortcuts` do without, and so do the benchmarks."""

import subprocess
import sys
from functools import lru_cache

from boardroom_client.games.conquest.map import board, land
from boardroom_client.games.conquest.model import scene
from boardroom_client.games.cubes import picture
from boardroom_client.ui import art
from tests.support import servers
from tests.support.shortcuts.forking import ForkingPopen
from tests.support.shortcuts.quick_bots import QuickBots

# Hundreds of windows show the same few maps and boards, so what these pure functions return is kept from test to test.
_rasterise = lru_cache(maxsize=1500)(art.rasterise)
_decode_map, _Outlines, _Painter = map(lru_cache(maxsize=4), (scene.decode_map, board.Outlines, land.Painter))
_smooth_picture = picture.smooth_picture


@lru_cache(maxsize=16)
def _cubes_picture(size, degrees, scale, cubes):
    return _smooth_picture(size, degrees, scale, dict(cubes))


def take_shortcuts(patch):
    patch.setattr(art, "rasterise", lambda *arguments: _rasterise(*arguments).copy())
    patch.setattr(scene, "decode_map", _decode_map)
    patch.setattr(board, "Outlines", _Outlines)
    patch.setattr(land, "Painter", _Painter)
    patch.setattr(picture, "smooth_picture", lambda *how: _cubes_picture(*how[:3], tuple(how[3].items())))
    patch.setattr(servers, "BotPool", QuickBots)
    if sys.platform == "linux":
        patch.setattr(subprocess, "Popen", ForkingPopen)
