"""The window's own server, and how guests reach it."""
