"""Leagues in your own time: tournaments in which everyone plays each game's deals privately."""
