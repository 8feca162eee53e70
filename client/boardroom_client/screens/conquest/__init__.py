"""The Conquest screen. K-numbers name the lines of docs/conquest.md."""
