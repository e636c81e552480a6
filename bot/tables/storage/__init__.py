"""The SQL for tables, their people and their results."""
