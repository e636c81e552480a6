"""One writer for each message. Marks that arrive while it works merge into one more drawing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.background import Background
from bot.storage.errors import UnreadableTableError, WriteError
from bot.ui import faults
from bot.ui.gauges import Gauges

MOST_RETRIES = 8
LONGEST_BACKOFF = 15.0

Key = tuple[object, ...]
"""A kind of message, then ids. The log gets the first two, as the third is a person's."""
Draw = Callable[[int], Awaitable[float | None]]
"""Takes the number of failures in a row, draws the newest state, and returns seconds to rest."""

log = logging.getLogger(__name__)


class Refresher:
    def __init__(self, background: Background, gauges: Gauges, first_retry: float) -> None:
        self._background = background
        self._gauges = gauges
        self._first_retry = first_retry
        self._writers: dict[Key, asyncio.Event] = {}
        self._stale: set[Key] = set()

    @property
    def backlog(self) -> int:
        return len(self._writers)

    def mark(self, key: Key, draw: Draw) -> None:
        self._stale.add(key)
        if key not in self._writers:
            self._writers[key] = asyncio.Event()
            self._background.spawn(self._write(key, draw))

    async def settled(self, key: Key) -> None:
        if done := self._writers.get(key):
            await done.wait()

    async def _write(self, key: Key, draw: Draw) -> None:
        try:
            await asyncio.sleep(0)  # Let the answer to the click that caused this go out first.
            while key in self._stale:
                if rest := await self._draw_with_retries(key, draw):
                    await asyncio.sleep(rest)
        except UnreadableTableError as error:
            log.error("The %s; its messages stay as they are", error)
        finally:
            self._stale.discard(key)
            self._writers.pop(key).set()

    async def _draw_with_retries(self, key: Key, draw: Draw) -> float | None:
        for failures in range(MOST_RETRIES + 1):
            self._stale.discard(key)
            try:
                return await draw(failures)
            except WriteError as error:
                log.warning("The database refused to note a message: %s", error)
                return None
            except faults.DISCORD_ERRORS as error:
                self._gauges.note_error(error)
                if not faults.is_transient(error):
                    log.error("Discord refused %s: %s", key[:2], faults.describe(error))
                    return None
                if failures == MOST_RETRIES:
                    log.warning("Leaving %s for later: %s", key[:2], faults.describe(error))
                    return None
                await asyncio.sleep(min(self._first_retry * 2**failures, LONGEST_BACKOFF))
        return None
