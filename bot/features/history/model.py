"""The entries of a list of past games."""

from enum import StrEnum

from msgspec import Struct

from bot.tables.model.location import Location


class HistoryRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    DAY_NOT_OVER = "day-not-over"
    SEALED = "sealed"
    NO_MOVES = "no-moves"


class PastGame(Struct, frozen=True):
    """A line of the list of one person's finished games."""

    table_id: str
    finished_at: float
    place: int
    players: int
    points: int
    location: Location
