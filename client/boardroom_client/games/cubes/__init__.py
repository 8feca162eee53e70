"""Cubes in the window. C-numbers name the lines of docs/cubes.md."""
