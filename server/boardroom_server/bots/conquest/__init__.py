"""The computer's play at Conquest. `bot` is the way in; only `compiled` needs numba."""
