"""The computer's play at Cubes. `levels` is the way in; only `compiled` needs numba."""
