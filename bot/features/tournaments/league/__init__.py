"""Leagues in your own time: tournaments in which everyone plays each game's deals privately.

Sign-up, standings and management are a tournament's own. Only the running games differ.
"""
