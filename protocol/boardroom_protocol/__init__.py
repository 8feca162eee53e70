"""What server and client agree on. The messages are public (docs/protocol.md); these modules are private."""

PROTOCOL_VERSION = 1
DEFAULT_PORT = 7474
