"""Plain data that the layers above share: options, tables and results."""
