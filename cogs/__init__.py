"""Slash commands, clicks and gateway events, one subject a file."""
