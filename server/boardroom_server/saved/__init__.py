"""Saved games: their file, and the checks that one must pass."""
