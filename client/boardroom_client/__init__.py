"""The Boardroom window, and a small library for scripts and bots.

The commands and the names below are public (docs/playing.md, docs/own-bots.md). The modules are private.
"""

from boardroom_botkit.views import Record, View
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.scripting.library import Player, connect
from boardroom_protocol.refusals import Refusal

__all__ = ["CannotConnect", "Player", "Record", "Refusal", "View", "connect"]
