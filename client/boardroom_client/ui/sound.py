"""The window's sounds, which are worked out rather than recorded: wooden bars, struck softly."""

import math
from array import array
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import pygame

_RATE = 22050
_LOUDNESS = 9000
# The ratios and strengths of a bar's partials, and how fast each dies away.
_PARTIALS = ((1.0, 1.0, 11.0), (3.93, 0.25, 34.0))
_ATTACK_SECONDS = 0.003
_RING_SECONDS = 0.47


class Sound(NamedTuple):
    """`damping` is how much faster than a free bar it dies away. A note is its start and its pitch."""

    strength: float
    damping: float
    notes: tuple[tuple[float, float], ...]


DROP = Sound(0.8, 4.0, ((0.0, 250.0), (0.07, 262.0)))
YOUR_TURN = Sound(0.8, 1.0, ((0.0, 587.3), (0.13, 784.0)))
REFUSAL = Sound(0.7, 3.0, ((0.0, 196.0), (0.09, 174.6)))
WIN = Sound(0.7, 0.8, ((0.0, 392.0), (0.12, 493.9), (0.24, 587.3), (0.36, 784.0)))
END = Sound(0.6, 1.0, ((0.0, 440.0), (0.18, 329.6)))


def play(sound: Sound, volume: float) -> None:
    """`volume` is from 0 to 1. On a computer without sound, nothing happens."""
    if volume and _has_mixer():
        with suppress(pygame.error):
            playing = pygame.mixer.Sound(buffer=_samples(sound))
            playing.set_volume(volume**1.5)
            playing.play()


@cache
def _has_mixer() -> bool:
    """Tried once, because a failing try can take long."""
    with suppress(pygame.error, NotImplementedError):
        pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        return True
    return False


@cache
def _samples(sound: Sound) -> bytes:
    strength, damping, notes = sound
    ring = round(_RATE * _RING_SECONDS / damping)
    levels = [0.0] * (round(_RATE * notes[-1][0]) + ring)
    for start, pitch in notes:
        for step in range(ring):
            levels[round(_RATE * start) + step] += _struck(pitch, step / _RATE, damping)
    return array("h", (round(_LOUDNESS * strength * level) for level in levels)).tobytes()


def _struck(pitch: float, age: float, damping: float) -> float:
    partials = (
        s * math.sin(math.tau * pitch * ratio * age) * math.exp(-d * damping * age) for ratio, s, d in _PARTIALS
    )
    return sum(partials) * min(1.0, age / _ATTACK_SECONDS)
