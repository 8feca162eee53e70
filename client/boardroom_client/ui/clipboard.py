"""The clipboard, on systems where it can fail, and the keys that work it."""

import pygame

_SHORTCUTS_BY_PLACE = {
    pygame.KSCAN_A: pygame.K_a,
    pygame.KSCAN_C: pygame.K_c,
    pygame.KSCAN_V: pygame.K_v,
    pygame.KSCAN_X: pygame.K_x,
}


def read() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""


def write(text: str) -> bool:
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True


def letter_of(event: pygame.Event) -> int | None:
    """The key of a shortcut. An Arabic or Thai keyboard has no V, so there the key's place counts."""
    return event.key if event.key < 128 else _SHORTCUTS_BY_PLACE.get(getattr(event, "scancode", 0))
