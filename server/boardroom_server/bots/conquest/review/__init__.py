"""The review of a finished game. Only engine_access.py touches Master's engine, and loads numba."""
