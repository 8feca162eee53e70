"""From a game's outcome to the players' ratings."""
