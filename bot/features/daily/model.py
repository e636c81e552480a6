"""The daily deal's results."""

from datetime import date

from msgspec import Struct

from bot.deals.model import DealSet
from bot.infra import calendar

ORIGIN = "daily"


def deals_of(day: date) -> DealSet:
    return DealSet(ORIGIN, str(day), calendar.over_everywhere(day))


class DailyAttempt(Struct, frozen=True):
    """One person's only attempt at a day's deal."""

    day: date
    table_id: str
    total: int | None
    """The total is None unless the person played the deal to its end in time."""
    streak: int
    """The streak counts the consecutive days with a total, up to this one."""


class DayPlace(Struct, frozen=True):
    """A line of a day's ranking in one server."""

    user_id: int
    name: str
    total: int
    streak: int
    place: int


class DayRanking(Struct, frozen=True):
    """A day's results in one server."""

    day: date
    par: int
    places: list[DayPlace]
    streaks: list[DayPlace]
    """These are the places of the people with the longest streaks."""
    is_void: bool = False
