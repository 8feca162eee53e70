"""The window's sounds, which are worked out rather than recorded."""

import math
from array import array
from contextlib import suppress
from functools import cache

import pygame

_RATE = 22050
_LOUDNESS = 7000
# A struck wooden bar: the ratios and strengths of its partials, and how fast each dies away.
_PARTIALS = ((1.0, 1.0, 11.0), (3.93, 0.25, 34.0))
_ATTACK_SECONDS = 0.003


def call_player() -> None:
    """Two rising notes. On a computer without sound, nothing happens."""
    with suppress(pygame.error, NotImplementedError):
        if not pygame.mixer.get_init():
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        pygame.mixer.Sound(buffer=_tune(((0.0, 587.3), (0.13, 784.0)), 0.6)).play()


@cache
def _tune(notes: tuple[tuple[float, float], ...], seconds: float) -> bytes:
    """Each note is its start and its pitch."""
    moments = (step / _RATE for step in range(round(seconds * _RATE)))
    levels = (sum(_struck(pitch, now - start) for start, pitch in notes if now > start) for now in moments)
    return array("h", (round(_LOUDNESS * level) for level in levels)).tobytes()


def _struck(pitch: float, age: float) -> float:
    ring = sum(s * math.sin(math.tau * pitch * ratio * age) * math.exp(-decay * age) for ratio, s, decay in _PARTIALS)
    return ring * min(1.0, age / _ATTACK_SECONDS)
