"""Stores the bot's outages, and the last moment at which it was serving."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from bot.infra.storage.database import Database
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import insert
from bot.tables.model.hold import LONG_HOLD, Outage

OUTAGES_KEPT_FOR = 60 * 24 * 3600
ON_RESTORE = f"UPDATE uptime SET served_until = served_until - {LONG_HOLD}"
"""A restore counts as a long outage, since people no longer know the positions in a backup."""


class UptimeStore(Queries):
    """Reads and writes `uptime` and `outages`."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._last_saved = 0

    async def load(self, now: float) -> tuple[list[Outage], float]:
        """Return the outages in order, and the last moment at which the bot served."""
        await self._commit("DELETE FROM outages WHERE ended < ?", now - OUTAGES_KEPT_FOR)
        rows = await self._database.read("SELECT * FROM outages ORDER BY number")
        served = await self._database.read("SELECT served_until FROM uptime")
        outages = [msgspec.convert(dict(row), Outage, strict=False) for row in rows]
        self._last_saved = outages[-1].number if outages else 0
        return outages, served[0][0] if served else now

    async def save(self, served_until: float, outages: Sequence[Outage]) -> None:
        new = [each for each in outages if each.number > self._last_saved]
        await self._database.write(
            insert("uptime", {"id": 1, "served_until": served_until}, replace=True),
            *(insert("outages", asdict(each), replace=True) for each in new),
        )
        self._last_saved = new[-1].number if new else self._last_saved
