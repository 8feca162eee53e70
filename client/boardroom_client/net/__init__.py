"""Reaching servers: dialling, a connection that mends itself, and finding those nearby."""
