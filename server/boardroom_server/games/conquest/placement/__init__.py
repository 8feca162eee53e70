"""Where the server puts armies when it places for a seat. The bots build on it too."""
