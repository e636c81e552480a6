"""Forgetting a person who asks for it."""
