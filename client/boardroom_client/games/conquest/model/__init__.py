"""What the Conquest screen knows and the player has chosen, without pygame."""
