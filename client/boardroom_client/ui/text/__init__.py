"""Shaping and drawing text in any script."""
