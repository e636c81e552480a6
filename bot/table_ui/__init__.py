"""What a table looks like on Discord."""
