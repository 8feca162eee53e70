"""The server's presets and options, and how a table's rules compare with them."""

from typing import Any

from msgspec.structs import asdict

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.table_session import TableSession
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.views import View
from boardroom_protocol.presets import Option, Presets, Switch
from boardroom_protocol.requests import GetPresets
from boardroom_protocol.words import Text, _, render


class PresetLookup:
    """`told` is empty until the server has answered. If it cannot, `trouble` says why."""

    def __init__(self, table: TableSession) -> None:
        self.told, self.trouble = Presets(), ""
        self._table = table
        self._asked_for: tuple[int, str | None] | None = None
        self._is_asking = False
        self.refresh()

    def refresh(self) -> None:
        """Asks again if the seats or the map have changed, since teams and neutrals are made to fit those."""
        snapshot = self._table.snapshot
        wanted = (len(snapshot.seats), snapshot.attachments.get("map"))
        if self._is_asking or wanted == self._asked_for:
            return
        self._asked_for, self._is_asking = wanted, True
        requests = ServerRequests(self._table.connector, self._table.server)

        async def ask(connection: Connection) -> Presets:
            question = GetPresets(new_id(), snapshot.game, len(snapshot.seats), snapshot.options)
            return given((await connection.request(question)).presets)

        def finish(told: Presets, trouble: str = "") -> None:
            self.told, self.trouble, self._is_asking = told, trouble, False
            requests.close()

        requests.run(ask, finish, lambda cause: finish(self.told, cause))


def in_force(snapshot: Snapshot) -> dict[str, Any]:
    rules = convert(snapshot.view, View, "view").rules
    return snapshot.options | asdict(rules) | {"teams": list(rules.teams)}


def words_for(option: Option, value: object) -> tuple[str, str]:
    """Its title, and the line that explains it."""
    if known := next((each for each in option.values if each.value == value), None):
        return render(known.title, str(value)), render(known.meaning)
    if other := option.other:
        return render(Text(other.title.key, {"count": value})), render(Text(other.meaning.key, {"count": value}))
    return str(value), ""


def matters(option: Option | Switch, values: dict[str, Any]) -> bool:
    return all(values.get(name) == value for name, value in option.needs.items())


def summary(told: Presets, snapshot: Snapshot) -> str:
    """The nearest preset, and what differs from it."""
    about, values = snapshot.description, in_force(snapshot)
    nearest = next((preset for preset in told.presets if about and preset.name == about.preset), None)
    if about is None or nearest is None:
        return ""
    changes = [
        _(
            "{option}: {value}",
            option=render(each.title, each.option),
            value=words_for(each, values.get(each.option))[0],
        )
        for each in told.options
        if each.option in about.changed
    ]
    return " · ".join([render(nearest.title, nearest.name), *changes]) if changes else render(nearest.meaning)
