"""A server's results as a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from bot.features.stats.model import ExportedResult
from bot.features.tournaments import exports as tournaments
from bot.infra import calendar
from bot.infra.text.names import plain_name
from bot.tables.model.table import Ending, Penalty, Presence

MOST_ROWS = 40_000
"""This many rows stay well within Discord's upload limit of 10 MB."""
GOINGS = {Presence.AWAY: "timed-out", Presence.UNSEATED: "unseated"}
COLUMNS = (
    *("finished", "game", "user_id", "name", "place", "players", "points", "rating"),
    *("rating_change", "kind", "tournament", "ending", "place_reason", "time_zone"),
)


class Spreadsheet:
    """A CSV file that grows."""

    def __init__(self, zone: str) -> None:
        self.rows = 0
        self._zone = zone
        self._file = io.StringIO()
        self._writer = csv.writer(self._file, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(COLUMNS)

    def add(self, results: Sequence[ExportedResult]) -> None:
        self._writer.writerows(_cells(each, self._zone) for each in results)
        self.rows += len(results)

    def encoded(self) -> bytes:
        """Return the file with a byte-order mark, without which Excel garbles Japanese."""
        return self._file.getvalue().encode("utf-8-sig")


def _cells(result: ExportedResult, zone: str) -> Sequence[object]:
    """Build a row that spreadsheets read correctly: times have no offset, and ids are text."""
    when = f"{calendar.local(result.finished_at, zone):%Y-%m-%d %H:%M:%S}"
    kind = "solo" if result.people == 1 else "rated" if result.is_rated else "casual"
    kind = result.origin if result.deals else kind
    is_tournament = "yes" if result.origin == tournaments.model.ORIGIN else "no"
    person = (f"'{result.user_id}", _inert(result.name)) if result.user_id else (None, None)
    return (
        *(when, f"'{result.deals or result.table_id}", *person),
        *(result.place, result.players, result.points, result.rating, result.rating_change),
        *(kind, is_tournament, result.ending, _place_reason(result), zone),
    )


def _place_reason(result: ExportedResult) -> str | None:
    """Return the reason, if any, why the place does not simply follow from the points."""
    if result.penalty is Penalty.GONE:
        return GOINGS.get(result.presence or Presence.LEFT, "left")
    if result.penalty:
        return result.penalty
    return "won-by-forfeit" if result.ending is Ending.FORFEIT and result.place == 1 else None


def _inert(name: str) -> str:
    """Keep a name from being read as a formula, even where lines are split at semicolons."""
    name = plain_name(name).replace(";", ",")
    return name if name[:1].isalpha() else f"'{name}"
