"""How a game's numba code is compiled and cached. Only `jit` needs numba."""
