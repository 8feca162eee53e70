"""A table as values: its state, journal entries, seating, listing and snapshots."""
