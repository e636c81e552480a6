"""Make backups, both for `easy-peasy backup` and daily while the bot runs."""

import asyncio
import logging
import os
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated, TypeVar

import typer

from bot.cli.common import backups_of, fail, settings_or_exit
from bot.infra.background import Background
from bot.infra.config import Settings
from bot.infra.storage.errors import DatabaseFileError

BETWEEN_LOOKS = 600
AFTER_A_FAILURE = 6 * 3600

T = TypeVar("T")

log = logging.getLogger(__name__)


def backup(
    file: Annotated[
        str, typer.Argument(help="The new file, or a folder for it. By default the backup folder.")
    ] = "",
) -> None:
    """Copy the database. Safe while games are running."""
    backups = backups_of(settings_or_exit())
    target, usual = Path(file) if file else backups.folder, backups.folder
    try:
        if file.endswith(("/", os.sep)) or target.is_dir() or target.resolve() == usual.resolve():
            target = backups.new_file(datetime.now(), target)
        if os.path.lexists(target):
            fail(f"{target} exists already. Name a new file for the backup.")
        # The copy runs in a thread so that Ctrl-C can stop it at once.
        asyncio.run(_in_thread(partial(backups.make, target)))
    except (DatabaseFileError, OSError) as error:
        fail(error)
    typer.echo(f"Backed up {backups.database} to {target}.")


def back_up_daily(background: Background, settings: Settings) -> None:
    backups, keep = backups_of(settings), settings.backups

    async def look() -> None:
        pause = BETWEEN_LOOKS
        try:
            if made := await _in_thread(partial(backups.make_for_today, datetime.now(), keep)):
                log.info("Backed up to %s.", made)
        except (DatabaseFileError, OSError) as error:
            log.warning("Today's backup failed, and older ones are kept: %s", error)
            pause = AFTER_A_FAILURE
        background.set_timer(look, pause, look)

    if keep:
        background.spawn(look())


async def _in_thread(work: Callable[[Event], T]) -> T:
    """Run work in a thread. If cancelled, wait for it to stop, as the database may close next."""
    stop = Event()
    thread = asyncio.ensure_future(asyncio.to_thread(work, stop))
    try:
        return await asyncio.shield(thread)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.gather(thread, return_exceptions=True)
        raise
