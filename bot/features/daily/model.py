"""The daily deal's results."""

from datetime import date

from msgspec import Struct

from bot.infra import calendar
from bot.tables.model.policy import Policy
from bot.tables.model.table import Ending, Table

ORIGIN = "daily"
POLICY = Policy(is_listed=False, has_rematch=False, has_one_attempt=True)


class Attempt(Struct, frozen=True):
    day: date
    table_id: str
    total: int | None
    """The total is None unless the person played the deal to its end in time."""
    streak: int
    """The streak counts the consecutive days with a total, up to this one."""


class DayPlace(Struct, frozen=True):
    user_id: int
    name: str
    total: int
    streak: int
    place: int


class DayRanking(Struct, frozen=True):
    day: date
    par: int
    places: list[DayPlace]
    streaks: list[DayPlace]
    """These are the places of the people with the longest streaks."""


def has_score(table: Table) -> bool:
    """Tell whether the table is a daily deal that was played through before it became public."""
    return (
        table.origin == ORIGIN
        and table.ending is Ending.PLAYED_OUT
        and not any(player.penalty for player in table.players)
        and table.active_at < calendar.over_everywhere(date.fromisoformat(table.origin_id))
    )
