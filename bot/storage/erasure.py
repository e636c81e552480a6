"""Deleting all that is stored of a person or a server, down to the last byte."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.model.location import NO_CHANNEL
from bot.storage.chats import CHANNEL_COLUMNS
from bot.storage.database import LOCK_WAIT_SECONDS, Database
from bot.storage.errors import DamageError
from bot.storage.people import person_of
from bot.storage.statements import Statement, statement

TABLES_PER_COMMIT = 50
ROWS_PER_COMMIT = 100
"""Few enough that moves elsewhere hardly wait."""
OF_A_SERVER = (
    *("tallies", "ratings", "daily_entries", "season_scores"),
    *("announcements", "calls", "tournaments", "nicknames"),
)
PERSONAL = ("people", "names", "nicknames", "chats", "panels", "preferences", "calls")
"""All that hold a person's id, name or chat. None may grow with the number of games."""
SCRUB_OWED = statement("INSERT INTO erasures DEFAULT VALUES")

_THEIRS = f"person = {person_of('?')}"
_SITS_OUT = "entry = CASE entry WHEN 'removed' THEN entry ELSE 'out' END"
_IN_BATCHES = {
    "seats": (
        "table_id, seat",
        "UPDATE seats SET person = NULL, name_number = NULL, rating_change = NULL",
    ),
    "results": ("table_id, seat", "DELETE FROM results"),
    "notices": ("table_id, number", "UPDATE notices SET person = NULL"),
    "entrants": ("tournament_id, number", f"UPDATE entrants SET person = NULL, {_SITS_OUT}"),
    "daily_entries": ("guild_id, day, person", "DELETE FROM daily_entries"),
    "season_scores": ("guild_id, month, person", "DELETE FROM season_scores"),
}
"""Where a person's rows are many and lie apart: the key, and what is done to them."""
_AT_ONCE = ("tallies", "ratings", "daily_attempts", "names", "nicknames")
_BY_USER_ID = ("panels", "preferences", "calls", "people")
"""`people` is last, since the statements before it look the person up there."""
_ALL = -1
"""As a LIMIT."""

_SOME_REVEALING = (
    "SELECT id FROM revealing CROSS JOIN tables ON id = table_id WHERE closed_at IS NOT NULL"
    f" ORDER BY table_id LIMIT {TABLES_PER_COMMIT}"
)
_NO_CHATS = ", ".join(
    f"{column} = CASE WHEN {column} < 0 THEN {NO_CHANNEL} ELSE {column} END"
    for column in CHANNEL_COLUMNS
)
_UNUSED_CHATS = " AND ".join(
    f"NOT EXISTS (SELECT 1 FROM tables WHERE {column} = -chat AND {column} < 0)"
    for column in CHANNEL_COLUMNS
)
_UNUSED_PEOPLE = " AND ".join(
    f"NOT EXISTS (SELECT 1 FROM {name} WHERE {name}.person = people.person)"
    for name in ("names", "nicknames", "notices", "daily_attempts")
) + "".join(
    f" AND user_id NOT IN (SELECT {column} FROM calls WHERE {column} IS NOT NULL)"
    for column in ("user_id", "caller_id")
)
"""Any other row of a person comes with a name or a nickname in its server."""


class Eraser:
    """Deletes rows at once. `rewrite_pages` and then `empty_log` remove their traces."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._rewritten = 0
        """The last erasure that `rewrite_pages` has seen to."""
        self._lock = asyncio.Lock()

    async def erase_person(self, user_id: int) -> None:
        """Their seats stay, without id or name, so that other people's games stay whole.

        Their id goes last, so that an erasure which is cut short can be asked for again.
        """
        last = [
            *(change for name in _IN_BATCHES for change in _batch(name, user_id, _ALL)),
            *(statement(f"DELETE FROM {name} WHERE {_THEIRS}", user_id) for name in _AT_ONCE),
            statement("UPDATE panels SET note = NULL"),  # Anyone's may name them.
            statement("UPDATE calls SET caller_id = NULL WHERE caller_id = ?", user_id),
            *(statement(f"DELETE FROM {name} WHERE user_id = ?", user_id) for name in _BY_USER_ID),
            SCRUB_OWED,
        ]
        try:
            if not await self._knows(user_id):
                return
            for name in _IN_BATCHES:
                more = f"SELECT 1 FROM {name} WHERE {_THEIRS} LIMIT 1 OFFSET {ROWS_PER_COMMIT}"
                while await self._database.read(more, user_id):
                    await self._database.write(*_batch(name, user_id, ROWS_PER_COMMIT))
            await self._database.write(*last)
        except DamageError:
            await self._write_what_can_be(*last)
            raise

    async def erase_guild(self, guild_id: int) -> None:
        some_tables = f"SELECT id FROM tables WHERE guild_id = ? LIMIT {TABLES_PER_COMMIT}"
        while await self._database.read(some_tables, guild_id):
            await self._database.write(
                statement(f"DELETE FROM tables WHERE id IN ({some_tables})", guild_id)
            )
        await self._database.write(
            *(statement(f"DELETE FROM {n} WHERE guild_id = ?", guild_id) for n in OF_A_SERVER),
            # A table that has opened meanwhile still needs its names.
            statement(
                "DELETE FROM names WHERE guild_id = ?"
                " AND NOT EXISTS (SELECT 1 FROM tables WHERE guild_id = ?)",
                *(guild_id, guild_id),
            ),
            statement(f"DELETE FROM people WHERE {_UNUSED_PEOPLE}"),
            statement("DELETE FROM jobs WHERE key = ?", str(guild_id)),
            statement("DELETE FROM guilds WHERE id = ?", guild_id),
            SCRUB_OWED,
        )

    async def rewrite_pages(self) -> bool:
        """False if nothing has been erased since the last time.

        SQLite zeroes a deleted row, but not the copies that it left when moving the row between
        pages. VACUUM would also rewrite the games, which are most of the file and name nobody.
        """
        async with self._lock:
            [(latest,)] = await self._database.read("SELECT coalesce(max(id), 0) FROM erasures")
            if latest <= self._rewritten:
                return False
            with suppress(DamageError):
                await self._forget_chats()
            for name in PERSONAL:
                with suppress(DamageError):
                    await self._database.maintain(partial(_rewrite, name))
            self._rewritten = latest
            return True

    async def empty_log(self) -> bool:
        """False while another program's reading keeps old pages in the write-ahead log."""
        done = self._rewritten
        if not await self._database.read("SELECT id FROM erasures WHERE id <= ? LIMIT 1", done):
            return True
        if is_empty := await self._database.maintain(_empty_log):
            await self._database.write(statement("DELETE FROM erasures WHERE id <= ?", done))
        return is_empty

    async def _knows(self, user_id: int) -> bool:
        rows = " UNION ALL ".join(f"SELECT 1 FROM {n} WHERE user_id = ?" for n in _BY_USER_ID)
        return bool(await self._database.read(rows, *[user_id] * len(_BY_USER_ID)))

    async def _forget_chats(self) -> None:
        while rows := [tuple(row) for row in await self._database.read(_SOME_REVEALING)]:
            await self._write_what_can_be(Statement("DELETE FROM boards WHERE table_id = ?", rows))
            await self._database.write(
                Statement(f"UPDATE tables SET {_NO_CHATS} WHERE id = ?", rows),
                Statement("DELETE FROM revealing WHERE table_id = ?", rows),
            )
        await self._database.write(statement(f"DELETE FROM chats WHERE {_UNUSED_CHATS}"))

    async def _write_what_can_be(self, *changes: Statement) -> None:
        for change in changes:
            with suppress(DamageError):
                await self._database.write(change)


def _batch(name: str, user_id: int, count: int) -> Iterator[Statement]:
    key, change = _IN_BATCHES[name]
    some = f"SELECT {key} FROM {name} WHERE {_THEIRS} LIMIT ?"
    if name == "seats":
        yield statement(
            f"REPLACE INTO revealing (table_id) SELECT id FROM ({some})"
            " CROSS JOIN tables ON id = table_id WHERE min(channel_id, parent_id) < 0",
            *(user_id, count),
        )
    yield statement(f"{change} WHERE ({key}) IN ({some})", user_id, count)


def _rewrite(name: str, connection: sqlite3.Connection) -> None:
    with connection:
        connection.executescript(
            f"BEGIN IMMEDIATE; CREATE TEMP TABLE kept AS SELECT * FROM {name};"
            f"DELETE FROM {name}; INSERT INTO {name} SELECT * FROM kept; DROP TABLE kept;"
        )


def _empty_log(connection: sqlite3.Connection) -> bool:
    connection.execute("PRAGMA busy_timeout = 50")  # All writes wait for as long as this does.
    try:
        is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
    return not is_blocked
