"""Cubes' offers, spelt out as intents."""

from collections.abc import Iterator
from typing import Any

from boardroom_protocol.cubes.views import View


def routine(view: View) -> dict[str, Any] | None:
    return {"type": "consent", "agree": True} if view.offers.consent else None


def winners(view: View) -> list[int]:
    return [] if view.result is None or view.result.winner is None else [view.result.winner]


def legal(view: View) -> Iterator[dict[str, Any]]:
    return ({"type": "drop", "pile": pile} for pile in view.offers.drop)
