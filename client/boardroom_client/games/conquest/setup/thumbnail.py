"""A map in small, for choosing one."""

import pygame
from pygame import Surface

from boardroom_client.games.conquest.map.outlines import bounds
from boardroom_client.ui import art, theme
from boardroom_protocol.maps import GameMap

_MARGIN_SHARE = 0.06


def thumbnail(game_map: GameMap, width: int, height: int) -> Surface:
    """So many pixels of sea, with the land as large as fits, in its continents' colours."""
    land = bounds(tuple(ring for country in game_map.countries for ring in country.shape))
    margin = 2 * _MARGIN_SHARE * min(width, height)
    scale = min((width - margin) / max(land.width, 1), (height - margin) / max(land.height, 1))
    left, top = width / 2 - land.centerx * scale, height / 2 - land.centery * scale
    body = [f'<rect width="{width}" height="{height}" fill="{theme.SEA}"/>']
    for country in game_map.countries:
        rings = ("L".join(f"{left + x * scale:.1f} {top + y * scale:.1f}" for x, y in ring) for ring in country.shape)
        colour = pygame.Color(game_map.continents[country.continent].colour)
        edge = colour.lerp(theme.SEA, 0.45)
        body.append(
            f'<path d="M{"ZM".join(rings)}Z" fill-rule="evenodd" fill="{colour.hex[:7]}" stroke="{edge.hex[:7]}" '
            f'stroke-width="{max(0.6, width / 480)}" stroke-linejoin="round"/>'
        )
    return art.shape("".join(body), width, height)
