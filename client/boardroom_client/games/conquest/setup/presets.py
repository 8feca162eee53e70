"""The server's presets and options, and how a table's rules compare with them."""

from typing import Any

from msgspec.structs import asdict

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.table_session import TableSession
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.views import View
from boardroom_protocol.presets import Option, Preset, Presets
from boardroom_protocol.requests import GetPresets
from boardroom_protocol.words import Text, _, render


class PresetLookup:
    """`told` is empty until the server has answered. If it cannot, `trouble` says why."""

    def __init__(self, table: TableSession) -> None:
        self.told, self.trouble = Presets(), ""
        self._game = table.snapshot.game
        self._requests = ServerRequests(table.connector, table.server)
        self._requests.run(self._ask, self._finish, lambda cause: self._finish(Presets(), cause))

    async def _ask(self, connection: Connection) -> Presets:
        return given((await connection.request(GetPresets(new_id(), self._game))).presets)

    def _finish(self, told: Presets, trouble: str = "") -> None:
        self.told, self.trouble = told, trouble
        self._requests.close()


def in_force(snapshot: Snapshot) -> dict[str, Any]:
    return snapshot.options | asdict(convert(snapshot.view, View, "view").rules)


def words_for(option: Option, value: object) -> tuple[str, str]:
    """Its title, and the line that explains it."""
    if known := next((each for each in option.values if each.value == value), None):
        return render(known.title, str(value)), render(known.meaning)
    if other := option.other:
        return render(Text(other.title.key, {"count": value})), render(Text(other.meaning.key, {"count": value}))
    return str(value), ""


def differences(told: Presets, preset: Preset, values: dict[str, Any]) -> list[Option]:
    return [each for each in told.options if values.get(each.option) != preset.values.get(each.option)]


def summary(told: Presets, values: dict[str, Any]) -> str:
    """The nearest preset, and what differs from it."""
    nearest = min(told.presets, key=lambda preset: len(differences(told, preset, values)))
    changes = [
        _(
            "{option}: {value}",
            option=render(each.title, each.option),
            value=words_for(each, values.get(each.option))[0],
        )
        for each in differences(told, nearest, values)
    ]
    return " · ".join([render(nearest.title, nearest.name), *changes]) if changes else render(nearest.meaning)
