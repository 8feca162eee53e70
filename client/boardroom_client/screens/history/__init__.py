"""Finished games, saved games, replays and ratings."""
