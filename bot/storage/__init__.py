"""SQLite storage. All of the project's SQL is in this package."""
