"""Locks the database's files, and detects when they are moved or replaced while the bot runs."""

import logging
import sqlite3
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from bot.infra.storage import files
from bot.infra.storage.backups import Backups
from bot.infra.storage.errors import DatabaseFileError

WAL_MARK_AT, WAL_MARK = 18, b"\x02\x02"
"""A database in WAL mode has these bytes at this offset of its header. A backup does not."""

log = logging.getLogger(__name__)


class MovedError(sqlite3.OperationalError):
    """The files were moved or replaced, so anything that SQLite wrote to them would be lost."""

    sqlite_errorcode = sqlite3.SQLITE_READONLY


class DatabaseFileGuard:
    """Locks the database for as long as the stack lasts, which must outlast every connection."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._path = path
        self._own = {ending: Path(f"{path}{ending}") for ending in ("", "-wal", ".lock")}
        self._stack = stack
        self._is_adrift = False
        self._take_lock()
        files.adrift_marker(path).unlink(missing_ok=True)

    def watch(self) -> None:
        """Start watching the files. Call this once SQLite has created them.

        The handle stays open, because closing it would drop SQLite's locks too.
        """
        self._file = self._stack.enter_context(self._path.open("rb", buffering=0))
        self._expected = self._inodes("", "-wal")

    def check(self, writer: sqlite3.Connection) -> None:
        self._file.seek(WAL_MARK_AT)
        is_overwritten = self._file.read(len(WAL_MARK)) != WAL_MARK
        is_adrift = (
            not self._keeps_lock() or is_overwritten or self._inodes("", "-wal") != self._expected
        )
        if is_adrift != self._is_adrift:
            self._is_adrift, marker = is_adrift, files.adrift_marker(self._path)
            with suppress(OSError):
                (marker.touch if is_adrift else marker.unlink)()
            if is_adrift and not is_overwritten:
                self._rescue(writer)
        if is_adrift:
            raise MovedError(files.adrift_advice(self._path))

    def _keeps_lock(self) -> bool:
        """Retake the lock if its file has gone, so that other processes still see the bot."""
        try:
            if self._inodes(".lock") != self._lock_inode:
                self._take_lock()
        except (DatabaseFileError, OSError):
            return False
        return True

    def _take_lock(self) -> None:
        self._stack.callback(files.lock(self._path).release)
        self._lock_inode = self._inodes(".lock")

    def _rescue(self, writer: sqlite3.Connection) -> None:
        """Save a copy, since the latest moves are in a log that may have lost its database."""
        try:
            writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            target = Backups(self._path).new_file(datetime.now())
            files.write_copy(writer, target)
            log.warning("%s is not where it was. Its games are saved in %s.", self._path, target)
        except (sqlite3.Error, OSError, DatabaseFileError) as error:
            log.warning("%s is not where it was, and no copy was saved: %s", self._path, error)

    def _inodes(self, *endings: str) -> list[int]:
        try:
            return [self._own[ending].stat().st_ino for ending in endings]
        except OSError:
            return []
