"""Pure functions that take a table and return the next one, or raise to refuse."""
