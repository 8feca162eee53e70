from concurrent.futures import ThreadPoolExecutor

from boardroom_server.bots.conquest.engine import ENGINE as CONQUEST_ENGINE
from boardroom_server.bots.cubes.engine import ENGINE as CUBES_ENGINE
from boardroom_server.bots.engines.compiler import fill_cache


def fill_caches():
    with ThreadPoolExecutor() as pool:
        list(pool.map(fill_cache, (CONQUEST_ENGINE, CUBES_ENGINE)))


def from_python(function, engine=CONQUEST_ENGINE):
    """A way into an inner function of an engine. It compiles at its first call, into the engine's cache."""
    from boardroom_server.bots.engines.jit import compiled_for  # It loads numba.

    return compiled_for(engine, None)(function.py_func)


if __name__ == "__main__":
    fill_caches()
