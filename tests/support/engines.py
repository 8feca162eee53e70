from concurrent.futures import ThreadPoolExecutor

from boardroom_server.bots.conquest.engine import ENGINE as CONQUEST_ENGINE
from boardroom_server.bots.cubes.engine import ENGINE as CUBES_ENGINE
from boardroom_server.bots.engines.compiler import fill_cache


def fill_caches():
    with ThreadPoolExecutor() as pool:
        list(pool.map(fill_cache, (CONQUEST_ENGINE, CUBES_ENGINE)))


if __name__ == "__main__":
    fill_caches()
