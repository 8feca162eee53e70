"""Each game's screens. `catalogue` lists them."""
