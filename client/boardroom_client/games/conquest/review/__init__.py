"""Master's review of a finished game, within its replay."""
