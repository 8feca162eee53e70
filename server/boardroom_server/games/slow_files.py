"""A file that a game needs for its set-up, and that takes too long to make while a table decides."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import AnyGame, Setup


class Recipe(Protocol):
    @property
    def options(self) -> dict[str, Any]:
        """Those that ask for exactly this file."""

    @property
    def command(self) -> tuple[str, ...]:
        """A module and its arguments. Run by Python, it writes the file to standard output."""

    def make(self) -> bytes:
        """In this process."""

    def deliver(self, data: bytes) -> None:
        """From now on `configure` finds it, for a while."""


class FileNeeded(Refusal):
    """From `configure`, once all else is in order. Make the file, deliver it, and ask again with its options.

    `recipe` takes a random number, for what the options have left to chance.
    """

    def __init__(self, recipe: Callable[[int], Recipe]) -> None:
        super().__init__(Code.UNAVAILABLE, messages.MAP_NOT_MADE())
        self.recipe = recipe


def configure_now(game: AnyGame, options: Mapping[str, Any], seat_count: int, random_number: int) -> Setup:
    """For a command, which keeps nobody else waiting."""
    try:
        return game.configure(options, seat_count)
    except FileNeeded as needed:
        recipe = needed.recipe(random_number)
    recipe.deliver(recipe.make())
    return game.configure({**options, **recipe.options}, seat_count)
