"""What a window and the server that it starts on the same computer agree on."""

READY_PREFIX = "listening on "
# In the data folder while a server runs: the ws:// address that it listens on.
ADDRESS_FILE = "address"
# Put there by a window that closes: its server runs on for the guests until somebody deletes the file.
KEEP_FILE = "keep-running"
# In the data folder while a server with a password runs: what its owner's window gives in place of the password.
HOST_KEY_FILE = "host-key"
EXIT_FOLDER_IN_USE = 3
EXIT_PORT_IN_USE = 4
