"""The latest snapshot, read into types, with the names and flags that the parts of the screen ask for."""

from functools import partial

from msgspec import DecodeError
from msgspec.structs import replace

from boardroom_client.phrases import said, seat_name
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import Family, convert
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import CLOSED, View
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.maps import GameMap, decode_map
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Text, _, pgettext, place_name

EVENTS = Family[events.Event]("event", events.EVENTS)


def map_of(data: bytes, snapshot: Snapshot) -> GameMap:
    """With its names in the present language."""
    try:
        game_map = decode_map(data)
    except DecodeError as error:
        raise Refusal(Code.MALFORMED, _("Its map cannot be read: {cause}.", cause=error)) from None
    name = partial(place_name, snapshot.options.get("map"))
    return replace(
        game_map,
        name=name(game_map.name),
        continents=tuple(replace(each, name=name(each.name)) for each in game_map.continents),
        countries=tuple(replace(c, name=name(c.name), short_name=name(c.short_name)) for c in game_map.countries),
    )


class Scene:
    def __init__(self, snapshot: Snapshot, game_map: GameMap, player: str | None) -> None:
        self.snapshot = snapshot
        self.map = game_map
        self.view = convert(snapshot.view, View, "view")
        self.own_views = [self.view] if snapshot.seat is not None else []
        self.own_views += [convert(other.view, View, "view") for other in snapshot.views]
        self.seats = snapshot.seats
        self.held_seats = [number for number, seat in enumerate(self.seats) if seat.player == player]
        """Like `you`, but with the seats that the player has resigned."""
        if len(self.view.owners) != len(game_map.countries) or len(self.view.players) != len(self.seats):
            raise Refusal(Code.MALFORMED, _("Its position does not fit its map."))

    @property
    def is_up(self) -> bool:
        return self.snapshot.seat in self.snapshot.waiting_on and not self.is_played_for

    @property
    def is_played_for(self) -> bool:
        return self.snapshot.seat is not None and self.seats[self.snapshot.seat].stand_in is not None

    @property
    def shares_screen(self) -> bool:
        return len(self.held_seats) > 1

    @property
    def lost(self) -> list[int]:
        return [seat for seat, player in enumerate(self.view.players) if player.lost_in is not None]

    def is_you(self, seat: int) -> bool:
        """Several people at one screen go by their names."""
        return self.held_seats == [seat] and not self.view.players[seat].resigned

    def name(self, seat: int) -> str:
        return pgettext("in place of a name", "You") if self.is_you(seat) else seat_name(self.seats[seat])

    def say(self, text: Text | LogLine | StatusLine | None, longest_name: int = 20) -> str:
        return said(text, self.snapshot, longest_name)

    def mission(self, seat: int) -> str:
        return self.say(self.view.mission_texts[seat]) if seat < len(self.view.mission_texts) else ""

    def flag(self, seat: int) -> str:
        return self.seats[seat].flag

    def country(self, country: int) -> str:
        return self.map.countries[country].name

    def needed_by(self, seat: int) -> tuple[int, ...]:
        """The countries that its goal still needs."""
        return self.view.needed[seat] if seat < len(self.view.needed) else ()

    def owns(self, country: int | None) -> bool:
        return country is not None and country >= 0 and self.view.owners[country] == self.snapshot.seat

    def is_friendly(self, country: int) -> bool:
        """One's own, or a mate's."""
        return self.view.owners[country] in self.view.rules.side_of(self.snapshot.seat)

    def enemies_beside(self, country: int) -> list[int]:
        neighbours = self.map.countries[country].neighbours
        return [each for each in neighbours if not self.is_friendly(each) and self.view.owners[each] != CLOSED]
