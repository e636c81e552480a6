"""Numbered migrations. A released one is never edited: add the next number."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.infra.storage import files
from bot.infra.storage.errors import DatabaseFileError

OLDEST_SQLITE = (3, 31)
"""All SQL must run on this version: no iif, UPDATE FROM, RETURNING or untargeted DO UPDATE."""


class NewerDatabaseError(DatabaseFileError):
    """A later release has migrated the file past what this one knows."""


def migrations() -> list[str]:
    folder = resources.files("bot.infra.storage") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts]


def usable_version(path: Path, latest: int) -> int:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseFileError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Easy Peasy needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Upgrade SQLite, or use another Python."
        )
    version = files.schema_version(path)
    if version > latest:
        raise NewerDatabaseError(
            f"{path} is from a newer release of Easy Peasy (schema {version}; this one knows "
            f"{latest}). Upgrade the bot, or restore a backup."
        )
    return version


def migrate(path: Path, scripts: Sequence[str]) -> None:
    """Bring the file up to date in one transaction, after backing it up."""
    version = usable_version(path, len(scripts))
    if version == len(scripts):
        return
    if version:
        # Each version has one backup name, so that a bot in a restart loop cannot fill the disk.
        files.back_up(path, path.with_name(f"{path.name}.schema-{version}.bak"))
    else:
        files.create_private(path)
    script = "\n".join(scripts[version:])
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(
                "PRAGMA secure_delete = ON;"
                f"BEGIN IMMEDIATE; {script}\n; PRAGMA application_id = {files.APPLICATION_ID};"
                f"PRAGMA user_version = {len(scripts)}; COMMIT;"
            )
    except sqlite3.Error as error:
        raise DatabaseFileError(
            f"{path} could not be brought up to date, and is as it was: {error}."
        ) from None
