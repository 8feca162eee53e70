"""Finds each name and each continent's label a place where it covers nothing."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import FRect, Vector2

from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.layout import NAME, NAME_HEIGHT, Layout, Name, Room, around
from boardroom_client.games.conquest.map.pill_places import IN_THE_SEA, ON_ITS_LAND, Attempt, find_place
from boardroom_client.ui.text import rendering
from boardroom_protocol.maps import GameMap

_WIDEST_NAME = 150
_SMALLEST_NAME = 0.82
# What speaks against a name's place. A step aside from under its token costs about 1.
_ON_OTHER_LAND, _OVER_THE_COAST, _ON_A_ROUTE, _TWO_LINES, _SMALL_LETTERS, _WITH_A_LEADER = 16, 8, 12, 1.2, 2.5, 6
_WORST, _WORST_IN_A_CROWD = 24, 12
# Further from its token, or more on other land, a name needs a line to its country.
_LEADER_FROM, _LEADER_FROM_SHARE = 16, 0.5
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_NOWHERE = FRect(-1e6, -1e6, 1, 1)


@lru_cache(maxsize=2048)
def _wordings(name: str) -> list[tuple[tuple[str, ...], float]]:
    """On one line, and on two if it has a place to break; each with its width."""
    breaks = [n + 1 for n, char in enumerate(name[:-1]) if char in " -" and 1 <= n < len(name) - 3]
    wordings: list[tuple[str, ...]] = [(name,)]
    if breaks:
        middle = min(breaks, key=lambda n: abs(n - len(name) / 2))
        wordings.append((name[:middle].rstrip(), name[middle:].lstrip()))
    elided = [tuple(rendering.elided(line, NAME, _WIDEST_NAME) for line in lines) for lines in wordings]
    return [(lines, max(rendering.width(line, NAME) for line in lines)) for lines in elided]


@lru_cache(maxsize=2)
def _spots(is_packed: bool) -> list[tuple[float, int, int, int, int]]:
    """Around a token, the best first: its cost, the way from the token, the gap, and a slide along that side."""
    spots = []
    for gap in (0, 5) if is_packed else (0, 4, 9, 15, 24, 36):
        for x, y in _WAYS:
            for slide in (0,) if x and y else (0, -5, 5) if x else (0, -6, 6, -13, 13, -21, 21):
                side = 3.5 if x and y else 2.2 if x else 0 if y > 0 else 1.8
                spots.append((side + gap * 0.14 + abs(slide) * 0.09, x, y, gap, slide))
    return sorted(spots)


class Placer:
    """Tokens come first, then the labels in the sea, the names from the smallest country up, and the labels inland."""

    def __init__(self, game_map: GameMap, ground: Ground, room: Room) -> None:
        self._map, self._ground, self._room = game_map, ground, room
        self.layout = Layout(room.form)
        self._size = max(room.form.size if room.form.all_figures else min(1, room.form.size), 0.92)
        self._is_packed = room.form.size < 0.8
        self._places = [Vector2(country.token) * room.scale for country in game_map.countries]
        self._fixed = [box.move(at) if box else _NOWHERE for box, at in zip(room.tokens, self._places, strict=True)]
        self._names = [_NOWHERE] * len(self._places)

    def steps(self) -> Iterator[None]:
        """Fills in `layout`, in steps of well under a frame."""
        under_tokens = []
        for country, at, box in zip(self._map.countries, self._places, self._fixed, strict=True):
            width = _wordings(country.short_name)[-1][1] * self._size
            under_tokens.append(around(at.x, box.bottom + NAME_HEIGHT / 2, width, NAME_HEIGHT))
            yield
        yield from self._place_pills(IN_THE_SEA[self._is_packed :], under_tokens)
        order = sorted(range(len(self._places)), key=self._ground.areas.__getitem__)
        for number in order:
            self._put(number, self._best(number))
            yield
        for number in order:
            name = self.layout.names.get(number)
            if not self._is_packed and (name is None or name.cost > _WITH_A_LEADER):
                yield from self._make_way_for(number)
        yield from self._place_pills((ON_ITS_LAND,), self._names)

    def _place_pills(self, attempts: tuple[Attempt, ...], names: list[FRect]) -> Iterator[None]:
        for continent in range(len(self._map.continents)):
            if continent not in self.layout.pills:
                taken = self._fixed + names
                if pill := (yield from find_place(self._map, continent, self._ground, self._room, attempts, taken)):
                    self.layout.pills[continent] = pill
                    self._fixed.append(pill.box)

    def _put(self, number: int, name: Name | None) -> None:
        self._names[number] = name.box if name else _NOWHERE
        if name:
            self.layout.names[number] = name
        else:
            self.layout.names.pop(number, None)

    def _make_way_for(self, number: int) -> Iterator[None]:
        """Lets it choose before a name near it, wherever the two are better off together."""
        names = self.layout.names
        for other in around(self._places[number].x, self._places[number].y, 130, 70).collidelistall(self._names):
            if other == number:
                continue
            before = names.get(number), names[other]
            self._put(number, None)
            self._put(other, None)
            self._put(number, self._best(number))
            self._put(other, self._best(other))
            if _cost(names.get(number), names.get(other)) >= _cost(*before):
                self._put(number, before[0])
                self._put(other, before[1])
            yield

    def _best(self, number: int) -> Name | None:
        country, at, room = self._map.countries[number], self._places[number], self._room
        token, best = room.tokens[number] or FRect(), None
        least: float = _WORST_IN_A_CROWD if self._is_packed else _WORST
        # A panel that lies on the token itself may lie on its name too.
        floating = [panel for panel in room.floating if not panel.collidepoint(at)]
        sizes = [(_SMALLEST_NAME, 0.0)] if self._is_packed else [(self._size, 0), (_SMALLEST_NAME, _SMALL_LETTERS)]
        for size, for_size in sizes:
            for lines, length in _wordings(country.short_name):
                width, height = length * size + 2, len(lines) * NAME_HEIGHT * size
                for_wording = for_size + _TWO_LINES * (len(lines) - 1)
                for for_spot, x, y, gap in self._offsets(number, token, width, height):
                    if for_spot + for_wording >= least:
                        break
                    box = around(at.x + x, at.y + y, width, height - 1)
                    if box.collidelist(self._fixed) >= 0 or box.collidelist(self._names) >= 0:
                        continue
                    if box.collidelist(floating) >= 0 or not room.within.contains(box):
                        continue
                    cells = self._ground.cells(box.inflate(-2, -2), room.scale)
                    land, own = self._ground.land_share(cells), self._ground.share_of(number, cells)
                    is_astray = land - own > _LEADER_FROM_SHARE
                    has_leader = is_astray or (gap >= _LEADER_FROM and own < _LEADER_FROM_SHARE)
                    cost = for_spot + for_wording + _WITH_A_LEADER * has_leader + _ON_OTHER_LAND * (land - own)
                    cost += _OVER_THE_COAST * min(land, 1 - land) + _ON_A_ROUTE * self._ground.has_route(cells)
                    if cost < least:
                        best, least = Name(lines, size, (x, y), box, land > 0.72, has_leader, cost), cost
        return best

    def _offsets(self, number: int, token: FRect, width: float, height: float) -> Iterator[tuple[float, ...]]:
        """The best first, each with its cost, its x and y, and its gap to the token."""
        if label := self._map.countries[number].label:
            yield -1, *(Vector2(label) * self._room.scale - self._places[number]), 0
        if not token:
            yield 0, 0, 0, 0
        for cost, way_x, way_y, gap, slide in _spots(self._is_packed):
            x = way_x * ((token.width + width) / 2 + gap + (-4 if way_y else 2)) if way_x else slide
            y = token.centery + (way_y * ((token.height + height) / 2 + gap + 0.2) if way_y else slide)
            yield cost, x, y, gap


def _cost(*names: Name | None) -> float:
    return sum(name.cost if name else 10 * _WORST for name in names)
