"""Who sits where, under which name and flag."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.seats import DEFAULT_LEVEL, FLAGS, Control, Seat, SeatKind
from boardroom_protocol.text import MAX_NAME_LENGTH, checked_name, name_key
from boardroom_server.games.interface import Seats

OPEN_SEAT = Seat(Control.OPEN.value)
# What a client without `eight_seats` has room and pictures for. It draws any other flag as the last of these.
FIRST_FLAGS = FLAGS[:6]
_COLOUR_OF_FLAG = dict(zip(FLAGS, ("Sky", "Amber", "Teal", "Rust", "Violet", "Ivory", "Lime", "Plum"), strict=True))


class Person(Struct, frozen=True):
    """`features` are those that their client has declared."""

    id: str
    name: str
    flag: str | None = None
    is_bot: bool = False
    features: tuple[str, ...] = ()


def with_seat(seats: Seats, number: int, seat: Seat) -> Seats:
    """The number after the last adds a seat."""
    return (*seats[:number], seat, *seats[number + 1 :])


def new_seat(others: Sequence[Seat], kind: SeatKind, person: Person, name: str | None = None) -> Seat:
    if kind == "open":
        return OPEN_SEAT
    if kind != "me":
        return Seat(Control.BOT.value, level=kind.removeprefix("bot:"))
    flag = _free_flag(others, person.flag)
    wanted = person.name if name is None else checked_name(name)
    return Seat(Control.PERSON.value, free_name(_names(others), wanted), flag, person.id, outside_bot=person.is_bot)


def with_bots(seats: Seats) -> Seats:
    """Bots take the open seats. They get their flags last, so that people have the first choice."""
    for number, seat in enumerate(seats):
        if not seat.is_persons:
            seats = with_seat(seats, number, bot_seat(seats, seat.flag or _free_flag(seats), seat.level))
    return seats


def with_flags(seats: Seats, flags: Sequence[str], *, keeps_open: bool = True) -> Seats:
    return tuple(
        seat if seat == OPEN_SEAT and keeps_open else replace(seat, flag=flag)
        for seat, flag in zip(seats, flags, strict=True)
    )


def bot_seat(seats: Seats, flag: str, level: str | None = None) -> Seat:
    name = free_name(_names(seats), f"{_COLOUR_OF_FLAG[flag]} Bot")
    return Seat(Control.BOT.value, name, flag, None, level or DEFAULT_LEVEL)


def taken_over(seats: Seats, number: int, person: Person) -> Seats:
    """The armies keep their flag."""
    name = free_name(_names(seats), person.name)
    return with_seat(
        seats, number, Seat(Control.PERSON.value, name, seats[number].flag, person.id, outside_bot=person.is_bot)
    )


def changed(seats: Seats, numbers: Iterable[int], **changes: Any) -> Seats:
    for number in numbers:
        seats = with_seat(seats, number, replace(seats[number], **changes))
    return seats


def rematch_order(seat_count: int) -> list[int]:
    """The seat that each had before. Everyone moves up one, so that another begins."""
    return [*range(1, seat_count), 0]


def for_rematch(seats: Seats, asker: str, removed: Collection[str]) -> Seats:
    """The others' seats are kept until they come."""

    def kept(seat: Seat) -> Seat:
        if seat.player is None:
            return Seat(Control.BOT.value, level=seat.level)
        if seat.player in removed:
            return OPEN_SEAT
        control = Control.PERSON if seat.player == asker else Control.ABSENT
        return Seat(control.value, seat.name, seat.flag, seat.player, outside_bot=seat.outside_bot)

    return tuple(kept(seats[number]) for number in rematch_order(len(seats)))


def _names(seats: Sequence[Seat]) -> list[str]:
    return [seat.name for seat in seats]


def _free_flag(others: Sequence[Seat], wish: str | None = None) -> str:
    free = [flag for flag in FLAGS if all(seat.flag != flag for seat in others)]
    return wish if wish in free else free[0]


def free_name(others: Iterable[str], wish: str) -> str:
    taken = set(map(name_key, others))
    name, number = wish, 1
    while name_key(name) in taken:
        number += 1
        name = f"{wish[: MAX_NAME_LENGTH - len(str(number)) - 1]} {number}"
    return name
