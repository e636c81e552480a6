import asyncio
import time

from bot.infra import background as module
from bot.infra.background import Background
from bot.infra.storage.errors import WriteError


async def test_a_call_that_wants_calm_is_put_off_while_the_loop_runs_late(monkeypatch):
    monkeypatch.setattr(module, "BUSY_PAUSE", 0.01)
    background, called = Background(), asyncio.Event()
    background.call_when_calm("key", 0.001, called.set)
    time.sleep(3 * module.BUSY_LAG)  # noqa: ASYNC251 - this is the overload
    for _ in range(2):
        await asyncio.sleep(0)
    assert (called.is_set(), background.has_timer("key")) == (False, True)
    await asyncio.wait_for(called.wait(), 10)


async def test_work_that_is_asked_for_while_it_runs_follows_only_once():
    background, runs = Background(), []

    async def work():
        runs.append(len(runs))
        for _ in range(3 * (len(runs) == 1)):
            background.ask_for(work)
            await asyncio.sleep(0)
        raise WriteError("a failed run must not lose the next")

    for expected in (2, 3):
        background.ask_for(work)
        background.ask_for(work)
        for _ in range(10):
            await asyncio.sleep(0)
        assert len(runs) == expected
