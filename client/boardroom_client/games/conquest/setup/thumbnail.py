"""A map in small, for choosing one."""

from functools import lru_cache

import msgspec
import pygame
from pygame import Rect, Surface

from boardroom_client.games.conquest.map.outlines import bounds
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_protocol.maps import GameMap, decode_map
from boardroom_protocol.words import ngettext

_MARGIN_SHARE = 0.06


@lru_cache(maxsize=32)
def readable_map(packed: bytes) -> GameMap | None:
    try:
        return decode_map(packed)
    except msgspec.DecodeError:
        return None


def draw_map(canvas: Canvas, rect: Rect, packed: bytes) -> None:
    area = canvas.pixels(rect)
    canvas.surface.blit(_picture(packed, *area.size, 10 * canvas.scale), area)


def map_facts(game_map: GameMap) -> str:
    return ngettext("{count} country", "{count} countries", game_map.country_count or len(game_map.countries))


@lru_cache(maxsize=16)
def _picture(packed: bytes, width: int, height: int, radius: float) -> Surface:
    if (game_map := readable_map(packed)) is None:
        return art.box(width, height, radius, theme.SEA, None, 0)
    picture = thumbnail(game_map, width, height)
    picture.blit(art.box(width, height, radius, "#FFFFFF", None, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def thumbnail(game_map: GameMap, width: int, height: int) -> Surface:
    """So many pixels of sea, with the land as large as fits, in its continents' colours."""
    land = bounds(tuple(ring for country in game_map.countries for ring in country.shape))
    margin = 2 * _MARGIN_SHARE * min(width, height)
    scale = min((width - margin) / max(land.width, 1), (height - margin) / max(land.height, 1))
    left, top = width / 2 - land.centerx * scale, height / 2 - land.centery * scale
    body = [f'<rect width="{width}" height="{height}" fill="{theme.SEA}"/>']
    for line in (line for route in game_map.routes for line in route.lines):
        points = "L".join(f"{left + x * scale:.1f} {top + y * scale:.1f}" for x, y in line)
        body.append(  # With any other join, SDL smears some dashes across the picture.
            f'<path d="M{points}" fill="none" stroke="{theme.MUTED}" stroke-width="{width / 560}" '
            'stroke-linejoin="round" '
            f'stroke-dasharray="{width / 190} {width / 260}"/>'
        )
    for country in game_map.countries:
        rings = ("L".join(f"{left + x * scale:.1f} {top + y * scale:.1f}" for x, y in ring) for ring in country.shape)
        colour = pygame.Color(game_map.continents[country.continent].colour)
        edge = colour.lerp(theme.SEA, 0.45)
        body.append(
            f'<path d="M{"ZM".join(rings)}Z" fill-rule="evenodd" fill="{colour.hex[:7]}" stroke="{edge.hex[:7]}" '
            f'stroke-width="{max(0.6, width / 480)}" stroke-linejoin="round"/>'
        )
    return art.shape("".join(body), width, height)
