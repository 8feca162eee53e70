"""The puzzles of Cubes: proving wins, judging tries and finding missed wins. None of it needs the compiled engine."""
