"""Whom a line of chat can be sent to, and how a private one is marked."""

from boardroom_client.phrases import shortened
from boardroom_client.session.chat_state import Line, Recipient
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_protocol import requests
from boardroom_protocol.answers import ChatLine
from boardroom_protocol.words import _, pgettext

_TEAM, _PRIVATE = theme.GOOD, "#D3A0DC"


def recipients(table: TableSession) -> list[Recipient | None]:
    """None is everyone."""
    offers, seats = table.snapshot.offers, table.snapshot.seats
    people = [Recipient(seats[seat].player, seats[seat].name) for seat in offers.say_to_player]
    return [None, *[Recipient()] * offers.say_to_team, *people]


def name_of(recipient: Recipient | None) -> str:
    if recipient is None:
        return pgettext("chat to", "Everyone")
    return pgettext("chat to", "Team") if recipient.player is None else recipient.name


def colour_of(recipient: Recipient | None) -> str:
    return theme.MUTED if recipient is None else _TEAM if recipient.player is None else _PRIVATE


def icon_of(recipient: Recipient | None) -> str:
    return "globe" if recipient is None else "people" if recipient.player is None else "lock"


def tag_of(line: Line, player: str | None) -> tuple[str, str]:
    """The words before a line, and its colour."""
    if isinstance(line, ChatLine):
        return "", theme.TEXT
    if line.to is None:
        return pgettext("chat to", "Team"), _TEAM
    return _("Private") if line.to == player else _("To {name}", name=shortened(line.to_name, 8)), _PRIVATE


def send(table: TableSession, text: str) -> None:
    if (recipient := table.chat_state.recipient) is None:
        table.request(requests.Say, text)
    elif recipient.player is None:
        table.request(requests.SayToTeam, text)
    else:
        table.request(requests.SayToPlayer, text, recipient.player)
