"""Runs stored jobs when they are due. A crash may repeat a job, so each must be idempotent."""

import logging
from collections.abc import Awaitable, Callable
from math import inf

from bot.infra.background import Background
from bot.infra.storage.errors import DamageError, WriteError
from bot.infra.storage.jobs import Job, JobStore

AT_ONCE = 20
RETRY_SECONDS = 30.0

Handler = Callable[[str], Awaitable[float | None]]
"""A handler takes the job's key, and returns when to run again, or None if the job is done."""

log = logging.getLogger(__name__)


class Jobs:
    """Runs due jobs through their handlers, and never runs the same job twice at once."""

    def __init__(self, store: JobStore, background: Background, now: Callable[[], float]) -> None:
        self.handlers: dict[str, Handler] = {}
        self._store = store
        self._background = background
        self._now = now
        self._is_started = False
        self._running: set[tuple[str, str]] = set()
        self._finished = 0
        self._next_due_at = inf

    def start(self) -> None:
        """Begin running jobs. Call this only once Discord has listed the bot's servers."""
        self._is_started = True
        self.poke()

    def poke(self) -> None:
        if self._is_started:
            self._background.set_timer((self, "now"), 0, self._start_due)

    def is_due_within(self, seconds: float) -> bool:
        return bool(self._running) or self._next_due_at <= self._now() + seconds

    async def schedule(self, kind: str, key: str, due_at: float) -> None:
        await self._store.schedule(kind, key, due_at)
        self.poke()

    async def schedule_now(self, kind: str, *keys: str) -> None:
        for key in keys:
            await self.schedule(kind, key, self._now())

    async def _start_due(self) -> None:
        finished, jobs = self._finished, await self._store.earliest(AT_ONCE)
        if finished != self._finished:
            return  # A job finished during the read and will trigger a fresh one.
        self._next_due_at = min((job.due_at for job in jobs), default=inf)
        for job in jobs:
            if job.due_at > self._now():
                self._background.set_timer(
                    (self, "next"), job.due_at - self._now(), self._start_due
                )
                return
            if (job.kind, job.key) not in self._running:
                self._running.add((job.kind, job.key))
                self._background.spawn(self._run(job))

    async def _run(self, job: Job) -> None:
        try:
            # Test the disk first, or a job could post and then fail to record that it did.
            await self._store.set_due(job, self._now())
            await self._store.set_due(job, await self._attempt(job))
            self.poke()
        except WriteError as error:
            log.warning("The database refused a write: %s", error)
            self._background.set_timer((self, "next"), RETRY_SECONDS, self._start_due)
        finally:
            self._running.remove((job.kind, job.key))
            self._finished += 1

    async def _attempt(self, job: Job) -> float | None:
        try:
            return await self.handlers[job.kind](job.key)
        except (WriteError, DamageError) as error:
            log.warning("A %s job waits for the database: %s", job.kind, error)
        except Exception:
            log.exception("A %s job failed, and will be tried again", job.kind)
        return self._now() + RETRY_SECONDS
