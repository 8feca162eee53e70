"""What the engine's modules compile their functions with."""

from functools import partial
from typing import Any, TypeAlias

from boardroom_server.bots.cubes.engine import ENGINE
from boardroom_server.bots.engines.jit import Memory, compiled_for, inlined

__all__ = ["Bits", "Memory", "compiled", "inlined"]

# A set of fields, as a uint64. Mixed with a plain integer it would turn signed, so constants are wrapped.
Bits: TypeAlias = Any

compiled = partial(compiled_for, ENGINE)
