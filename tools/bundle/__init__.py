"""Builds the downloads, each with its own interpreter and launcher."""
