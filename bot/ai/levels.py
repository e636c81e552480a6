"""The strengths of computer players."""

from enum import StrEnum


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
