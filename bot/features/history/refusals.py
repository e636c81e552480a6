"""The catalogue words each of these as `refusal-<code>`."""

from enum import StrEnum


class HistoryRefusal(StrEnum):
    """Why a request was turned down."""

    DAY_NOT_OVER = "day-not-over"
    NO_MOVES = "no-moves"
