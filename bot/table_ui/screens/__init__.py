"""Functions that build the messages of a table."""
