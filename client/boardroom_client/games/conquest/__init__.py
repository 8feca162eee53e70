"""Conquest in the window. K-numbers name the lines of docs/conquest.md."""
