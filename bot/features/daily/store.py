"""Storage for streaks, for each server's days and weeks, and for its champions."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from datetime import date
from typing import NamedTuple

import msgspec

from bot.deals.model import AttemptOutcome
from bot.deals.store import entry_statement
from bot.features.daily.model import CROWNING, ORIGIN, DailyAttempt, DayPlace, deals_of
from bot.infra import calendar
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import PERSON, id_and_name_in, keep_nickname, keep_people
from bot.tables.storage.store import FeatureStore, Store

_OWN = f"day = ? AND person = {PERSON}"
_ATTEMPTS = (
    "(SELECT person, deals AS day, table_id, total, given_away, finished_at FROM attempts"
    f" WHERE origin = '{ORIGIN}') AS attempt"
)
_IN_A_SERVER = f"guild_id = ? AND origin = '{ORIGIN}'"


class DayOfAWeek(NamedTuple):
    """Who has begun a day's deal, and their figures, each as one text that is cheap to compare.

    A forgotten person's number is negative.
    """

    people: str
    totals: str
    tenths_given_away: str

    def by_person(self) -> dict[int, AttemptOutcome]:
        return {
            int(person): AttemptOutcome(
                None if total == "?" else int(total), None if tenths == "?" else int(tenths) / 10
            )
            for person, total, tenths in zip(*(each.split(",") for each in self), strict=True)
        }


class DailyStore(FeatureStore):
    """Reads the daily deal's attempts and entries, and keeps streaks and champions."""

    ROWS = (
        Rows("daily_streaks", "person, day"),
        Rows("champions", "person, guild_id, week", goes_with_server=True),
    )

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        store.eraser.around_person[ORIGIN] = self._forgetting

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Give the person an alias for each week, so that their going changes nobody's score."""
        await self._commit(
            "UPDATE entries SET alias = (SELECT min(attempt) FROM attempts"
            " WHERE (person, origin) = (entries.person, entries.origin)"
            " AND date(deals, 'weekday 0') = date(entries.deals, 'weekday 0'))"
            f" WHERE person = {PERSON} AND origin = '{ORIGIN}'",
            user_id,
        )
        yield

    async def attempts(self, user_id: int, until: date, count: int) -> list[DailyAttempt]:
        """Return up to `count` of the person's attempts on or before `until`, latest first."""
        rows = await self._database.read(
            f"SELECT day, table_id, total, given_away, coalesce(streak, 0) AS streak"
            f" FROM {_ATTEMPTS}"
            " LEFT JOIN daily_streaks USING (person, day)"
            f" WHERE person = {PERSON} AND day <= ? ORDER BY day DESC LIMIT ?",
            *(user_id, str(until), count),
        )
        return [msgspec.convert(dict(row), DailyAttempt) for row in rows]

    async def last_server(self, user_id: int) -> int:
        """Return the server in which the person last played a daily deal, or NO_GUILD."""
        found = await self._column(
            f"SELECT guild_id FROM entries WHERE person = {PERSON} AND +origin = '{ORIGIN}'"
            f" AND guild_id != {NO_GUILD} ORDER BY deals DESC, counts_until LIMIT 1",
            user_id,
        )
        return int(found[0]) if found else NO_GUILD

    async def count_streaks(self, user_id: int, links: Mapping[date, date]) -> None:
        """Count the streak anew for each day of `links` that has a total, in order.

        `links` gives the earliest day from which a streak carries over to each, however late.
        """
        await self._database.write(
            Statement(
                "INSERT INTO daily_streaks (person, day, streak) SELECT person, day,"
                " 1 + coalesce((SELECT streak FROM daily_streaks WHERE person = attempt.person"
                " AND day < attempt.day AND (day >= ? OR lasts_until >= finished_at)"
                f" ORDER BY day DESC LIMIT 1), 0) FROM {_ATTEMPTS} WHERE {_OWN}"
                " AND total IS NOT NULL"
                " ON CONFLICT (person, day) DO UPDATE SET streak = excluded.streak",
                [(str(since), str(each), user_id) for each, since in links.items()],
            ),
        )

    async def prolong(self, user_id: int, day: date, until: float) -> None:
        sql = f"UPDATE daily_streaks SET lasts_until = ?1 WHERE lasts_until < ?1 AND {_OWN}"
        await self._commit(sql, until, str(day), user_id)

    async def streak(self, user_id: int, since: date, now: float) -> int:
        found = await self._column(
            "SELECT streak * (day >= ? OR lasts_until >= ?) FROM daily_streaks"
            f" WHERE person = {PERSON} ORDER BY day DESC LIMIT 1",
            *(str(since), now, user_id),
        )
        return int(found[0]) if found else 0

    async def enter(self, guild_id: int, day: date, person: Person, until: float) -> None:
        """Enter the person's attempt in a server's day, and see that its week will be crowned."""
        week = {"kind": CROWNING, "key": f"{guild_id} {calendar.monday_of(day)}", "due_at": until}
        await self._database.write(
            guild_statement(guild_id),
            keep_people(person.id),
            keep_nickname(guild_id, person.id, person.name),
            entry_statement(deals_of(day), guild_id, person.id, until),
            *[insert("jobs", week, on_conflict="DO NOTHING")] * (guild_id != NO_GUILD),
        )

    async def places(self, guild_id: int, day: date) -> list[DayPlace]:
        rows = await self._database.read(
            f"SELECT {id_and_name_in('entries')}, total, given_away,"
            " coalesce(streak, 0) AS streak,"
            " rank() OVER (ORDER BY total, given_away) AS place FROM entries"
            " LEFT JOIN daily_streaks"
            " ON (daily_streaks.person, day) = (entries.person, deals)"
            f" WHERE {_IN_A_SERVER} AND deals = ? AND total IS NOT NULL"
            " ORDER BY place, streak DESC",
            *(guild_id, str(day)),
        )
        return [DayPlace(**row) for row in rows]

    async def without_total(self, guild_id: int, day: date) -> list[tuple[str, float, bool]]:
        """List each such entry's table, until when it counts, and whether its game has finished."""
        rows = await self._database.read(
            "SELECT table_id, counts_until, (SELECT status = 'finished' FROM tables"
            f" WHERE id = table_id) FROM entries WHERE {_IN_A_SERVER} AND deals = ?"
            " AND total IS NULL AND finished_at IS NULL",
            *(guild_id, str(day)),
        )
        return [(table_id, until, bool(is_finished)) for table_id, until, is_finished in rows]

    async def was_played(self, guild_id: int, since: date, until: date) -> bool:
        sql = f"SELECT 1 FROM entries WHERE {_IN_A_SERVER} AND deals BETWEEN ? AND ?"
        return bool(
            await self._column(
                f"{sql} AND total NOT NULL LIMIT 1", guild_id, str(since), str(until)
            )
        )

    async def week(self, guild_id: int, monday: date) -> dict[date, DayOfAWeek]:
        rows = await self._database.read(
            "SELECT deals, group_concat(coalesce(person, -alias)),"
            " group_concat(coalesce(total, '?')),"
            " group_concat(coalesce(CAST(10 * given_away + 0.5 AS INTEGER), '?')) FROM entries"
            f" WHERE {_IN_A_SERVER} AND deals >= ? AND deals < ?"
            " AND coalesce(person, alias) IS NOT NULL GROUP BY deals",
            *(guild_id, str(monday), str(monday + calendar.A_WEEK)),
        )
        return {date.fromisoformat(day): DayOfAWeek(*rest) for day, *rest in rows}

    async def number_of(self, user_id: int | None) -> int | None:
        [number] = await self._column(f"SELECT {PERSON}", user_id)
        return int(number) if number else None

    async def names(self, guild_id: int, people: Iterable[int]) -> dict[int, str]:
        names = dict.fromkeys(people, "")
        sql = f"SELECT person, name FROM nicknames WHERE person IN ({','.join('?' * len(names))})"
        rows = await self._database.read(f"{sql} AND guild_id = ?", *names, guild_id)
        return names | dict(map(tuple, rows))

    async def crown(self, guild_id: int, monday: date, people: Iterable[int]) -> None:
        sql = "REPLACE INTO champions SELECT person, ?, ? FROM people WHERE person = ?"
        await self._database.write(*(statement(sql, guild_id, str(monday), e) for e in people))

    async def weeks_won(self, guild_id: int, user_id: int) -> int:
        sql = f"SELECT count(*) FROM champions WHERE person = {PERSON} AND guild_id = ?"
        return await self._number(sql, user_id, guild_id)
