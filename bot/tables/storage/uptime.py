"""Stores the bot's outages, and the last moment at which it was serving."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import asdict

from bot.infra.storage.database import Database
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.model.outage import Outage

OUTAGES_KEPT_FOR = 90 * 24 * 3600
"""Outages are kept for longer than the longest league lasts."""
TIME_TO_MOVE = 3600
"""A backup that is put to use within this many seconds has only moved to another machine."""
ON_RESTORE = "UPDATE uptime SET backed_up_at = coalesce(backed_up_at, served_until)"
"""This dates a backup of an older schema, which has no date of its own."""


class UptimeStore(Queries):
    """Reads and writes `uptime` and `outages`, and since when the bot is absent from a server."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._last_saved = 0
        self._absences: Mapping[int, float] = {}

    async def load(self, now: float) -> tuple[list[Outage], Mapping[int, float], float]:
        """Return the outages in order, the absences, and the last moment when the bot served."""
        read = self._database.read
        await self._commit("DELETE FROM outages WHERE ended < ?", now - OUTAGES_KEPT_FOR)
        await self._note_restore(now)
        rows = await read("SELECT * FROM outages ORDER BY number")
        outages = [msgspec.convert(dict(row), Outage, strict=False) for row in rows]
        self._last_saved = outages[-1].number if outages else 0
        rows = await read("SELECT id, absent_since FROM guilds WHERE absent_since IS NOT NULL")
        self._absences = dict(map(tuple, rows))
        served = await read("SELECT served_until FROM uptime")
        return outages, self._absences, served[0][0] if served else now

    async def save(
        self, outages: Sequence[Outage], absences: Mapping[int, float], served_until: float
    ) -> None:
        new, absences = [e for e in outages if e.number > self._last_saved], dict(absences)
        changed = {guild_id for guild_id, _ in absences.items() ^ self._absences.items()}
        await self._database.write(
            _served(served_until),
            *(insert("outages", asdict(each), replace=True) for each in new),
            Statement(
                "UPDATE guilds SET absent_since = ? WHERE id = ?",
                [(absences.get(guild_id), guild_id) for guild_id in changed],
            ),
        )
        self._last_saved, self._absences = new[-1].number if new else self._last_saved, absences

    async def _note_restore(self, now: float) -> None:
        """If the file is a backup, store the time since it last served as a long outage."""
        sql = "SELECT served_until, backed_up_at FROM uptime WHERE backed_up_at IS NOT NULL"
        for served_until, made_at in await self._database.read(sql):
            # The machine that made the backup may have had its clock wrong.
            made_at = made_at if served_until <= made_at <= now else served_until
            last = await self._number("SELECT coalesce(max(number), 0) FROM outages")
            number, voids = max(last + 1, round(1000 * now)), now - made_at > TIME_TO_MOVE
            outage = Outage(number, served_until, now, is_long=True, voids_deals=voids)
            await self._database.write(
                _served(now),
                insert("outages", asdict(outage)),
                # The pings that the backup knows of may be gone, so everyone on turn gets another.
                statement("UPDATE boards SET ping_move = -1, ping_clock = -1"),
            )


def _served(until: float) -> Statement:
    """Replace the one row of `uptime`, which also clears the date that marks a backup."""
    return insert("uptime", {"id": 1, "served_until": until}, replace=True)
