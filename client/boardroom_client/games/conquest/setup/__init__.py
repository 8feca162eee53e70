"""Conquest's part of the set-up screen."""
