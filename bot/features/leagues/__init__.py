"""Leagues, in which everyone plays each game's deals in private, in their own time."""
