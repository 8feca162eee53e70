"""How links and saved games get from the desktop to the window. It imports no pygame."""

SCHEMES = ("boardroom", "boardrooms")
