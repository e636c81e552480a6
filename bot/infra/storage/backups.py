"""The folder of backups: filling it, thinning it, and restoring from it."""

import glob
import re
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta
from itertools import count, product
from pathlib import Path
from threading import Event

from bot.infra.storage import files, schema
from bot.infra.storage.errors import DatabaseFileError

COMPANIONS = ("-wal", "-shm", "-journal")
"""Files with these endings belong to one database, and would damage any other."""
ABOUT_MESSAGES = ("message_id", "delivery", "generation", "to_delete")
"""These columns of `boards`, and those named ping_*, record what is in the channel."""


class Backups:
    """The backups of one database, which are kept beside it unless a folder is configured."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self._beside = database.parent / "backups"
        self.folder = folder or self._beside

    def new_file(self, now: datetime, parent: Path | None = None) -> Path:
        return _unused(parent or self.folder, f"{self.database.stem}-{now:%Y-%m-%d-%H%M%S}", ".db")

    def newest(self) -> Path | None:
        """Find the newest backup named after this database or a date; bots may share a folder."""
        stem = glob.escape(self.database.stem)
        patterns = (f"{stem}-daily-*.db", f"{stem}-{'[0-9]' * 4}*.db", "[0-9]*.db")
        found: list[Path] = []
        # The bot saves a last copy beside a database that was moved, whichever folder is chosen.
        for folder, pattern in product((self.folder, self._beside), patterns):
            with suppress(OSError):  # The `doctor` command reports an unusable folder.
                found += filter(Path.is_file, folder.glob(pattern))
        return max(found, key=made_at, default=None)

    def check_folder(self) -> None:
        """Raise DatabaseFileError unless the folder is writable and has room for a backup."""
        target = self.folder / self.database.name
        if barred := files.off_limits(target):
            raise DatabaseFileError(
                f"Backups cannot be written in {barred}. Make it a folder that the bot may write."
            )
        files.check_room(self.folder, self.database.stat().st_size if self.database.exists() else 0)

    def make(self, target: Path, stop: Event = files.NEVER) -> None:
        """Write a backup. A damaged copy is kept for salvage, but never offered for a restore."""

        def vet(copy: Path) -> None:
            if faults := files.damage(copy, schema.migrations(), stop):
                is_among_backups = target.parent.resolve() == self.folder.resolve()
                aside = target.with_name(f"{self.database.stem}.damaged")
                kept = copy.replace(aside if is_among_backups else target)
                raise DatabaseFileError(
                    f"{kept} was written, but {self.database} is damaged ({faults[0]}). "
                    "Keep older backups."
                )

        files.back_up(self.database, target, stop, vet)

    def make_for_today(self, now: datetime, keep: int, stop: Event = files.NEVER) -> Path | None:
        """Make today's backup, or return None. Only a sound, non-empty one evicts older ones."""
        prefix = f"{self.database.stem}-daily-"
        target = self.folder / f"{prefix}{now:%Y-%m-%d}.db"
        if target.exists() or _is_empty(self.database):
            return None
        # A chosen folder may hold other programs' files too.
        for unfinished in self.folder.glob(f"{glob.escape(self.database.stem)}-*.db.partial*"):
            if made_at(unfinished) < now - timedelta(days=1):
                unfinished.unlink()
        self.make(target, stop)
        pattern = f"{glob.escape(prefix)}????-??-??.db"
        for old in sorted(set(self.folder.glob(pattern)) - {target}, reverse=True)[keep - 1 :]:
            old.unlink()
        return target

    def check(self, backup: Path) -> files.Contents:
        """Return the backup's contents, or raise DatabaseFileError if it cannot be restored."""
        if not schema.usable_version(backup, len(schema.migrations())):
            raise DatabaseFileError(f"There is no backup at {backup}.")
        if backup.resolve() == self.database.resolve():
            raise DatabaseFileError(f"{backup} is the database itself. Name a backup.")
        if faults := files.damage(backup, schema.migrations()):
            raise DatabaseFileError(f"{backup} is damaged ({faults[0]}). Name an older backup.")
        return files.contents(backup)

    def restore(self, backup: Path, now: datetime) -> Path | None:
        """Restore a backup after copying the old files aside, and return their folder, if any."""
        kept = _unused(self.folder, f"replaced-{now:%Y-%m-%d-%H%M%S}")
        home = self.database.resolve()
        incoming = home.with_name(f"{home.name}.restoring")
        own = [Path(f"{home}{ending}") for ending in ("", *COMPANIONS)]
        try:
            with ExitStack() as stack:
                home.parent.mkdir(parents=True, exist_ok=True)
                stack.callback(files.lock(home).release)
                stack.callback(incoming.unlink, missing_ok=True)
                files.back_up(backup, incoming)
                if present := [file for file in own if file.exists()]:
                    files.check_room(kept, sum(file.stat().st_size for file in present))
                    kept.mkdir(0o700, parents=True)
                    for file in present:
                        shutil.copy2(file, kept)
                    _carry_over_messages(home, incoming)
                for file in own[1:]:
                    file.unlink(missing_ok=True)
                incoming.replace(home)
        except OSError as error:
            raise DatabaseFileError(
                f"{self.database} could not be set aside in {self.folder} and replaced: {error}."
            ) from None
        return kept if present else None


def made_at(backup: Path) -> datetime:
    """Date a backup by its name if its mtime disagrees, since copying a file changes its mtime."""
    written = datetime.fromtimestamp(backup.stat().st_mtime)
    with suppress(ValueError):
        if stamp := re.search(r"\d{4}-\d\d-\d\d-\d{6}", backup.name):
            named = datetime.strptime(stamp[0], "%Y-%m-%d-%H%M%S")
            return written if timedelta(0) <= written - named < timedelta(minutes=1) else named
        if day := re.search(r"\d{4}-\d\d-\d\d", backup.name):
            named = datetime.fromisoformat(day[0])
            return written if written.date() == named.date() else named
    return written


def _carry_over_messages(replaced: Path, restored: Path) -> None:
    """Copy message state from the replaced file, as a restore does not roll Discord back."""
    # If the old file is unreadable, the bot posts new boards and players reopen their panels.
    with suppress(DatabaseFileError, sqlite3.Error):
        if files.schema_version(replaced) != files.schema_version(restored):
            return
        with closing(sqlite3.connect(files.address(restored), uri=True)) as connection:
            connection.execute("ATTACH ? AS replaced", [files.address(replaced)])
            names = connection.execute("SELECT name FROM pragma_table_info('boards')")
            columns = ", ".join(n for (n,) in names if n in ABOUT_MESSAGES or n.startswith("ping_"))
            is_open = "table_id IN (SELECT id FROM main.tables WHERE closed_at IS NULL)"
            connection.executescript(f"""
                BEGIN;
                INSERT INTO main.panels SELECT * FROM replaced.panels WHERE {is_open};
                INSERT INTO main.tokens SELECT * FROM replaced.tokens WHERE {is_open};
                UPDATE main.boards SET ({columns}) = (
                    SELECT {columns} FROM replaced.boards AS old
                    WHERE old.table_id = boards.table_id
                ) WHERE {is_open} AND table_id IN (SELECT table_id FROM replaced.boards);
                UPDATE main.panels SET revision = -1;
                COMMIT;
            """)


def _is_empty(database: Path) -> bool:
    try:
        return not (files.schema_version(database) and files.contents(database).tables)
    except sqlite3.DatabaseError:
        return False  # The backup's own check will name the damage.


def _unused(parent: Path, stem: str, suffix: str = "") -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for name in names if not (path := parent / name).exists())
