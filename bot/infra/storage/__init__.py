"""The SQLite file: connections, migrations and backups."""
