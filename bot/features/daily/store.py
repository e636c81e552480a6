"""Storage for streaks, and for the servers whose rankings list an attempt at the daily deal."""

from collections.abc import Mapping
from datetime import date

import msgspec

from bot.features.daily.model import ORIGIN, DailyAttempt, DayPlace
from bot.infra.storage.statements import Statement, insert
from bot.tables.model.table import Person
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import (
    PERSON,
    id_and_name_in,
    keep_nickname,
    keep_people,
    person_lookup,
)
from bot.tables.storage.store import FeatureStore

_OWN = f"day = ? AND person = {PERSON}"
_ATTEMPTS = (
    "(SELECT person, deals AS day, table_id, total FROM attempts"
    f" WHERE origin = '{ORIGIN}') AS attempt"
)


class DailyStore(FeatureStore):
    """Reads and writes the `daily_` tables."""

    ROWS = (
        Rows("daily_entries", "guild_id, day, person", goes_with_server=True),
        Rows("daily_streaks", "person, day"),
    )

    async def attempts(self, user_id: int, until: date, count: int) -> list[DailyAttempt]:
        """Return up to `count` of the person's attempts on or before `until`, latest first."""
        rows = await self._database.read(
            f"SELECT day, table_id, total, coalesce(streak, 0) AS streak FROM {_ATTEMPTS}"
            " LEFT JOIN daily_streaks USING (person, day)"
            f" WHERE person = {PERSON} AND day <= ? ORDER BY day DESC LIMIT ?",
            *(user_id, str(until), count),
        )
        return [msgspec.convert(dict(row), DailyAttempt) for row in rows]

    async def count_streaks(self, user_id: int, links: Mapping[date, date]) -> None:
        """Count the streak anew for each day of `links` that has a total, in order.

        `links` gives the earliest day from which a streak can carry over to each of them.
        """
        await self._database.write(
            Statement(
                "REPLACE INTO daily_streaks (person, day, streak) SELECT person, day,"
                " 1 + coalesce((SELECT streak FROM daily_streaks WHERE person = attempt.person"
                " AND day >= ? AND day < attempt.day ORDER BY day DESC LIMIT 1), 0)"
                f" FROM {_ATTEMPTS} WHERE {_OWN} AND total IS NOT NULL",
                [(str(since), str(each), user_id) for each, since in links.items()],
            ),
        )

    async def finished_in(self, guild_id: int, user_id: int) -> int:
        return await self._number(
            "SELECT count(*) FROM daily_streaks CROSS JOIN daily_entries USING (person, day)"
            f" WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )

    async def streak_since(self, user_id: int, since: date) -> int:
        rows = await self._database.read(
            f"SELECT streak FROM daily_streaks WHERE person = {PERSON} AND day >= ?"
            " ORDER BY day DESC LIMIT 1",
            *(user_id, str(since)),
        )
        return int(rows[0][0]) if rows else 0

    async def enter(self, guild_id: int, day: date, person: Person) -> None:
        values = {"guild_id": guild_id, "day": str(day)}
        await self._database.write(
            guild_statement(guild_id),
            keep_people(person.id),
            keep_nickname(guild_id, person.id, person.name),
            insert("daily_entries", values, person_lookup(person.id), on_conflict="DO NOTHING"),
        )

    async def places(self, guild_id: int, day: date) -> list[DayPlace]:
        rows = await self._database.read(
            f"SELECT {id_and_name_in('entry')},"
            " total, streak, rank() OVER (ORDER BY total) AS place"
            " FROM daily_entries entry CROSS JOIN daily_streaks USING (person, day)"
            f" CROSS JOIN {_ATTEMPTS} USING (person, day)"
            " WHERE guild_id = ? AND day = ? ORDER BY total, streak DESC",
            *(guild_id, str(day)),
        )
        return [DayPlace(**row) for row in rows]
