"""The daily deal's results."""

from datetime import date

from msgspec import Struct

from bot.infra import calendar
from bot.tables.model.policy import Policy
from bot.tables.model.table import Ending, Table

ORIGIN = "daily"
POLICY = Policy(is_listed=False, has_rematch=False, has_one_attempt=True)


class Attempt(Struct, frozen=True):
    """One person's one go at a day's deal."""

    day: date
    table_id: str
    total: int | None
    """None unless they played it to its end, in time."""
    streak: int
    """Of days in a row that have a total, up to this one."""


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
    """The longest."""


def has_score(table: Table) -> bool:
    """Whether it is a daily deal that its person played through before the deal became public."""
    return (
        table.origin == ORIGIN
        and table.ending is Ending.PLAYED_OUT
        and not any(player.mark for player in table.players)
        and table.active_at < calendar.over_everywhere(date.fromisoformat(table.origin_id))
    )
