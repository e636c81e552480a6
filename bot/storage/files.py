"""The database as a file: recognising, locking, checking and copying it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import filelock

from bot.storage.errors import DatabaseFileError

APPLICATION_ID = int.from_bytes(b"EzPz")
OWNER_ONLY = 0o600


def schema_version(path: Path) -> int:
    """0 for a missing or empty file. Refuses any file that is not ours, without writing to it."""
    try:
        if not path.exists():
            return 0
        with closing(_read_only(path)) as connection:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        raise DatabaseFileError(f"{path} cannot be opened as a database: {error}.") from None
    except sqlite3.DatabaseError:
        raise DatabaseFileError(f"{path} is not a database, or is damaged.") from None
    if application != APPLICATION_ID and (objects or version):
        raise DatabaseFileError(f"{path} is the database of some other program.")
    return int(version)


def lock(path: Path) -> filelock.BaseFileLock:
    """The operating system holds this lock, so it goes when the process does, however that ends."""
    held = filelock.FileLock(f"{path}.lock", mode=OWNER_ONLY, thread_local=False)
    try:
        held.acquire(timeout=0)
    except filelock.Timeout:
        raise DatabaseFileError(f"Another easy-peasy process is already using {path}.") from None
    return held


def create_private(path: Path) -> None:
    path.touch(OWNER_ONLY, exist_ok=False)


def can_write(path: Path) -> bool:
    """SQLite keeps files beside the database, so the folder counts too."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    wanted = [folder, path] if path.exists() else [folder]
    return folder.is_dir() and all(os.access(each, os.W_OK) for each in wanted)


def damage(path: Path) -> list[str]:
    """What SQLite's own checks find wrong."""
    try:
        with closing(_read_only(path)) as connection:
            found = [text for (text,) in connection.execute("PRAGMA integrity_check(5)")]
            orphans = connection.execute("PRAGMA foreign_key_check").fetchmany(5)
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [text for text in found if text != "ok"] + [f"orphan row in {o[0]}" for o in orphans]


def back_up(path: Path, target: Path) -> None:
    """Copy one moment of the database, even while the bot writes to it."""
    if not schema_version(path):
        raise DatabaseFileError(f"There is no database at {path} to back up.")
    if target.exists():
        raise DatabaseFileError(f"{target} exists already. Choose a new name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        create_private(partial)
        try:
            _copy(path, partial)
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseFileError(f"The backup {target} could not be written: {error}.") from None


def _copy(path: Path, target: Path) -> None:
    with closing(_read_only(path)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        # A backup holds no tokens, and by the time it is restored every board shows something else.
        copy.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON;"
            "BEGIN; DELETE FROM panels; UPDATE boards SET revision = -1; COMMIT;"
        )


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
