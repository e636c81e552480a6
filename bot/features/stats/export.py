"""Reads results for a spreadsheet a page at a time, so that other requests go in between."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.deals.model import SEAT, AttemptOutcome, places_of
from bot.deals.store import OF_A_SET, entry_location
from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.features.stats.model import ExportedResult
from bot.features.stats.months import Span
from bot.features.stats.spreadsheet import MOST_ROWS, Spreadsheet
from bot.infra.storage.errors import UnreadableTableError
from bot.tables.model.location import Location
from bot.tables.model.results import final_places
from bot.tables.model.table import Table
from bot.tables.refusals import RefusedError
from bot.tables.rules import play
from bot.tables.service import Tables
from bot.tables.storage.chats import LOCATION, location_in
from bot.tables.storage.people import SEAT_NAME, id_and_name_in, user_id_in
from bot.tables.storage.store import FeatureStore, Store

ROWS_PER_PAGE = 100
Key = tuple[float, str]
"""Results are read in the order of their time and their table's id, latest first."""

_PEOPLE_AT = "SELECT count(*) FROM seats other WHERE other.table_id = id AND level IS NULL"
_BETWEEN = (
    "{0}.guild_id = ?1 AND finished_at IS NOT NULL"
    " AND (finished_at, {0}.table_id) >= (?2, ?3) AND (finished_at, {0}.table_id) < (?4, ?5)"
)
_PAGES_END = (
    f"SELECT finished_at, table_id FROM results WHERE {_BETWEEN.format('results')} UNION ALL"
    f" SELECT finished_at, table_id FROM entries WHERE {_BETWEEN.format('entries')}"
    f" ORDER BY 1 DESC, 2 DESC LIMIT 1 OFFSET {ROWS_PER_PAGE}"
)
_AT_TABLES = (
    f"SELECT finished_at, table_id, {user_id_in('results')} AS user_id, {SEAT_NAME} AS name,"
    " place, players, points, rating, origin, ending, penalty, rating_change, presence,"
    f" terms = 'rated' OR rating IS NOT NULL AS is_rated, ({_PEOPLE_AT}) AS people,"
    f" ({_PEOPLE_AT} AND other.person IS NULL) > 0 AS has_forgotten, {LOCATION}"
    " FROM results CROSS JOIN seats USING (table_id, seat) CROSS JOIN tables ON id = table_id"
    f" WHERE {_BETWEEN.format('results')}"
)
_APART = (
    f"SELECT finished_at, entries.table_id, {id_and_name_in('entries')}, total AS points,"
    " given_away,"
    " entries.origin, deals, entries.channel_id, ending, penalty, presence FROM entries"
    " LEFT JOIN tables ON id = entries.table_id"
    f" LEFT JOIN seats ON (seats.table_id, seat) = (entries.table_id, {SEAT})"
    f" WHERE {_BETWEEN.format('entries')} AND opens_at <= ?6"
)


class Export(NamedTuple):
    """A file of results."""

    data: bytes
    is_whole: bool
    hidden_games: int
    """This many games were left out, because whoever asked cannot see where they were played."""


class Exporter(FeatureStore):
    """Makes one export at a time, so that many take no more of the bot than one."""

    def __init__(self, tables: Tables, store: Store, now: Callable[[], float]) -> None:
        super().__init__(store)
        self._tables = tables
        self._now = now
        self._lock = asyncio.Lock()

    async def export(
        self,
        guild_id: int,
        spans: Sequence[Span],
        zone: str,
        user_id: int,
        can_see: Callable[[Location], Awaitable[bool]],
    ) -> Export:
        sheet, hidden = Spreadsheet(zone), set()
        visible: dict[Location | None, bool] = {None: True}
        async with self._lock:
            async for game in self._games(guild_id, spans):
                if (location := game[0].location) and location not in visible:
                    visible[location] = await can_see(location)
                if not (visible[location] or any(each.user_id == user_id for each in game)):
                    hidden.add(game[0].deals or game[0].table_id)
                elif sheet.rows + len(game) > MOST_ROWS:
                    return Export(sheet.encoded(), False, len(hidden))
                else:
                    sheet.add([*game, *await self._forgotten(game[0])])
        return Export(sheet.encoded(), True, len(hidden))

    async def _games(
        self, guild_id: int, spans: Sequence[Span]
    ) -> AsyncIterator[list[ExportedResult]]:
        """Yield the results of each table, latest first."""
        fields: dict[tuple[str, str], _Field] = {}
        for since, until in reversed(spans):
            first, end = (since, ""), (until, "")
            while end != first:
                found = await self._database.read(_PAGES_END, guild_id, *first, *end)
                start = (found[0][0], found[0][1]) if found else first
                page = await self._page(guild_id, start, end, fields)
                page.sort(key=lambda each: (each.finished_at, each.table_id), reverse=True)
                for _, game in groupby(page, lambda each: each.table_id):
                    yield list(game)
                end = start

    async def _page(
        self, guild_id: int, start: Key, end: Key, fields: dict[tuple[str, str], "_Field"]
    ) -> list[ExportedResult]:
        read = self._database.read
        rows = [_at_a_table(row) for row in await read(_AT_TABLES, guild_id, *start, *end)]
        for row in await read(_APART, guild_id, *start, *end, self._now()):
            if (deals := (row["origin"], row["deals"])) not in fields:
                sql = f"SELECT total, given_away FROM entries WHERE {OF_A_SET}"
                totals = [AttemptOutcome(*each) for each in await read(sql, guild_id, *deals)]
                fields[deals] = _Field(
                    len(totals), dict(zip(totals, places_of(totals), strict=True))
                )
            rows.append(_apart(row, guild_id, fields[deals]))
        return rows

    async def _forgotten(self, known: ExportedResult) -> list[ExportedResult]:
        """Return a nameless line for each forgotten person, worked out from their game's record."""
        if known.has_forgotten:
            with suppress(UnreadableTableError, RefusedError):
                state = await self._tables.get(known.table_id)
                return list(_nameless(known, state.table, play.game_of(state).results))
        return []


class _Field(NamedTuple):
    """How many attempts a set has in a server, and the place of each outcome there."""

    size: int
    places: dict[AttemptOutcome, int]


def _at_a_table(row: Any) -> ExportedResult:
    return msgspec.convert({**row, "location": location_in(row)}, ExportedResult, strict=False)


def _apart(row: Any, guild_id: int, field: _Field) -> ExportedResult:
    rest = {
        **{
            "place": field.places[AttemptOutcome(row["points"], row["given_away"])],
            "players": field.size,
            "people": field.size,
        },
        **{"rating": None, "rating_change": None, "is_rated": False},
        "location": entry_location(guild_id, row["channel_id"]),
    }
    return msgspec.convert({**row, **rest}, ExportedResult, strict=False)


def _nameless(
    known: ExportedResult, table: Table, rounds: Sequence[RoundResult]
) -> Iterator[ExportedResult]:
    places, totals = final_places(table, rounds), scoring.totals(rounds, len(table.players))
    blank = replace(known, user_id=None, name="", rating=None, rating_change=None)
    for seat, each in enumerate(table.players):
        if each.is_person and each.user_id is None:
            yield replace(
                blank,
                place=places[seat],
                points=totals[seat],
                penalty=each.penalty,
                presence=each.presence,
            )
