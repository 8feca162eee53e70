"""Tables: seats, the journal of each, its viewers and its bots. They know no particular game."""
