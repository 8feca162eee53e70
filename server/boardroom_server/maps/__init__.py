"""Maps: reading their files, drawing what those leave out, and keeping them for the tables."""
