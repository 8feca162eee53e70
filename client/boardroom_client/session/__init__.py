"""Being at a table or in a lobby, and asking a server for lists."""
