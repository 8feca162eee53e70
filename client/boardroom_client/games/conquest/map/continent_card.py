"""The card that tells how much of a continent the viewer's side holds, while its label is pointed at."""

import math

import pygame
from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas, paragraph_height
from boardroom_client.ui.text import rendering
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL, NOBODY
from boardroom_protocol.formats import listed, sentences
from boardroom_protocol.words import _, ngettext

_ON_PAPER = "#465366"
_PADDING, _TILE, _TILES_IN_A_ROW, _MOST_TILES = 12, 20, 10, 40
_LEAST_WIDTH, _GAP = 150, 10
_MOST_NAMED = 3


def countries_in_play(scene: Scene, continent: int) -> tuple[int, ...]:
    countries = zip(scene.map.countries, scene.view.owners, strict=True)
    return tuple(n for n, (each, owner) in enumerate(countries) if each.continent == continent and owner != CLOSED)


def holder_of(scene: Scene, continent: int) -> int | None:
    holders = scene.view.holders
    return holders[continent] if continent < len(holders) and holders[continent] >= 0 else None


def words_for(scene: Scene, continent: int) -> tuple[str, str]:
    """The card's title, and what stands under it."""
    view, countries = scene.view, countries_in_play(scene, continent)
    side, bonus = view.rules.side_of(view.seat), scene.map.continents[continent].bonus
    missing = [n for n in countries if view.owners[n] not in side]
    held, count = len(countries) - len(missing), len(countries)
    if not side:
        title = ngettext("{count} country", "{count} countries", count)
    elif len(side) > 1:
        title = _("Your team holds {held} of {count}", held=held, count=count)
    else:
        title = _("You hold {held} of {count}", held=held, count=count)
    holder, told = holder_of(scene, continent), []
    if holder is not None and scene.is_you(holder):
        told.append(_("It pays you +{bonus}.", bonus=bonus))
    elif holder is not None:
        told.append(_("It pays {name} +{bonus}.", name=scene.name(holder), bonus=bonus))
    elif not side or not held or view.result:
        told.append(_("Holding all of it pays +{bonus}.", bonus=bonus))
    elif 0 < len(missing) <= _MOST_NAMED:
        names = listed([scene.map.countries[n].short_name for n in missing])
        told.append(_("Take {countries} for +{bonus}.", countries=names, bonus=bonus))
    elif missing:
        more = len(missing)
        told.append(ngettext("Take {count} more for +{bonus}.", "Take {count} more for +{bonus}.", more, bonus=bonus))
    if unseen := sum(view.owners[n] == UNSEEN for n in countries):
        told.append(ngettext("{count} is out of sight.", "{count} are out of sight.", unseen))
    if closed := sum(each.continent == continent for each in scene.map.countries) - count:
        told.append(
            ngettext("{count} closed country does not count.", "{count} closed countries do not count.", closed)
        )
    return title, sentences(*told)


def draw_card(canvas: Canvas, scene: Scene, continent: int, pill: FRect, plates: list[FRect], camera: Camera) -> None:
    """Beside the label, where it hides the fewest tokens, and above all none of this continent's."""
    view, countries = scene.view, countries_in_play(scene, continent)
    title, text = words_for(scene, continent)
    side = view.rules.side_of(view.seat)
    owners = sorted((view.owners[n] for n in countries), key=lambda owner: (owner not in side, owner < 0, owner))
    owners = owners if len(owners) <= _MOST_TILES else []
    tiles_height = _TILE * math.ceil(len(owners) / _TILES_IN_A_ROW)
    width = round(max(_LEAST_WIDTH, rendering.width(title, theme.NAME), _TILE * min(len(owners), _TILES_IN_A_ROW)))
    height = 28 + tiles_height + paragraph_height(text, theme.HINT, width)
    rect = _place(Rect(0, 0, width + 2 * _PADDING, height + 2 * _PADDING - 4), pill, countries, plates, camera)
    canvas.shadow(rect)
    _draw_tail(canvas, rect, pill)
    canvas.box(rect, theme.TEXT, radius=12)
    left, top = rect.left + _PADDING, rect.top + _PADDING
    canvas.text(title, theme.NAME, theme.INK, (left, top + 8))
    for number, owner in enumerate(owners):
        row, column = divmod(number, _TILES_IN_A_ROW)
        _draw_tile(canvas, scene, owner, Rect(left + _TILE * column, top + 23 + _TILE * row, _TILE - 2, _TILE - 2))
    canvas.paragraph(text, theme.HINT, _ON_PAPER, (left, top + 25 + tiles_height), width)


def _place(card: Rect, pill: FRect, countries: tuple[int, ...], plates: list[FRect], camera: Camera) -> Rect:
    around, own = Rect(pill).inflate(2 * _GAP, 2 * _GAP), [plates[n] for n in countries]
    slides = (0, -card.width // 3, card.width // 3)
    places = [card.move_to(midbottom=around.midtop).move(slide, 0) for slide in slides]
    places += [card.move_to(midtop=around.midbottom).move(slide, 0) for slide in slides]
    places += [card.move_to(midright=around.midleft), card.move_to(midleft=around.midright)]

    def cost(at: Rect) -> int:
        is_in_the_way = at.colliderect(pill) or at.collidelist(camera.floating) >= 0
        return 1000 * is_in_the_way + 10 * len(at.collidelistall(own)) + len(at.collidelistall(plates))

    return min((at.clamp(camera.viewport.inflate(-12, -12)) for at in places), key=cost)


def _draw_tail(canvas: Canvas, card: Rect, pill: FRect) -> None:
    base = Vector2(FRect(pill.center, (0, 0)).clamp(card.inflate(-40, -40)).topleft)
    if card.left < pill.centerx < card.right or not card.top < pill.centery < card.bottom:
        way = Vector2(0, 1 if pill.centery > card.centery else -1)
    else:
        way = Vector2(1 if pill.centerx > card.centerx else -1, 0)
    base += way * 19
    corners = [(base + way.rotate(turn) * 9) * canvas.scale for turn in (-90, 0, 90)]
    pygame.draw.polygon(canvas.surface, theme.TEXT, corners)
    pygame.draw.aalines(canvas.surface, theme.TEXT, True, corners)


def _draw_tile(canvas: Canvas, scene: Scene, owner: int, tile: Rect) -> None:
    if owner >= 0:
        canvas.put(art.emblem(scene.flag(owner), canvas.px(tile.width), 0.25), tile.center)
    elif owner != NOBODY:
        canvas.box(tile, theme.NEUTRAL_LAND if owner == NEUTRAL else theme.UNKNOWN_LAND, radius=4.5)
    if owner == NEUTRAL:
        canvas.box(tile.inflate(-8, -8), None, theme.TEXT, 5, 1.5)
    elif owner == UNSEEN:
        canvas.text("?", theme.BADGE, theme.TEXT, tile.center, "centre")
    canvas.box(tile, None, theme.INK, 4.5)
