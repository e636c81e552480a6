"""Trying out all that the bot needs from Discord."""
