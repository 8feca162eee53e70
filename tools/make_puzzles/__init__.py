"""Makes the puzzles of Cubes that ship."""
