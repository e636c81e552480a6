"""Plumbing that imports nothing of tables or Discord: settings, the database, jobs and catalogues.

The schema is here too, so migrations, backups and the file's checks name the game's SQL tables.
"""
