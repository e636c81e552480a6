"""Storage for attempts at the daily deal, and for the servers whose rankings list them."""

from collections.abc import Mapping
from datetime import date

import msgspec

from bot.features.daily.model import Attempt, DayPlace
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.model.table import Person
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import (
    PERSON,
    keep_nickname,
    keep_people,
    nickname_in,
    person_lookup,
    user_id_in,
)
from bot.tables.storage.store import Store

_OWN = f"day = ? AND person = {PERSON}"


def attempt_statement(user_id: int, day: date, table_id: str) -> Statement:
    """Build an attempt's insert. Commit it with the seating, which creates the person's row."""
    return insert("daily_attempts", {"day": str(day), "table_id": table_id}, person_lookup(user_id))


class DailyStore:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        store.eraser.add(
            Rows("daily_entries", "guild_id, day, person", goes_with_server=True),
            Rows("daily_attempts", "person, day"),
        )

    async def attempts(self, user_id: int, until: date, count: int) -> list[Attempt]:
        """Return up to `count` of the person's attempts on or before `until`, latest first."""
        rows = await self._database.read(
            "SELECT day, table_id, total, streak FROM daily_attempts"
            f" WHERE person = {PERSON} AND day <= ? ORDER BY day DESC LIMIT ?",
            *(user_id, str(until), count),
        )
        return [msgspec.convert(dict(row), Attempt) for row in rows]

    async def score(
        self, user_id: int, day: date, table_id: str, total: int, links: Mapping[date, date]
    ) -> None:
        """Store the total, and count the streak anew for each day of `links`, in order.

        `links` gives the earliest day from which a streak can carry over to each of them.
        """
        await self._database.write(
            statement(
                f"UPDATE daily_attempts SET total = ? WHERE {_OWN} AND table_id = ?",
                *(total, str(day), user_id, table_id),
            ),
            Statement(
                "UPDATE daily_attempts AS own SET streak = 1 + coalesce((SELECT streak FROM"
                " daily_attempts WHERE person = own.person AND day >= ? AND day < own.day"
                " AND total IS NOT NULL ORDER BY day DESC LIMIT 1), 0)"
                f" WHERE {_OWN} AND total IS NOT NULL",
                [(str(since), str(each), user_id) for each, since in links.items()],
            ),
        )

    async def finished_in(self, guild_id: int, user_id: int) -> int:
        [(count,)] = await self._database.read(
            "SELECT count(total) FROM daily_attempts CROSS JOIN daily_entries USING (person, day)"
            f" WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )
        return int(count)

    async def streak_since(self, user_id: int, since: date) -> int:
        rows = await self._database.read(
            f"SELECT streak FROM daily_attempts WHERE person = {PERSON} AND day >= ?"
            " AND total IS NOT NULL ORDER BY day DESC LIMIT 1",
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

    async def is_shared(self, guild_id: int, day: date, user_id: int) -> bool:
        sql = f"SELECT 1 FROM daily_entries WHERE guild_id = ? AND {_OWN} AND is_shared"
        return bool(await self._database.read(sql, guild_id, str(day), user_id))

    async def set_shared(self, guild_id: int, day: date, user_id: int, is_shared: bool) -> None:
        sql = f"UPDATE daily_entries SET is_shared = ? WHERE guild_id = ? AND {_OWN}"
        await self._database.write(statement(sql, is_shared, guild_id, str(day), user_id))

    async def places(self, guild_id: int, day: date) -> list[DayPlace]:
        rows = await self._database.read(
            f"SELECT {user_id_in('entry')} AS user_id, {nickname_in('entry')} AS name,"
            " total, streak, rank() OVER (ORDER BY total) AS place"
            " FROM daily_entries entry CROSS JOIN daily_attempts USING (person, day)"
            " WHERE guild_id = ? AND day = ? AND total IS NOT NULL ORDER BY total, streak DESC",
            *(guild_id, str(day)),
        )
        return [DayPlace(**row) for row in rows]
