"""What follows the last move."""
