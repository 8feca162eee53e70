"""Answers what only a browser needs to ask: who invites, and a map as JSON."""

import asyncio

import msgspec
from cachetools import LRUCache

from boardroom_protocol import json_codec, messages, requests
from boardroom_protocol.answers import Invitation, Ok, Piece
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.history.queries import History
from boardroom_server.model.decisions import guests
from boardroom_server.model.listing import listing_of
from boardroom_server.model.viewers import Viewer

_MOST_MAPS_KEPT = 16


class BrowserQueries:
    def __init__(self, history: History) -> None:
        self._history = history
        self._converted = LRUCache[str, "asyncio.Future[bytes]"](_MOST_MAPS_KEPT)

    async def invitation(self, viewer: Viewer, table: str) -> Invitation:
        _, state = await self._history.look_up(viewer, table)
        guests.check_may_join(state, viewer.person.id)
        previews = {name: msgspec.msgpack.decode(packed) for name, packed in state.game.previews(state.setup).items()}
        return Invitation(listing_of(state), state.setup.options, previews)

    async def attachment(self, viewer: Viewer, request: requests.GetAttachment) -> Ok:
        _, state = await self._history.look_up(viewer, request.table)
        role = next((role for role, digest in state.digests.items() if digest == request.digest), None)
        if role is None:
            raise Refusal(Code.UNKNOWN_ATTACHMENT, messages.UNKNOWN_ATTACHMENT())
        if request.digest not in self._converted:
            converting = asyncio.to_thread(json_codec.attachment_as_json, state.setup.attachments[role])
            self._converted[request.digest] = asyncio.ensure_future(converting)
        data = await asyncio.shield(self._converted[request.digest])
        return Ok(request.id, piece=Piece.of(data, request.offset))
