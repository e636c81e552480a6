"""Tasks and timers that nobody awaits: kept alive, logged when they fail, stopped at exit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._closed = False

    def spawn(self, work: Coroutine[object, object, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def set_timer(self, key: Hashable, delay: float, work: Callable[[], Awaitable[object]]) -> None:
        """Replaces any timer with the same key."""
        self.cancel_timer(key)
        if not self._closed:
            loop = asyncio.get_running_loop()
            self._timers[key] = loop.call_later(max(0.0, delay), self._ring, key, work)

    def has_timer(self, key: Hashable) -> bool:
        return key in self._timers

    def cancel_timer(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def repeat(self, key: Hashable, period: float, work: Callable[[], Awaitable[object]]) -> None:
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

    def _ring(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            await work()

        del self._timers[key]
        self.spawn(run())

    def _reap(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
