"""Database queries for finished games."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.tables.model.location import Location
from bot.tables.storage.chats import (
    LOCATION,
    location_in,
)
from bot.tables.storage.people import PERSON
from bot.tables.storage.store import FeatureStore


class PastGame(Struct, frozen=True):
    """A line of the list of one person's finished games."""

    table_id: str
    finished_at: float
    place: int
    players: int
    points: int
    location: Location


class HistoryStore(FeatureStore):
    """Reads the tables and results that the core has stored."""

    async def recent_games(self, guild_id: int, user_id: int, count: int) -> list[PastGame]:
        rows = await self._database.read(
            f"SELECT table_id, finished_at, place, players, points, {LOCATION}"
            " FROM results CROSS JOIN tables ON id = table_id"
            f" WHERE person = {PERSON} AND results.guild_id = ? ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, count),
        )
        return [msgspec.convert({**row, "location": location_in(row)}, PastGame) for row in rows]

    async def with_seat_of(self, user_id: int, table_ids: Sequence[str]) -> set[str]:
        marks = ", ".join("?" * len(table_ids))
        sql = f"SELECT table_id FROM seats WHERE +person = {PERSON} AND table_id IN ({marks})"
        return {table_id for (table_id,) in await self._database.read(sql, user_id, *table_ids)}

    async def closed_at(self, table_id: str) -> float:
        [closed_at] = await self._column("SELECT closed_at FROM tables WHERE id = ?", table_id)
        return float(closed_at)
