"""Plain data that describes a table."""
