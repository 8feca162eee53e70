"""The home screen, a server's lobby, and the way from there to a table."""
