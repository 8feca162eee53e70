"""What a window and the server that it starts on the same computer agree on."""

READY_PREFIX = "listening on "
# In the data folder while a server runs: the ws:// address that it listens on.
ADDRESS_FILE = "address"
# Put there by a window that closes: its server runs on for the guests until somebody deletes the file.
KEEP_FILE = "keep-running"
EXIT_FOLDER_IN_USE = 3
EXIT_PORT_IN_USE = 4
