"""Puzzles for any game that has them: the lists, the verdicts, progress, and wins missed in own games."""
