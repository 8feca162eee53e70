"""A view as scripts and outside bots get it: plain data, with the legal intents worked out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from boardroom_botkit import conquest, cubes
from boardroom_protocol.base import Tagged, tag_of
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.views import View as ConquestView
from boardroom_protocol.cubes.views import View as CubesView
from boardroom_protocol.maps import decode_map
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted

_WORKED_OUT = ("legal", "default", "map")


class Record(dict[str, Any]):
    """A dictionary whose keys can also be read and set as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"There is no {name!r} here. There are: {', '.join(self._names())}.") from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def _names(self) -> list[str]:
        return list(self)


@dataclass(frozen=True)
class _Kit:
    view: type[Struct]
    legal: Callable[[Any], Iterator[dict[str, Any]]]
    routine: Callable[[Any], dict[str, Any] | None]
    winners: Callable[[Any], list[int]]


_KITS = {
    "conquest": _Kit(ConquestView, conquest.legal, conquest.routine, conquest.winners),
    "cubes": _Kit(CubesView, cubes.legal, cubes.routine, cubes.winners),
}


class View(Record):
    """The game's view, with every field there, even one that the wire leaves out. Its constructor is private."""

    def __init__(self, game: str, raw: object, attachments: Mapping[str, bytes]) -> None:
        if game not in _KITS:
            raise Refusal(Code.UNKNOWN_GAME, f"This table plays {quoted(game)}: update Boardroom to join it.")
        self._kit, self._attachments = _KITS[game], attachments
        self._typed = convert(raw, self._kit.view, "view")
        super().__init__(_plain(self._typed), game=game)
        if self.result is not None:
            self.result.winners = self._kit.winners(self._typed)

    def __missing__(self, key: str) -> Any:
        if key in _WORKED_OUT:
            return getattr(self, key)
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return key in _WORKED_OUT or super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def _names(self) -> list[str]:
        return [*_WORKED_OUT, *self]

    @cached_property
    def legal(self) -> list[Record]:
        """Intents that would be accepted now, each of which brings the game forward. The most modest is first."""
        return [Record(intent) for intent in self._kit.legal(self._typed)]

    @property
    def default(self) -> Record | None:
        """What is played for a bot that fails. None if the seat has nothing to do."""
        return self._routine or next(map(Record, self._kit.legal(self._typed)), None)

    @property
    def map(self) -> Record | None:
        return _map(self._attachments["map"]) if "map" in self._attachments else None

    @property
    def _routine(self) -> Record | None:
        intent = self._kit.routine(self._typed)
        return None if intent is None else Record(intent)


def routine_answer(view: View) -> Record | None:
    """The answer to a vote, a defence or another's wish, with which a bot's file is not troubled."""
    return view._routine


def attachments_of(view: View) -> Mapping[str, bytes]:
    return view._attachments


def allowed_types(view: View) -> Iterator[str]:
    """Without taking back or starting over, no bot can keep a game going round in circles.

    It repeats itself, and is lazy because a large map has millions of moves.
    """
    yield "resign"
    yield from (intent["type"] for intent in view._kit.legal(view._typed))


@lru_cache(maxsize=4)
def _map(packed: bytes) -> Record:
    drawn = decode_map(packed)
    return Record(
        name=drawn.name,
        continents=[Record(name=each.name, bonus=each.bonus) for each in drawn.continents],
        countries=[Record(name=c.name, continent=c.continent, neighbours=list(c.neighbours)) for c in drawn.countries],
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        tag = {"type": tag_of(type(value))} if isinstance(value, Tagged) else {}
        return Record(tag | {name: _plain(getattr(value, name)) for name in value.__struct_fields__})
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value
