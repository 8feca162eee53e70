"""What this computer remembers of its player: settings, keys and the Resume list."""
