"""Who sits where, under which name and flag."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.seats import DEFAULT_LEVEL, FLAGS, Control, Seat, SeatKind
from boardroom_protocol.text import MAX_NAME_LENGTH, checked_name
from boardroom_server.games.interface import Seats

OPEN_SEAT = Seat(Control.OPEN.value)
_COLOUR_OF_FLAG = dict(zip(FLAGS, ("Sky", "Amber", "Teal", "Rust", "Violet", "Ivory"), strict=True))


class Person(Struct, frozen=True):
    id: str
    name: str
    flag: str | None = None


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
    return Seat(Control.PERSON.value, _free_name(others, wanted), flag, person.id)


def with_bots(seats: Seats) -> Seats:
    """Bots take the open seats. They get their flags last, so that people have the first choice."""
    for number, seat in enumerate(seats):
        if not seat.is_persons:
            flag = _free_flag(seats)
            name = _free_name(seats, f"{_COLOUR_OF_FLAG[flag]} Bot")
            seats = with_seat(seats, number, Seat(Control.BOT.value, name, flag, None, seat.level or DEFAULT_LEVEL))
    return seats


def with_control(seats: Seats, numbers: Iterable[int], control: Control) -> Seats:
    for number in numbers:
        seats = with_seat(seats, number, replace(seats[number], control=control.value))
    return seats


def _free_flag(others: Sequence[Seat], wish: str | None = None) -> str:
    free = [flag for flag in FLAGS if all(seat.flag != flag for seat in others)]
    return wish if wish in free else free[0]


def _free_name(others: Sequence[Seat], wish: str) -> str:
    taken = {seat.name.casefold() for seat in others}
    name, number = wish, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wish[: MAX_NAME_LENGTH - 2]} {number}"
    return name
