"""The life of a table, from its lobby to its result. Nothing here knows Discord or a feature."""
