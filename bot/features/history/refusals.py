"""This feature's refusal codes. The text of each is `refusal-<code>` in the catalogue."""

from enum import StrEnum


class HistoryRefusal(StrEnum):
    """Why a request was turned down."""

    DAY_NOT_OVER = "day-not-over"
    SEALED = "sealed"
    NO_MOVES = "no-moves"
