"""The database connections, with transactions that are atomic and survive power loss."""

import logging
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.infra.invocation import spelt
from bot.infra.storage import schema
from bot.infra.storage.aiosqlite_internals import on_thread_of
from bot.infra.storage.errors import DamageError, DatabaseFileError, WriteError
from bot.infra.storage.file_guard import DatabaseFileGuard
from bot.infra.storage.statements import Statement

LOCK_WAIT_SECONDS = 1.0
DISK_TROUBLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}
"""These codes mean a busy, full or failing disk. Any other error except damage is a bug."""
DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}

Transaction = Sequence[Statement]
T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass
class _Write:
    """A transaction on its way to the disk, and what became of it."""

    transaction: Transaction
    is_tried: bool = False
    error: Exception | None = None


class Database:
    """One connection writes and one reads, so that no read waits for the disk to sync."""

    def __init__(
        self,
        path: Path,
        file_guard: DatabaseFileGuard,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
    ) -> None:
        self.write_listeners: list[Callable[[bool], None]] = []
        """These listeners are told after each write whether the disk accepted it."""
        self._path = path
        self._file_guard = file_guard
        self._is_damage_logged = False
        self._writer = writer
        self._reader = reader
        self._waiting: deque[_Write] = deque()
        """The event loop adds to this queue, and only the writer's thread takes from it."""

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        """Return the query's rows, each of which can be unpacked or indexed by column name."""
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
            await self.check_files()  # A replaced file can look like a damaged one.
            raise self._damage(error) from None

    async def write(self, *transaction: Statement) -> None:
        """Commit the statements atomically and durably. Concurrent writers share one sync."""
        write = _Write(transaction)
        self._waiting.append(write)
        await on_thread_of(self._writer, partial(self._commit_waiting, write))
        for listener in self.write_listeners:
            listener(not _is_disk_trouble(write.error))
        if write.error:
            raise self._named(write.error)

    async def maintain(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on the writing connection between commits, outside any transaction."""

        def guarded(connection: sqlite3.Connection) -> T:
            self._file_guard.check(connection)
            return work(connection)

        try:
            return await on_thread_of(self._writer, guarded)
        except sqlite3.Error as error:
            raise self._named(error) from None

    async def check_files(self) -> None:
        """Raise WriteError if the database's files have been moved or replaced."""
        await self.maintain(lambda _: None)

    async def drain(self) -> None:
        """Wait for the writes under way, and give moved files a last chance to be copied."""
        with suppress(WriteError):
            await self.check_files()

    def _commit_waiting(self, write: _Write, connection: sqlite3.Connection) -> None:
        """Commit this write with all that wait behind it, unless an earlier commit took it along.

        The thread gathers the batch itself, so that no commit waits for a busy event loop.
        """
        if write.is_tried:
            return
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            self._file_guard.check(connection)
            errors = _commit_together([each.transaction for each in batch], connection)
        except Exception as error:
            errors = [error] * len(batch)
        for each, failure in zip(batch, errors, strict=True):
            each.is_tried, each.error = True, failure

    def _named(self, error: Exception) -> Exception:
        if _is_damage(error):
            return self._damage(error)
        return WriteError(str(error)) if _is_disk_trouble(error) else error

    def _damage(self, error: Exception) -> DamageError:
        reason = str(error) if _code(error) in DAMAGE else "it holds unreadable text"
        damage = DamageError(
            f"{self._path} is damaged ({reason}). `{spelt('doctor')}` says where. Restore a backup."
        )
        if not self._is_damage_logged:
            self._is_damage_logged = True
            log.error("%s", damage)
        return damage


def _code(error: Exception | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_disk_trouble(error: Exception | None) -> bool:
    return _code(error) in DISK_TROUBLE


def _is_damage(error: Exception) -> bool:
    return _code(error) in DAMAGE or str(error).startswith("Could not decode to UTF-8")


def _commit_together(
    transactions: Sequence[Transaction], connection: sqlite3.Connection
) -> list[Exception | None]:
    try:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            for transaction in transactions:
                for sql, rows in transaction:
                    connection.executemany(sql, rows)
    except (sqlite3.Error, OverflowError, UnicodeError) as error:
        # A lock or a full disk fails every transaction, so retrying each would only waste time.
        if _is_disk_trouble(error) or len(transactions) == 1:
            return [error] * len(transactions)
        # One transaction is at fault, so each is retried alone to let the others succeed.
        return [_commit_together([each], connection)[0] for each in transactions]
    return [None] * len(transactions)


@asynccontextmanager
async def open_database(path: Path, on_restore: str = "") -> AsyncIterator[Database]:
    """Lock, migrate and connect, or raise DatabaseFileError.

    The SQL `on_restore` runs if the file is not in WAL mode, which marks it as a backup or as new.
    This also detects a backup that was copied into place by hand.
    """
    async with AsyncExitStack() as stack:
        try:
            path, file_guard = _prepare(path, stack.enter_context(ExitStack()))
            writer = await stack.enter_async_context(_connect(path))
            if list(await writer.execute_fetchall("PRAGMA journal_mode")) != [("wal",)]:
                await writer.execute(on_restore)
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
                "SELECT count(*) FROM sqlite_master;"  # The first read creates the WAL file.
            )
            reader = await stack.enter_async_context(_connect(path))
            reader.row_factory = sqlite3.Row
            file_guard.watch()
        except (OSError, sqlite3.Error) as error:
            raise DatabaseFileError(f"{path} cannot be opened for writing: {error}.") from None
        database = Database(path, file_guard, writer, reader)
        stack.push_async_callback(database.drain)
        yield database


def _prepare(path: Path, stack: ExitStack) -> tuple[Path, DatabaseFileGuard]:
    path = path.resolve()  # Two paths to the same file must share one lock.
    scripts = schema.migrations()
    schema.usable_version(path, len(scripts))
    path.parent.mkdir(parents=True, exist_ok=True)
    file_guard = DatabaseFileGuard(path, stack)
    schema.migrate(path, scripts)
    return path, file_guard


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
