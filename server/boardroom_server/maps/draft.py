"""A map as its file gives it, whatever the format: a graph, and as much of a picture as there is."""

from dataclasses import dataclass, field

from boardroom_protocol.maps import (
    MAP_FORMAT,
    MAX_BONUS,
    MAX_CONTINENTS,
    MAX_COUNTRIES,
    MAX_NAME_LENGTH,
    Arrow,
    Continent,
    Country,
    GameMap,
    Line,
    Point,
    Route,
)
from boardroom_protocol.text import plain, quoted
from boardroom_server.maps.faults import MapError, Place

_MOST_WARNINGS = 40


@dataclass
class DraftContinent:
    place: Place
    name: str
    bonus: int
    colour: str | None = None
    label: Point | None = None


@dataclass
class DraftCountry:
    place: Place
    name: str
    continent: int
    token: Point | None
    neighbours: set[int] = field(default_factory=set)
    shape: tuple[Line, ...] = ()
    short_name: str | None = None
    label: Point | None = None


@dataclass(frozen=True)
class Picture:
    """With `blues` it is a mask, and those are each country's blue value. Without, countries are outlined on it."""

    place: Place
    data: bytes
    blues: tuple[int, ...] | None = None
    is_ksirk_mask: bool = False


@dataclass
class Draft:
    place: Place
    title: str = ""
    continents: list[DraftContinent] = field(default_factory=list)
    countries: list[DraftCountry] = field(default_factory=list)
    picture: Picture | None = None
    size: Point | None = None
    routes: list[Route] = field(default_factory=list)
    divides: tuple[Line, ...] = ()
    arrows: list[Arrow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, place: Place, cause: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(place.says(cause))
        elif len(self.warnings) == _MOST_WARNINGS:
            self.warnings.append(self.place.says("There are more warnings than these."))

    def add_continent(self, continent: DraftContinent) -> None:
        if len(self.continents) == MAX_CONTINENTS:
            raise MapError(continent.place, f"A map can have {MAX_CONTINENTS} continents at most.")
        continent.name = _checked_name(continent.name, "continent", continent.place)
        if continent.bonus > MAX_BONUS:
            raise MapError(continent.place, f"A bonus can be {MAX_BONUS} at most, and this is {continent.bonus}.")
        if continent.bonus < 0:
            self.warn(continent.place, f"The bonus of {continent.name} is below 0, and counts as 0.")
            continent.bonus = 0
        self.continents.append(continent)

    def add_country(self, country: DraftCountry) -> None:
        if len(self.countries) == MAX_COUNTRIES:
            raise MapError(country.place, f"A map can have {MAX_COUNTRIES:,} countries at most.")
        country.name = _checked_name(country.name, "country", country.place)
        self.countries.append(country)

    def add_border(self, source: int, target: int, place: Place) -> None:
        if source == target:
            self.warn(place, f"{self.countries[source].name} is listed as its own neighbour, which is ignored.")
        else:
            self.countries[source].neighbours.add(target)

    def borders(self) -> list[tuple[int, int]]:
        """Each pair once, whichever ways it can be crossed."""
        return sorted({(min(a, b), max(a, b)) for a, country in enumerate(self.countries) for b in country.neighbours})

    def one_way_borders(self) -> list[tuple[int, int]]:
        countries = self.countries
        return [
            (a, b) for a, c in enumerate(countries) for b in sorted(c.neighbours) if a not in countries[b].neighbours
        ]

    def game_map(self) -> GameMap:
        """For a draft that lacks nothing any more."""
        assert self.size is not None
        continents, countries = [], []
        for continent in self.continents:
            assert continent.colour is not None
            assert continent.label is not None
            continents.append(Continent(continent.name, continent.bonus, continent.colour, continent.label))
        for c in self.countries:
            assert c.token is not None
            short_name, neighbours = shown(c.short_name or "") or c.name, tuple(sorted(c.neighbours))
            countries.append(Country(c.name, short_name, c.continent, neighbours, c.token, c.shape, c.label))
        picture = (tuple(self.routes), self.divides, tuple(self.arrows))
        return GameMap(MAP_FORMAT, shown(self.title) or "Map", self.size, tuple(continents), tuple(countries), *picture)


def shown(name: str) -> str:
    name = plain(name)
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


def _checked_name(name: str, kind: str, place: Place) -> str:
    if not (checked := shown(name)):
        raise MapError(place, f"A {kind} needs a name, and this has {quoted(name)}.")
    return checked
