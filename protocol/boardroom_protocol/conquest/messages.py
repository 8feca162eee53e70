"""All that the server says of Conquest."""

from boardroom_protocol.words import Message

STAGE = Message("conquest_stage", "round {round}")
