"""The database as a file: recognising, locking, checking and copying it."""

import os
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple
from urllib.parse import quote

import filelock

from bot.infra.invocation import spelt
from bot.infra.storage.errors import DatabaseFileError

APPLICATION_ID = int.from_bytes(b"EzPz")
OWNER_ONLY = 0o600
SMALLEST_DATABASE = 512
"""A valid file has at least this many bytes. SQLite would take a one-byte file as empty."""
ROOM_FOR_A_COPY = 1.1
"""A copy needs this multiple of its size free, so that a shared disk is never filled completely."""
STEPS_BETWEEN_LOOKS = 10_000
"""SQLite runs this many instructions, or copies this many pages, between checks for a stop."""
NEVER = Event()


class StoppedError(Exception):
    """A copy or a check was told to stop, and has left nothing behind."""


def schema_version(path: Path) -> int:
    """Return the version, or 0 for a missing or empty file. A foreign file is refused unchanged."""
    try:
        if not path.exists():
            if (log := Path(f"{path}-wal")).exists() and log.stat().st_size:
                raise DatabaseFileError(
                    f"{path} is gone, but {log.name}, which holds its latest moves, is here. "
                    f"Move the database back. To begin anew instead, delete {log.name}."
                )
            return 0
        if not path.is_file():
            raise DatabaseFileError(f"{path} is not a file.")
        if 0 < path.stat().st_size < SMALLEST_DATABASE:
            raise sqlite3.DatabaseError
        with closing(_reader(path)) as connection:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        raise DatabaseFileError(f"{path} cannot be opened as a database: {error}.") from None
    except sqlite3.DatabaseError:
        raise DatabaseFileError(f"{path} is not a database, or is damaged.") from None
    if version < 0 or (application != APPLICATION_ID and (objects or version)):
        raise DatabaseFileError(f"{path} is the database of some other program.")
    return int(version)


def lock(path: Path) -> filelock.BaseFileLock:
    """Take the database's lock, which the operating system releases however the process ends."""
    held = filelock.FileLock(f"{path}.lock", mode=OWNER_ONLY, thread_local=False)
    try:
        held.acquire(timeout=0.3)  # `is_in_use` may hold it for a moment.
    except filelock.Timeout:
        raise DatabaseFileError(f"Another easy-peasy process is already using {path}.") from None
    return held


def is_in_use(path: Path) -> bool:
    path = path.resolve()
    try:
        if Path(f"{path}.lock").exists():
            lock(path).release()
    except DatabaseFileError:
        return True
    return False


def adrift_marker(path: Path) -> Path:
    """Return the path of a file that exists while the running bot's database is out of place."""
    return Path(f"{path.resolve()}.adrift")


def adrift_advice(path: Path) -> str:
    return (
        f"{path} was moved or replaced while the bot runs, so no move is accepted. "
        f"Move it back, or stop the bot and run `{spelt('restore')}`"
    )


class Contents(NamedTuple):
    """What a database holds."""

    tables: int
    open_tables: int
    guest_servers: set[int]
    """These are the servers in which a table was opened while the bot was not a member."""
    running: Counter[int]
    """This counts the running games in each server."""


def contents(path: Path) -> Contents:
    """Summarise an undamaged database of any schema version."""
    guests: set[int] = set()
    with closing(_reader(path)) as connection:
        counts = connection.execute("SELECT count(*), count(*) - count(closed_at) FROM tables")
        tables, open_tables = counts.fetchone()
        rows = connection.execute(
            "SELECT guild_id FROM tables WHERE status = 'playing' AND guild_id"
        )
        running = Counter(guild_id for (guild_id,) in rows)
        with suppress(sqlite3.OperationalError):  # Earlier schemas have no `visited_at` column.
            rows = connection.execute("SELECT id FROM guilds WHERE visited_at IS NOT NULL")
            guests = {guild_id for (guild_id,) in rows}
    return Contents(tables, open_tables, guests, running)


def create_private(path: Path) -> None:
    """Create a file that only its owner can access, or restrict an existing one likewise."""
    path.touch(OWNER_ONLY)
    with suppress(PermissionError):  # Only an owner may chmod, and some disks have no modes.
        path.chmod(OWNER_ONLY)


def off_limits(path: Path) -> Path | None:
    """Return the first file or folder that the bot needs but cannot both read and write."""
    path = Path(os.path.realpath(path))
    folder = _nearest_present(path.parent)
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        return folder
    own = (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", ".lock"))
    present = (file for file in own if os.access(file, os.F_OK))
    return next((file for file in present if not os.access(file, os.R_OK | os.W_OK)), None)


def damage(path: Path, migrations: Sequence[str] = (), stop: Event = NEVER) -> list[str]:
    """List the missing parts of the file's schema, or else the faults that SQLite's checks find."""
    try:
        with closing(_reader(path, stop)) as connection:
            if missing := _missing_parts(connection, migrations):
                return [f"it lacks the {part}" for part in missing]
            found = [text for (text,) in connection.execute("PRAGMA integrity_check(5)")]
            orphans = connection.execute("PRAGMA foreign_key_check").fetchmany(5)
    except sqlite3.DatabaseError as error:
        _heed(stop)
        return [str(error)]
    faults = [text.splitlines()[-1] for text in found if text != "ok"]
    return faults + [f"orphan row in {table}" for table, *_ in orphans]


def check_whole(path: Path, migrations: Sequence[str]) -> None:
    """Raise if part of the schema is missing. No rows are read, so every start can afford this."""
    if 0 < schema_version(path) <= len(migrations):
        with closing(_reader(path)) as connection:
            if missing := _missing_parts(connection, migrations):
                raise DatabaseFileError(
                    f"{path} is damaged (it lacks the {missing[0]}). Run `{spelt('restore')}`."
                )


def _missing_parts(database: sqlite3.Connection, migrations: Sequence[str]) -> list[str]:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    present = set(_parts(database))
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(migrations[:version]))
        return [part for part in _parts(model) if part not in present]


def _parts(database: sqlite3.Connection) -> list[str]:
    """List the schema's parts, tables first, so that the first missing one is the most telling."""
    rows = database.execute(
        "SELECT type || ' ' || name, type != 'table' AS rank FROM sqlite_master"
        " UNION ALL SELECT 'column ' || owner.name || '.' || field.name, 1"
        " FROM sqlite_master AS owner, pragma_table_info(owner.name) AS field ORDER BY rank"
    )
    return [part for part, _ in rows]


def check_room(folder: Path, size: int) -> None:
    needed, free = size * ROOM_FOR_A_COPY, shutil.disk_usage(_nearest_present(folder)).free
    if needed > free:
        raise DatabaseFileError(
            f"A copy of the database needs {needed / 1e6:,.1f} MB in {folder.absolute()}, "
            f"where {free / 1e6:,.1f} MB are free. Make room there."
        )


def back_up(
    path: Path, target: Path, stop: Event = NEVER, vet: Callable[[Path], None] | None = None
) -> None:
    """Copy a consistent snapshot over the target, even while the bot is writing."""
    if not schema_version(path):
        raise DatabaseFileError(f"There is no database at {path} to back up.")
    try:
        with closing(_reader(path, stop)) as source:
            write_copy(source, target, stop, vet)
    except sqlite3.Error as error:
        raise DatabaseFileError(f"{path} cannot be read: {error}.") from None


def write_copy(
    source: sqlite3.Connection,
    target: Path,
    stop: Event = NEVER,
    vet: Callable[[Path], None] | None = None,
) -> None:
    """Write a copy, which gets its final name only once it is complete and `vet` accepts it."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        check_room(target.parent, _size(source))
        create_private(partial)
        try:
            _copy(source, partial, stop)
            if vet:
                vet(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        _heed(stop)
        raise DatabaseFileError(f"The backup {target} could not be written: {error}.") from None


def _size(database: sqlite3.Connection) -> int:
    pages, unused, page_size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int(max(pages - unused, 0) * page_size)


def _copy(source: sqlite3.Connection, target: Path, stop: Event) -> None:
    # The copy inherits this setting, so building it leaves no stray token in any page.
    source.execute("PRAGMA secure_delete = ON")
    try:
        # VACUUM INTO writes only live rows, so no traces of erased ones reach the copy.
        source.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(target.absolute())])
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT):
            raise
        _copy_pages(source, target, stop)
    with closing(sqlite3.connect(target)) as copy:
        # A backup holds no tokens, and by the time it is restored every board shows something else.
        with_tokens = "SELECT name FROM sqlite_master WHERE name IN ('panels', 'tokens')"
        deletions = "".join(f"DELETE FROM {name};" for (name,) in copy.execute(with_tokens))
        copy.executescript(
            "PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON;"
            f"BEGIN; {deletions} UPDATE boards SET revision = -1; COMMIT;"
        )
        # A restore needs the backup's date, which a copy of a backup must keep.
        if "column uptime.backed_up_at" in _parts(copy):
            sql = "UPDATE uptime SET backed_up_at = coalesce(backed_up_at, ?)"
            copy.execute(sql, [time.time()])
            copy.commit()


def _copy_pages(source: sqlite3.Connection, target: Path, stop: Event) -> None:
    """Copy page by page, which works for a damaged file that cannot be read row by row."""
    target.write_bytes(b"")
    # Outside a transaction, each of the bot's commits would make the copy begin again.
    source.executescript("BEGIN; SELECT count(*) FROM sqlite_master;")
    try:
        with closing(sqlite3.connect(target)) as copy:
            source.backup(copy, pages=STEPS_BETWEEN_LOOKS, progress=lambda *_: _heed(stop))
    finally:
        source.rollback()


def _heed(stop: Event) -> None:
    if stop.is_set():
        raise StoppedError


def _nearest_present(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.access(each, os.F_OK))


def _reader(path: Path, stop: Event = NEVER) -> sqlite3.Connection:
    connection = sqlite3.connect(address(path), uri=True)
    if stop is not NEVER:
        connection.set_progress_handler(stop.is_set, STEPS_BETWEEN_LOOKS)
    return connection


def address(path: Path) -> str:
    """Return a URI for reading that changes no file, except to roll back a half-made write.

    A read-only connection could not roll one back, and would leave an empty log behind. But where
    there is a log already, any other connection would merge it into the file on closing.
    """
    path = path.resolve()
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    # Path.as_uri would turn the server of a Windows share into a host, which SQLite refuses.
    return f"file:{quote(os.fsencode(path))}?mode={mode}"
