"""Whether a draft's graph makes a game."""

from collections import Counter
from collections.abc import Sequence

from boardroom_protocol.maps import MAX_BORDERS
from boardroom_protocol.text import counted
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.faults import MapError

_FEWEST_COUNTRIES = 4
_MOST_LISTED = 4


def check_playable(draft: Draft) -> None:
    """Refuses what cannot be played, warns of what is doubtful, and drops continents without a country."""
    if len(draft.countries) < _FEWEST_COUNTRIES:
        count = len(draft.countries)
        raise MapError(draft.place, f"Two players need {_FEWEST_COUNTRIES} countries, and this map has {count}.")
    if (count := len(draft.borders())) > MAX_BORDERS:
        raise MapError(draft.place, f"A map can have {MAX_BORDERS:,} borders at most, and this has {count:,}.")
    _check_connected(draft)
    _drop_empty_continents(draft)
    _warn_of_one_way_borders(draft)
    uses = Counter(country.name for country in draft.countries)
    if repeated := [country for country in draft.countries if uses[country.name] > 1]:
        names = listed(list(dict.fromkeys(country.name for country in repeated)))
        draft.warn(repeated[0].place, f"Several countries share a name: {names}.")


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def _reach(start: int, ways: Sequence[set[int]]) -> set[int]:
    reached, front = {start}, {start}
    while front:
        front = set().union(*(ways[country] for country in front)) - reached
        reached |= front
    return reached


def _ways_in(draft: Draft) -> list[set[int]]:
    ways: list[set[int]] = [set() for _ in draft.countries]
    for source, country in enumerate(draft.countries):
        for target in country.neighbours:
            ways[target].add(source)
    return ways


def _check_connected(draft: Draft) -> None:
    ways = [country.neighbours | ways_in for country, ways_in in zip(draft.countries, _ways_in(draft), strict=True)]
    unseen, parts = set(range(len(ways))), []
    while unseen:
        parts.append(_reach(min(unseen), ways))
        unseen -= parts[-1]
    mainland = max(parts, key=len)
    if apart := [country for number, country in enumerate(draft.countries) if number not in mainland]:
        names = listed([country.name for country in apart])
        raise MapError(apart[0].place, f"No border joins {names} to the rest of the map, so nobody could win.")


def _drop_empty_continents(draft: Draft) -> None:
    settled = sorted({country.continent for country in draft.countries})
    for number, continent in enumerate(draft.continents):
        if number not in settled:
            draft.warn(continent.place, f"The continent {continent.name} has no country, and is left out.")
    draft.continents = [draft.continents[number] for number in settled]
    for country in draft.countries:
        country.continent = settled.index(country.continent)


def _warn_of_one_way_borders(draft: Draft) -> None:
    countries, one_way = draft.countries, draft.one_way_borders()
    if not one_way:
        return
    borders = listed([f"{countries[a].name} to {countries[b].name}" for a, b in one_way])
    draft.warn(
        countries[one_way[0][0]].place, f"{counted(len(one_way), 'border is', 'borders are')} one-way: {borders}."
    )
    ways_out, ways_in = [country.neighbours for country in countries], _ways_in(draft)
    unseen, parts = set(range(len(countries))), []
    while unseen:
        parts.append(_reach(min(unseen), ways_out) & _reach(min(unseen), ways_in))
        unseen -= parts[-1]
    largest = max(parts, key=len)
    for ways, fault in ((ways_in, "Armies in {} can never get"), (ways_out, "{} can never be attacked")):
        reached = _reach(min(largest), ways)
        if apart := [country for number, country in enumerate(countries) if number not in reached]:
            side = "to" if ways is ways_in else "from"
            names = listed([country.name for country in apart])
            draft.warn(apart[0].place, f"{fault.format(names)} {side} the rest of the map.")
