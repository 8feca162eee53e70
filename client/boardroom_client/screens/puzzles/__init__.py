"""What the puzzles of every game have in the window: their list, and the verdict with its buttons."""
