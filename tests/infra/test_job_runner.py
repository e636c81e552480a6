"""A stored job runs once each time that it is scheduled, however reads and runs overlap."""

import asyncio

import pytest

from bot.infra.background import Background
from bot.infra.jobs import Jobs
from bot.infra.storage.database import open_database
from bot.infra.storage.jobs import JobStore

NOW = 1000.0


class SlowJobStore(JobStore):
    """This is the real store, but a test can delay the answer to one of its reads."""

    def __init__(self, database):
        super().__init__(database)
        self.delay_next_read_until = None
        self.has_read = asyncio.Event()

    async def earliest(self, count):
        release, self.delay_next_read_until = self.delay_next_read_until, None
        jobs = await super().earliest(count)
        self.has_read.set()
        if release:
            await release.wait()
        return jobs

    async def next_read(self):
        self.has_read.clear()
        await self.has_read.wait()


class Runner:
    """The real runner has one kind of job here, which goes on until `may_finish` is set."""

    def __init__(self, store, background):
        self.store = store
        self.jobs = Jobs(store, background, lambda: NOW)
        self.jobs.handlers["post"] = self._post
        self.begun = asyncio.Queue()
        self.may_finish = asyncio.Event()

    async def _post(self, key):
        self.begun.put_nowait(key)
        await self.may_finish.wait()

    async def next_to_begin(self):
        """Schedule one more job, so that there is an answer even if no other job begins."""
        await self.jobs.schedule("post", "nothing else", NOW)
        return await self.begun.get()


@pytest.fixture
async def runner(tmp_path, errors_logged):
    """The job with the key "podium" has begun, and has not finished."""
    async with open_database(tmp_path / "games.db") as database:
        background = Background()
        runner = Runner(SlowJobStore(database), background)
        await runner.jobs.schedule("post", "podium", NOW)
        runner.jobs.start()
        await runner.begun.get()
        yield runner
        await background.close()


async def test_a_job_that_finishes_while_the_list_is_being_read_does_not_run_again(runner):
    runner.store.delay_next_read_until = stale_list_arrives = asyncio.Event()
    runner.jobs.poke()
    await runner.store.next_read()
    runner.may_finish.set()
    await runner.store.next_read()  # The runner reads the list again when a job has finished.
    stale_list_arrives.set()
    assert await runner.next_to_begin() == "nothing else"


async def test_a_job_that_is_scheduled_anew_while_it_runs_is_run_again_afterwards(runner):
    await runner.jobs.schedule("post", "podium", NOW)
    await runner.store.next_read()
    runner.may_finish.set()
    await runner.store.next_read()
    assert await runner.next_to_begin() == "podium"
