"""A port for a program that is stopped and started again."""

import socket
from contextlib import contextmanager


@contextmanager
def reserved_port():
    """On Linux, a socket that is bound but not listening keeps others from being given the port meanwhile."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
