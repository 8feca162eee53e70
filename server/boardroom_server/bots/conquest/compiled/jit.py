"""What the engine's modules compile their functions with."""

from functools import partial

from boardroom_server.bots.conquest.engine import ENGINE
from boardroom_server.bots.engines.jit import Memory, called, compiled_for, inlined

__all__ = ["Memory", "called", "compiled", "inlined"]

compiled = partial(compiled_for, ENGINE)
