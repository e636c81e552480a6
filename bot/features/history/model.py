"""The entries of a list of past games."""

from msgspec import Struct

from bot.tables.model.location import Location


class PastGame(Struct, frozen=True):
    """A line of the list of one person's finished games."""

    table_id: str
    finished_at: float
    place: int
    players: int
    points: int
    location: Location
