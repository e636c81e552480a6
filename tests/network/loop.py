"""An event loop that skips every wait, so that latency and 15-minute tokens cost no real time."""

import asyncio
import selectors
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import patch

import aiosqlite
import discord

from bot.discord_io import discord_internals

LONGEST_SKIP = 0.25
"""Sockets are looked at between skips, so one that the system is slow to fill loses little."""


class _Selector(selectors.DefaultSelector):
    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.jobs = 0
        """Under way on other threads. Time stands still for them."""

    def select(self, timeout=None):
        if timeout != 0 and (self.jobs or timeout is None):
            return super().select(0.01)
        if not (events := super().select(0)):
            self.now += min(timeout, LONGEST_SKIP)
        return events


class SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._clock = _Selector()
        self.wall_clock_error = 0.0
        super().__init__(self._clock)
        # asyncio runs a timer up to one tick of the system early, which on Windows is 16 ms.
        # This clock would then never reach a time that is nearer than that.
        self._clock_resolution = 1e-9

    def time(self) -> float:
        return self._clock.now

    def suspend(self, seconds: float) -> None:
        """Time passes, and nothing runs."""
        self._clock.now += seconds

    def run_in_executor(self, executor, func, *args):
        return asyncio.ensure_future(
            self._unhurried(super().run_in_executor(executor, func, *args))
        )

    async def _unhurried(self, job):
        self._clock.jobs += 1
        try:
            return await job
        finally:
            self._clock.jobs -= 1

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Of the date, and of the waits for the database."""
        began = datetime(2026, 1, 1, tzinfo=UTC)

        def date() -> datetime:
            return began + timedelta(seconds=self.time() + self.wall_clock_error)

        timers = SimpleNamespace(**vars(time) | {"perf_counter": self.time, "time": self.time})
        execute = aiosqlite.Connection._execute
        with (
            patch.object(discord.utils, "utcnow", date),
            patch.object(discord.gateway, "time", timers),
            patch.object(discord_internals, "time", timers),
            patch.object(
                aiosqlite.Connection, "_execute", lambda *a, **k: self._unhurried(execute(*a, **k))
            ),
        ):
            yield
