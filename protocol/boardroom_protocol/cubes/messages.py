"""All that the server says of Cubes."""

from boardroom_protocol.words import Message

STAGE = Message("cubes_stage", "move {move}")
