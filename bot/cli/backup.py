"""`easy-peasy backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, settings_or_exit
from bot.storage.errors import DatabaseFileError
from bot.storage.files import back_up


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database to FILE. Safe while games are running."""
    database = settings_or_exit().database
    try:
        back_up(database, file)
    except DatabaseFileError as error:
        fail(error)
    typer.echo(f"Backed up {database} to {file}.")
