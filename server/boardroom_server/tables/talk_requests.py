"""Answers the requests for team chat, private messages and pointing. None of them makes a record."""

import secrets
import time

from boardroom_protocol import requests
from boardroom_protocol.answers import Ok, Pointed, PrivateLine
from boardroom_protocol.text import checked_chat
from boardroom_server.model import talk
from boardroom_server.model.decisions.decision import check_playing
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.tables.table import Table

PrivateSay = requests.SayToTeam | requests.SayToPlayer


async def say_privately(table: Table, viewer: Viewer, request: PrivateSay) -> None:
    text, player = checked_chat(request.text), viewer.person.id
    to = request.player if isinstance(request, requests.SayToPlayer) else None
    async with table.turn(viewer):
        if not await table.private_chat.has_said(player, request.id):
            table.services.storage.check(viewer.address)
            public = await table.chat.recall()
            state = await _latest_state(table, viewer)
            hearers = talk.hearers(state, player, to, table.audience.present)
            place = (public[-1].line.number if public else 0, state.seq, time.time())
            to_name = state.name_of(to) if to else ""
            line = PrivateLine(secrets.token_hex(8), *place, player, state.name_of(player), text, to, to_name)
            await table.private_chat.say(request.id, hearers, line)
            table.services.storage.charge(viewer.address, len(text.encode()))
        viewer.send(Ok(request.id))


async def point(table: Table, viewer: Viewer, request: requests.Point) -> None:
    player = viewer.person.id
    async with table.turn(viewer):
        state = await _latest_state(table, viewer)
        check_playing(state)
        talk.check_point(state, player, request.place)
        team = talk.checked_team(state, player) if request.team else ()
        # The first seat, since under fog it can be a secret which one is awaited.
        pointed = Pointed(table.id, player, state.seats_of(player)[0], request.place, request.team)
        viewer.send(Ok(request.id))
        table.audience.show_point(pointed, team)
        table.services.cluster.point(pointed, team)


async def _latest_state(table: Table, viewer: Viewer) -> TableState:
    """On another node, a seat may just have changed hands."""
    table.journal.may_be_behind |= table.services.cluster.is_shared
    state = await table.journal.current()
    table.audience.check_joined(viewer)
    return state
