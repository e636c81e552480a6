"""The daily deal's results."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import inf

from msgspec import Struct

from bot.deals.model import DealSet
from bot.deals.series import Line
from bot.infra import calendar

ORIGIN = "daily"
CROWNING = "week"
"""This job stores a week's champions. Its key is the server's id and the week's Monday."""
DAYS_COUNTED = 5


def deals_of(day: date) -> DealSet:
    return DealSet(ORIGIN, str(day), calendar.over_everywhere(day))


def closing_time(day: date, zone: str, earlier_zones: Sequence[tuple[float, str]] = ()) -> float:
    """Return when a day's ranking closes, which is no later than the morning post that tells it.

    A day that closed under one of a server's earlier zones stays closed.
    """
    since = 0.0
    for until, each in (*earlier_zones, (inf, zone)):
        morning = calendar.moment(day + calendar.A_DAY, calendar.MORNING, each)
        if (closes_at := max(since, min(morning, calendar.over_everywhere(day)))) <= until:
            break
        since = until
    return closes_at


class DailyAttempt(Struct, frozen=True):
    """One person's only attempt at a day's deal."""

    day: date
    table_id: str
    total: int | None
    """The total is None unless the person played the deal to its end in time."""
    streak: int
    """The streak counts the consecutive days with a total, up to this one."""
    given_away: float | None = None


class DayPlace(Struct, frozen=True):
    """A line of a day's ranking in one server."""

    user_id: int | None
    name: str
    total: int
    given_away: float | None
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


class Week(Struct, frozen=True):
    """A week's table in one server. Its lines know people by their numbers in the database."""

    monday: date
    lines: Sequence[Line]
    shown: Sequence[Line]
    """These are the lines of one page, and the reader's."""
    names: Mapping[int, str]
    own: Line | None
    is_final: bool
    sharpest: Mapping[int, float] = {}
    """This has the mean given away in five days, of those for whom it is lowest."""


class Morning(Struct, frozen=True):
    """What a morning's post tells."""

    yesterday: DayRanking
    crowned: Week | None
    """This week has ended since the last post."""
    running: Week | None
