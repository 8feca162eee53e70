"""The Cubes screen. C-numbers name the lines of docs/cubes.md."""
