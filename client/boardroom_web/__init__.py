"""The page for browsers: static files, which the server hands out."""
