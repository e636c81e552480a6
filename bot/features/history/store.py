"""Database queries for finished games."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.deals.store import entry_location, order_in
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.storage.chats import (
    LOCATION,
    location_in,
)
from bot.tables.storage.people import PERSON, nickname_in
from bot.tables.storage.store import FeatureStore

_SAME_SET = (
    "SELECT count(*) FROM entries"
    " WHERE (guild_id, origin, deals) = (own.guild_id, own.origin, own.deals)"
)
_IS_AHEAD = f"total <= coalesce(own.total, 1e9) AND {order_in('entries')} < {order_in('own')}"
_RIVALS = f"{_SAME_SET} AND (own.guild_id != {NO_GUILD} OR own.channel_id IS NOT NULL)"
"""Those who play the daily deal outside any server are not ranked against each other."""


class PastGame(Struct, frozen=True):
    """A line of the list of one person's finished games."""

    table_id: str
    finished_at: float
    place: int
    players: int
    points: int | None
    """An attempt that was given up has no points."""
    origin: str
    location: Location | None
    """With None, the whole server may see the game."""


class ListedAttempt(Struct, frozen=True):
    """How one server lists an attempt."""

    guild_id: int
    channel_id: int | None
    opens_at: float | None
    name: str
    has_reader: bool
    """The person who asks has an attempt among the same entries."""


class HistoryStore(FeatureStore):
    """Reads the tables, results and entries that others have stored."""

    async def recent_games(
        self, guild_id: int, user_id: int, count: int, now: float
    ) -> list[PastGame]:
        """List the person's latest games at tables, and their attempts whose cards may be seen."""
        at_tables = await self._database.read(
            f"SELECT table_id, finished_at, place, players, points, origin, {LOCATION}"
            " FROM results CROSS JOIN tables ON id = table_id"
            f" WHERE person = {PERSON} AND results.guild_id = ? ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, count),
        )
        apart = await self._database.read(
            "SELECT table_id, finished_at, total AS points, origin, channel_id,"
            f" 1 + ({_RIVALS} AND {_IS_AHEAD}) AS place,"
            f" ({_RIVALS}) AS players"
            f" FROM entries own WHERE person = {PERSON} AND guild_id = ? AND opens_at <= ?"
            " AND finished_at IS NOT NULL AND EXISTS (SELECT 1 FROM tables WHERE id = table_id)"
            " ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, now, count),
        )
        rows = [
            *({**row, "location": location_in(row)} for row in at_tables),
            *({**row, "location": entry_location(guild_id, row["channel_id"])} for row in apart),
        ]
        games = (msgspec.convert(row, PastGame) for row in rows)
        return sorted(games, key=lambda each: -each.finished_at)[:count]

    async def entries_of(self, table_id: str, reader_id: int) -> list[ListedAttempt]:
        rows = await self._database.read(
            f"SELECT guild_id, channel_id, opens_at, {nickname_in('own')} AS name,"
            f" ({_SAME_SET} AND person = {PERSON}) > 0 AS has_reader"
            " FROM entries own WHERE table_id = ?",
            *(reader_id, table_id),
        )
        return [msgspec.convert(dict(row), ListedAttempt, strict=False) for row in rows]

    async def with_seat_of(self, user_id: int, table_ids: Sequence[str]) -> set[str]:
        marks = ", ".join("?" * len(table_ids))
        sql = f"SELECT table_id FROM seats WHERE +person = {PERSON} AND table_id IN ({marks})"
        return {table_id for (table_id,) in await self._database.read(sql, user_id, *table_ids)}

    async def closed_at(self, table_id: str) -> float:
        [closed_at] = await self._column("SELECT closed_at FROM tables WHERE id = ?", table_id)
        return float(closed_at)
