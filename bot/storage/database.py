"""The connections, and transactions that are whole and safe against power loss."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage import files, schema
from bot.storage.errors import DatabaseFileError, WriteError

LOCK_WAIT_SECONDS = 1.0


class Statement(NamedTuple):
    sql: str
    rows: Sequence[Sequence[object]]
    """It runs once for each."""


Transaction = Sequence[Statement]


def statement(sql: str, *parameters: object) -> Statement:
    return Statement(sql, [parameters])


class Database:
    """One connection writes and one reads, so that no read waits for the disk to sync."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._queue: list[tuple[Transaction, asyncio.Future[Exception | None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *transaction: Statement) -> None:
        """Returns once all of it is on disk. Writers that arrive together share one sync."""
        outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._queue.append((transaction, outcome))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queue())
        if error := await asyncio.shield(outcome):
            raise WriteError(str(error)) from error

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def drain(self) -> None:
        if self._committing is not None:
            await asyncio.wait([self._committing])

    async def _commit_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            transactions = [transaction for transaction, _ in batch]
            try:
                # One trip to aiosqlite's thread. With a trip for each statement, every one would
                # wait for a turn of a busy event loop while the write lock is held.
                errors = await self._writer._execute(  # type: ignore[no-untyped-call]
                    _commit_together, self._writer._conn, transactions
                )
            except Exception as error:
                errors = [sqlite3.InterfaceError(error)] * len(batch)
            for (_, outcome), failure in zip(batch, errors, strict=True):
                outcome.set_result(failure)


def _commit_together(
    connection: sqlite3.Connection, transactions: Sequence[Transaction]
) -> list[Exception | None]:
    try:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            for transaction in transactions:
                for sql, rows in transaction:
                    connection.executemany(sql, rows)
    except (sqlite3.Error, OverflowError, UnicodeError) as error:
        # A lock or a full disk stops them all alike, and retrying each would only take longer.
        code = getattr(error, "sqlite_errorcode", None)
        is_shared = isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR
        if is_shared or len(transactions) == 1:
            return [error] * len(transactions)
        # One of them is at fault, and must not take the others with it.
        return [_commit_together(connection, [each])[0] for each in transactions]
    return [None] * len(transactions)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Lock, migrate and connect, or raise DatabaseFileError."""
    async with AsyncExitStack() as stack:
        try:
            path = _prepare(path, stack)
            writer = await stack.enter_async_context(_connect(path))
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            reader = await stack.enter_async_context(_connect(path))
        except (OSError, sqlite3.Error) as error:
            raise DatabaseFileError(f"{path} cannot be opened for writing: {error}.") from None
        database = Database(writer, reader)
        stack.push_async_callback(database.drain)
        yield database


def _prepare(path: Path, stack: AsyncExitStack) -> Path:
    path = path.resolve()  # Two names for one file must meet at one lock.
    scripts = schema.migrations()
    schema.usable_version(path, len(scripts))
    path.parent.mkdir(parents=True, exist_ok=True)
    stack.callback(files.lock(path).release)
    schema.migrate(path, scripts)
    return path


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
