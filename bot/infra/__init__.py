"""Plumbing that knows nothing of tables or Discord: settings, the database, jobs and catalogues."""
