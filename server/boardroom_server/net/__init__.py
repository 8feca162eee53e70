"""Websocket connections, who is behind each, and their limits."""
