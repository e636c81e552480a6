"""Reading a move that a player has typed."""
