"""The rules of Cubes. C-numbers name the lines of docs/cubes.md."""
