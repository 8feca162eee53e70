"""Master's engine. Importing a module of this package compiles it, or loads it from the cache."""
