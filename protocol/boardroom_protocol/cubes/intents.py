"""What a Cubes player may ask for."""

from typing import Annotated, get_args

from msgspec import Meta

from boardroom_protocol.base import Tagged
from boardroom_protocol.cubes.notation import SIDE
from boardroom_protocol.seats import Level


class Drop(Tagged, frozen=True, tag="drop"):
    """With `level`, from 1 at the bottom, it is refused unless the cube would come to rest there."""

    pile: str
    level: Annotated[int, Meta(ge=1, le=SIDE)] | None = None


class TakeBack(Tagged, frozen=True, tag="take_back"):
    """Take back one's last cube, and the answer to it. Against a person, this asks them."""


class Consent(Tagged, frozen=True, tag="consent"):
    """Answer the other's wish to take back."""

    agree: bool


class ChangeSides(Tagged, frozen=True, tag="change_sides"):
    """Take the computer's last cube away, and its seat."""


class SetStrength(Tagged, frozen=True, tag="set_strength"):
    level: Level


class Resign(Tagged, frozen=True, tag="resign"):
    """End a running game, as its loser."""


Intent = Drop | TakeBack | Consent | ChangeSides | SetStrength | Resign
INTENTS: tuple[type[Intent], ...] = get_args(Intent)
