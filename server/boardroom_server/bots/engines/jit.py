"""The ways in which an engine's functions are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba.core.caching import UserProvidedCacheLocator

from boardroom_server.bots.engines.cache import Engine, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# A numpy array or record, which compiled code takes by its address.
Memory: TypeAlias = Any

# Nothing is allocated in compiled code, so it can do without reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


class MovableLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Finds compiled code wherever its sources lie. numba's own goes by their path, or by their time too."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return Path(py_file).parent.name

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(Path(self._py_file).read_bytes()).digest()


def inlined(function: Function) -> Function:
    """Becomes part of the compiled functions that call it."""
    return cast(Function, numba.njit(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def called(function: Function) -> Function:
    """Like `inlined`, but it stays a function of its own, which is quicker to compile where it has many callers."""
    dispatcher = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    # Left to itself, numba compiles it anew for each constant that it is called with.
    for_types = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: for_types(tuple(map(numba.types.unliteral, types)), named)
    return cast(Function, dispatcher)


def compiled_for(engine: Engine, signature: object) -> Callable[[Function], Function]:
    """Compiled at import and cached. Without a signature, a recursive function would crash once it is cached."""

    def compile_function(function: Function) -> Function:
        folder = cache_folder(engine)
        if folder is not None:
            numba.config.CACHE_DIR = str(folder)
            numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{MovableLocator.__name__}"
        return cast(Function, numba.njit(signature, cache=folder is not None, **_OPTIONS)(function))

    return compile_function
