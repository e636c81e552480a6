"""Which computer suits a person, from their solo games so far. Pure functions."""

from collections.abc import Mapping

from bot.ai.levels import Level

STAND_IN_LEVEL = Level.NORMAL
WINS_TO_MOVE_UP = 3
NEXT = {Level.EASY: Level.NORMAL, Level.NORMAL: Level.HARD}

SoloWins = Mapping[Level, int]
"""This maps each level that a person has played against to their number of wins."""


def usual(wins: SoloWins) -> Level:
    is_new = wins.keys() <= {Level.EASY} and wins.get(Level.EASY, 0) < WINS_TO_MOVE_UP
    return Level.EASY if is_new else Level.NORMAL


def is_outgrown(level: Level, earlier: SoloWins) -> bool:
    """Return whether one more win outgrows this level, which happens only once."""
    is_new_ahead = level in NEXT and NEXT[level] not in earlier
    return is_new_ahead and earlier.get(level, 0) + 1 == WINS_TO_MOVE_UP
