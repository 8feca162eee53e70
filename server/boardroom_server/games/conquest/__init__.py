"""The rules of Conquest. K-numbers name the lines of docs/conquest.md."""
