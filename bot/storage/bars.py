"""What a forgotten person may not do a second time, kept without their id."""

import hmac
from datetime import date

from bot.model import calendar
from bot.model.tournament import Entry
from bot.storage.daily import DailyStore
from bot.storage.database import Database
from bot.storage.people import PERSON
from bot.storage.statements import insert, statement


class BarStore:
    """Each bar is a keyed hash of a person and a subject: a day's deal or a tournament."""

    def __init__(self, database: Database, daily: DailyStore) -> None:
        self._database = database
        self._daily = daily

    async def keep_for(self, user_id: int, now: float) -> None:
        """Before an erasure, bar the deals that they began and tournaments that removed them."""
        attempts = await self._daily.attempts(user_id, date.max, calendar.DAYS_OPEN_AT_ONCE)
        removals = await self._database.read(
            "SELECT id FROM entrants CROSS JOIN tournaments ON id = tournament_id"
            f" WHERE person = {PERSON} AND is_open AND entry = ?",
            *(user_id, Entry.REMOVED),
        )
        rows: list[dict[str, object]] = [
            {"hash": await self._hash(str(each.day), user_id), "until": until}
            for each in attempts
            if (until := calendar.over_everywhere(each.day)) > now
        ]
        for (id_,) in removals:
            rows.append({"hash": await self._hash(id_, user_id), "tournament_id": id_})
        if rows:
            await self._database.write(*(insert("bars", row, replace=True) for row in rows))

    async def is_barred(self, subject: str, user_id: int) -> bool:
        sql = "SELECT 1 FROM bars WHERE hash = ?"
        return bool(await self._database.read(sql, await self._hash(subject, user_id)))

    async def erase_expired(self, now: float) -> None:
        is_over = "(SELECT NOT is_open FROM tournaments WHERE id = tournament_id)"
        await self._database.write(
            statement(f"DELETE FROM bars WHERE until <= ? OR {is_over}", now)
        )

    async def _hash(self, subject: str, user_id: int) -> bytes:
        return hmac.digest(await self._daily.secret(), f"{subject} {user_id}".encode(), "sha256")
