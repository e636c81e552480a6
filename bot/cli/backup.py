"""`easy-peasy backup`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, settings_or_exit
from bot.storage.errors import DatabaseFileError
from bot.storage.files import back_up, damage


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database to FILE. Safe while games are running."""
    database = settings_or_exit().database
    if os.path.lexists(file):
        fail(f"{file} exists already. Name a new file for the backup.")
    try:
        back_up(database, file)
    except DatabaseFileError as error:
        fail(error)
    if faults := damage(file):
        fail(f"{file} was written, but {database} is damaged ({faults[0]}). Keep older backups.")
    typer.echo(f"Backed up {database} to {file}.")
