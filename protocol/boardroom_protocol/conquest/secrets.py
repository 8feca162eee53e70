"""What a player may hold in secret, and what stands for it in the others' views and events."""

from enum import StrEnum

from boardroom_protocol.base import Value

# In the place of a seat, a country or a number that the fog hides.
UNSEEN = -2


class CardKind(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    CANNON = "cannon"
    JOKER = "joker"


class Card(Value, frozen=True):
    """A joker pictures no `country`."""

    id: int
    kind: str
    country: int | None = None


class MissionKind(StrEnum):
    CONTINENTS = "continents"
    COUNTRIES = "countries"
    RIVAL = "rival"


class Mission(Value, frozen=True):
    """Hold both `continents`; or hold so many `countries`, with so many `armies` on each; or put `rival` out."""

    kind: str
    continents: tuple[int, ...] = ()
    countries: int = 0
    armies: int = 1
    rival: int | None = None
