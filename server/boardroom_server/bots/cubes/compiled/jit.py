"""The two ways in which the engine's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba

from boardroom_server.bots.cubes.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# A set of fields, as a uint64. Mixed with a plain integer it would turn signed, so constants are wrapped.
Bits: TypeAlias = Any
# A numpy array or record, which compiled code takes by its address.
Memory: TypeAlias = Any

# Nothing is allocated in compiled code, so it can do without reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def inlined(function: Function) -> Function:
    """Becomes part of the compiled functions that call it."""
    return cast(Function, numba.njit(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def compiled(signature: object) -> Callable[[Function], Function]:
    """Compiled at import and cached. Without a signature, a recursive function would crash once it is cached."""

    def compile_function(function: Function) -> Function:
        folder = cache_folder()
        if folder is not None:
            numba.config.CACHE_DIR = str(folder)
        return cast(Function, numba.njit(signature, cache=folder is not None, **_OPTIONS)(function))

    return compile_function
