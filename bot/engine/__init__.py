"""This package holds the rules of the game. It has no I/O, clock or global randomness."""
