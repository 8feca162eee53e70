"""Makes the built-in maps other than the world from their plans, on the coasts of Natural Earth."""
