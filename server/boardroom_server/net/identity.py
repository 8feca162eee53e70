"""Who is behind a hello. A player is a secret token, of which the server keeps only the hash."""

import hashlib
import secrets

from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import Hello
from boardroom_protocol.text import checked_name
from boardroom_server.store.journal import Journal
from boardroom_server.tables.seating import Person

_TOKEN_BYTES = 32
_PLAYER_ID_BYTES = 8


async def identify(journal: Journal, hello: Hello) -> tuple[Person, str]:
    """The person and their token, which is new if the hello had none."""
    name = checked_name(hello.name)
    token = secrets.token_urlsafe(_TOKEN_BYTES) if hello.token is None else hello.token
    token_hash = hashlib.sha256(token.encode()).digest()
    if hello.token is None:
        await journal.add_player(secrets.token_hex(_PLAYER_ID_BYTES), token_hash)
    player = await journal.find_player(token_hash)
    if player is None:
        raise Refusal(Code.BAD_TOKEN, "This server does not know that token. A hello without one makes a new player.")
    return Person(player, name, hello.flag), token
