"""`easy-peasy restore` replaces the database with a backup."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import backups_of, fail, settings_or_exit
from bot.infra.invocation import spelt, typed_path
from bot.infra.storage import files
from bot.infra.storage.backups import made_at
from bot.infra.storage.errors import DatabaseFileError


def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. By default the newest.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Put a backup in the database's place. What it replaces is kept."""
    backups = backups_of(settings_or_exit())
    database = backups.database
    if (backup := file or backups.newest()) is None:
        fail(f"There is no backup in {backups.folder.resolve()}. Name a file.")
    try:
        if files.is_in_use(database):
            fail(f"The bot is running on {database}. Stop it first.")
        held = backups.check(backup)
        typer.echo(f"{backup} is sound, and dated {made_at(backup):%Y-%m-%d %H:%M}.")
        typer.echo(f"Tables in it: {held.tables:,}, of which open: {held.open_tables:,}.")
        if not database.exists():
            typer.echo(f"There is no database at {database.resolve()}. Is this the bot's folder?")
        if not (yes or _agrees(database.resolve())):
            fail("Nothing was changed. With --yes it does not ask.")
        kept = backups.restore(backup, datetime.now())
    except (DatabaseFileError, OSError) as error:
        fail(error)
    typer.echo(f"Restored. Start the bot with `{spelt()}`.")
    if kept and (old := kept / database.resolve().name).exists():
        typer.echo(f"To undo this: {spelt(f'restore {typed_path(old)}')}")
    elif kept:
        typer.echo(f"What was left of the old database is in {kept}.")


def _agrees(database: Path) -> bool:
    try:
        return typer.confirm(f"Make it {database}?")
    except typer.Abort:
        return False
