"""Hands each request to whoever answers it, keeps the cache of loaded tables, and does the housekeeping."""
