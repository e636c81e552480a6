"""Sending, pacing and routing. Nothing here knows the rules of the game."""
