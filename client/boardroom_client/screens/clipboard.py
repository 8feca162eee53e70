"""Copying, on systems where that can fail."""

import pygame

from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Overlays


def copy(overlays: Overlays, text: str, success: str, otherwise: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        overlays.tell("The clipboard is out of reach", otherwise)
    else:
        overlays.notify(success, theme.GOOD)
