"""Challenges: the same deals for two people or a whole channel, played within a few days."""
