"""Draws what a map file leaves out. It needs numpy, Pillow and shapely, so a running server never imports it."""
