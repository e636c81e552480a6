"""Tasks and timers that nobody awaits: kept alive, logged when they fail, stopped at exit."""

import asyncio
import logging
import math
import sys
from collections.abc import Callable, Coroutine, Hashable

from bot.infra.storage.errors import DamageError, WriteError

Work = Callable[[], Coroutine[object, object, object]]

CLOCK_TICK = 1 / 64 if sys.platform == "win32" else 0
BUSY_LAG = 0.008 + 2 * CLOCK_TICK
"""A timer that rings this many seconds late shows that the loop has more work than time.

On an idle Windows a timer can seem two ticks late, as both the wait and the clock go by ticks.
"""
BUSY_FOR = 0.25
BUSY_PAUSE = 2.0

log = logging.getLogger(__name__)


class Background:
    """Owns the bot's tasks, and its timers by key."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._timers: dict[Hashable, asyncio.Handle] = {}
        self._is_asked_for: dict[Work, bool] = {}
        self._closed = False
        self._busy_until = -math.inf

    @property
    def is_busy(self) -> bool:
        return self.was_busy_within(0)

    def was_busy_within(self, seconds: float) -> bool:
        return asyncio.get_running_loop().time() - seconds < self._busy_until

    def spawn(self, work: Coroutine[object, object, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def ask_for(self, work: Work) -> None:
        """Spawn the work. However often it is asked for while it runs, it runs only once more."""

        async def run() -> None:
            try:
                self._is_asked_for[work] = False
                await work()
            finally:
                if self._is_asked_for.pop(work):
                    self.ask_for(work)

        if work not in self._is_asked_for:
            self.spawn(run())
        self._is_asked_for[work] = True

    def set_timer(self, key: Hashable, delay: float, work: Work) -> None:
        """Spawn `work` after the delay, replacing any timer with the same key."""
        self.call_later(key, delay, lambda: self.spawn(work()))

    def call_later(self, key: Hashable, delay: float, callback: Callable[[], object]) -> None:
        """Call `callback` after the delay, replacing any timer with the same key."""
        self.cancel_timer(key)
        if self._closed:
            return
        loop = asyncio.get_running_loop()
        if delay > 0:
            self._timers[key] = loop.call_later(delay, self._ring, key, callback)
        else:  # simcord spins on a zero-length timer, starving the threads that it waits for.
            self._timers[key] = loop.call_soon(self._ring, key, callback)

    def call_when_calm(self, key: Hashable, delay: float, callback: Callable[[], object]) -> None:
        """Work like `call_later`, but postpone the call while the event loop is running late."""
        now = asyncio.get_running_loop().time
        due = now() + delay

        def ring() -> None:
            if now() - due > BUSY_LAG:
                self._busy_until = now() + BUSY_FOR
            if delay and self.is_busy:
                self.call_when_calm(key, max(delay, BUSY_PAUSE), callback)
            else:
                callback()

        self.call_later(key, delay, ring)

    def has_timer(self, key: Hashable) -> bool:
        return key in self._timers

    def cancel_timer(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def repeat(self, key: Hashable, period: float, work: Work) -> None:
        async def once() -> None:
            try:
                await work()
            finally:
                self.set_timer(key, period, once)

        self.set_timer(key, period, once)

    async def close(self) -> None:
        self._closed = True
        for key in list(self._timers):
            self.cancel_timer(key)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _ring(self, key: Hashable, callback: Callable[[], object]) -> None:
        del self._timers[key]
        callback()

    def _reap(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            log_failure("Background work", task.exception())


def log_failure(what: str, error: BaseException | None) -> None:
    if isinstance(error, WriteError):
        log.warning("The database refused a write: %s", error)
    elif error and not isinstance(error, DamageError):  # The database logs damage itself.
        log.error("%s failed", what, exc_info=error)
