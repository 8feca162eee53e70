"""Which language the window speaks."""

import os
from functools import cache

import pygame

from boardroom_protocol.languages import locales, nearest_locale


def chosen_locale(setting: str) -> str:
    return setting if setting in locales() else system_locale()


@cache
def system_locale() -> str:
    """The nearest that we have. SDL asks Windows and macOS, and elsewhere reads LANG, which these three outrank."""
    named = ":".join(os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"))
    told = ("_".join(filter(None, (each["language"], each["country"]))) for each in pygame.system.get_pref_locales())
    return nearest_locale([*(each.partition(".")[0] for each in named.split(":")), *told])
