"""The bots, and the worker processes that they think in."""
