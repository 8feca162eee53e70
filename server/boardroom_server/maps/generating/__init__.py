"""Makes a new map from a seed."""
