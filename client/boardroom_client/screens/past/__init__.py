"""The screens for games that have been played: history, ratings, replays and saved games."""
