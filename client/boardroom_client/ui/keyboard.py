"""Letter keys under a layout that has no Latin letters."""

import pygame

# Latin letters with accents stay as they are: a layout that has them has A to Z too, though maybe elsewhere.
_FIRST_BEYOND_LATIN = 0x250
_KEYS_WITHOUT_A_CHARACTER = 1 << 30


def use_latin_key(event: pygame.Event) -> None:
    """Gives a Greek or Russian key the letter that a US keyboard has in its place. Typed text is not affected."""
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
        return
    place = getattr(event, "scancode", 0)
    is_foreign = event.key == pygame.K_UNKNOWN or _FIRST_BEYOND_LATIN <= event.key < _KEYS_WITHOUT_A_CHARACTER
    if is_foreign and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        event.key = pygame.K_a + place - pygame.KSCAN_A
