"""Deleting all that is stored of a person or a server, down to the last byte."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from typing import NamedTuple

from bot.infra.storage.database import LOCK_WAIT_SECONDS, Database
from bot.infra.storage.errors import DamageError
from bot.infra.storage.statements import Statement, statement
from bot.tables.model.location import NO_CHANNEL
from bot.tables.storage.chats import CHANNEL_COLUMNS
from bot.tables.storage.people import PERSON

TABLES_PER_COMMIT = 50
ROWS_PER_COMMIT = 100
"""Batches are this small so that an erasure hardly delays moves at other tables."""
SCRUB_OWED = statement("INSERT INTO erasures DEFAULT VALUES")

_ALL = -1
"""SQLite reads a LIMIT of -1 as no limit."""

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


class Rows(NamedTuple):
    """How an erasure treats one table of the database."""

    table: str
    key: str = ""
    """Give the primary key if the table has a `person` column. Its rows are erased in batches."""
    instead: str = ""
    """If set, these SQL assignments are applied to a person's rows instead of deleting them."""
    has_user_id: bool = False
    """A table with a raw `user_id` is rewritten whole, so it must not grow with each game."""
    goes_with_server: bool = False
    holds_text: bool = False
    """It holds what a person wrote, so it is rewritten after each erasure and must stay small."""
    column: str = "person"
    """A table that has two columns of people is listed once for each."""


CORE_ROWS = (
    Rows("seats", "table_id, seat", "person = NULL, name_number = NULL, rating_change = NULL"),
    Rows("results", "table_id, seat"),
    Rows("judgements", "table_id, seat", "person = NULL"),
    Rows("notices", "table_id, number", "person = NULL"),
    Rows("tallies", "person, guild_id, against", goes_with_server=True),
    Rows("ratings", "person, guild_id", goes_with_server=True),
    Rows("names", "person, name_number", holds_text=True),
    Rows("nicknames", "person, guild_id", goes_with_server=True, holds_text=True),
    Rows("announcements", goes_with_server=True),
    Rows("invitations", "subject, number", "person = NULL", goes_with_server=True),
    Rows("invitations", "subject, number", "sender = NULL", column="sender"),
    Rows("blocks", "person, sender"),
    Rows("blocks", "person, sender", column="sender"),
    Rows("outages", goes_with_server=True),
    Rows("calls", has_user_id=True, goes_with_server=True),
    Rows("panels", has_user_id=True),
    Rows("preferences", has_user_id=True),
)
Surrounding = Callable[[int], AbstractAsyncContextManager[None]]


class Eraser:
    """Deletes rows at once. `rewrite_pages` and then `empty_log` remove their traces."""

    def __init__(self, database: Database) -> None:
        self.around_person: dict[str, Surrounding] = {}
        """Each feature puts here, under its name, what it does before and after an erasure."""
        self._database = database
        self._rows = {(each.table, each.column): each for each in CORE_ROWS}
        self._rewritten = 0
        """This is the id of the last erasure that `rewrite_pages` has handled."""
        self._lock = asyncio.Lock()

    def add(self, *rows: Rows) -> None:
        """Let erasures reach the tables of a feature."""
        self._rows |= {(each.table, each.column): each for each in rows}

    @property
    def identifying(self) -> list[str]:
        """List the database tables that hold a person's id, name or chat."""
        return [
            "people",
            "chats",
            *(each.table for each in self._rows.values() if each.has_user_id or each.holds_text),
        ]

    async def erase_person(self, user_id: int) -> None:
        """Erase a person. Their seats stay anonymously, so that others' games remain whole."""
        async with AsyncExitStack() as stack:
            for surrounding in self.around_person.values():
                with suppress(DamageError):  # A damaged feature table must not stop the erasure.
                    await stack.enter_async_context(surrounding(user_id))
            await self._erase_person(user_id)

    async def _erase_person(self, user_id: int) -> None:
        """Delete the person's id last, so that an interrupted erasure can be asked for again."""
        keyed = [each for each in self._rows.values() if each.key]
        last = [
            *(change for each in keyed for change in _batch(each, user_id, _ALL)),
            # Any panel's note may name the erased person.
            statement("UPDATE panels SET note = NULL"),
            *(statement(f"DELETE FROM {n} WHERE user_id = ?", user_id) for n in self._by_user_id),
            SCRUB_OWED,
        ]
        try:
            if not await self._knows(user_id):
                return
            for each in keyed:
                more = f"SELECT 1 FROM {each.table} WHERE {each.column} = {PERSON} LIMIT 1 OFFSET ?"
                while await self._database.read(more, user_id, ROWS_PER_COMMIT):
                    await self._database.write(*_batch(each, user_id, ROWS_PER_COMMIT))
            await self._database.write(*last)
        except DamageError:
            await self._write_what_can_be(*last)
            raise

    async def erase_guild(self, guild_id: int) -> None:
        of_a_server = [each.table for each in self._rows.values() if each.goes_with_server]
        is_unused = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {each.table} AS own WHERE {is_theirs})"
            for each in self._rows.values()
            if each.key or each.has_user_id
            for is_theirs in [
                "own.user_id = people.user_id"
                if each.has_user_id
                else f"own.{each.column} = people.person"
            ]
        )
        some_tables = f"SELECT id FROM tables WHERE guild_id = ? LIMIT {TABLES_PER_COMMIT}"
        while await self._database.read(some_tables, guild_id):
            await self._database.write(
                statement(f"DELETE FROM tables WHERE id IN ({some_tables})", guild_id)
            )
        await self._database.write(
            *(statement(f"DELETE FROM {n} WHERE guild_id = ?", guild_id) for n in of_a_server),
            # A table that has opened meanwhile still needs its names.
            statement(
                "DELETE FROM names WHERE guild_id = ?"
                " AND NOT EXISTS (SELECT 1 FROM tables WHERE guild_id = ?)",
                *(guild_id, guild_id),
            ),
            statement(f"DELETE FROM people WHERE {is_unused}"),
            statement("DELETE FROM jobs WHERE key || ' ' LIKE ?", f"{guild_id} %"),
            statement("DELETE FROM guilds WHERE id = ?", guild_id),
            SCRUB_OWED,
        )

    async def rewrite_pages(self) -> bool:
        """Rewrite the identifying tables, or return False if nothing new has been erased.

        SQLite zeroes a deleted row, but not the copies that it left when moving the row between
        pages. VACUUM would also rewrite the games, which are most of the file and name nobody.
        """
        async with self._lock:
            [(latest,)] = await self._database.read("SELECT coalesce(max(id), 0) FROM erasures")
            if latest <= self._rewritten:
                return False
            with suppress(DamageError):
                await self._forget_chats()
            for name in self.identifying:
                with suppress(DamageError):
                    await self._database.maintain(partial(_rewrite, name))
            self._rewritten = latest
            return True

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, or return False if another reader keeps old pages in it."""
        done = self._rewritten
        if not await self._database.read("SELECT id FROM erasures WHERE id <= ? LIMIT 1", done):
            return True
        if is_empty := await self._database.maintain(_empty_log):
            await self._database.write(statement("DELETE FROM erasures WHERE id <= ?", done))
        return is_empty

    @property
    def _by_user_id(self) -> list[str]:
        """List the tables with a `user_id`. `people` is last, as earlier deletes look it up."""
        return [*(each.table for each in self._rows.values() if each.has_user_id), "people"]

    async def _knows(self, user_id: int) -> bool:
        rows = " UNION ALL ".join(f"SELECT 1 FROM {n} WHERE user_id = ?" for n in self._by_user_id)
        return bool(await self._database.read(rows, *[user_id] * len(self._by_user_id)))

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


def _batch(rows: Rows, user_id: int, count: int) -> Iterator[Statement]:
    name, key = rows.table, rows.key
    change = f"UPDATE {name} SET {rows.instead}" if rows.instead else f"DELETE FROM {name}"
    some = f"SELECT {key} FROM {name} WHERE {rows.column} = {PERSON} LIMIT ?"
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
    # The wait is short because it blocks all writes.
    connection.execute("PRAGMA busy_timeout = 50")
    try:
        is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
    return not is_blocked
