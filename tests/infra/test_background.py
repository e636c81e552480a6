import asyncio
import runpy
import sys
import time
from contextlib import closing
from random import Random

import pytest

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


class IdleWindows(asyncio.SelectorEventLoop):
    """A loop whose clock goes by Windows' ticks, and whose waits end up to a tick late."""

    TICK = 1 / 64

    def __init__(self):
        super().__init__()
        self._true_time, self._random = 0.0, Random(1)
        self._clock_resolution = self.TICK
        self._selector.select = self._wait

    def time(self):
        return self._true_time // self.TICK * self.TICK

    def _wait(self, timeout):
        self._true_time += timeout and timeout + self._random.uniform(0, self.TICK)
        return []


@pytest.mark.parametrize(("platform", "seems_busy"), [("win32", False), ("linux", True)])
def test_the_ticks_of_windows_clock_are_not_taken_for_work(monkeypatch, platform, seems_busy):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        background = runpy.run_path(module.__file__)["Background"]()

    async def was_ever_busy():
        seen = []
        for number in range(500):
            background.call_when_calm(number, 0.1 + number / 1000, lambda: None)
            await asyncio.sleep(0.1)
            seen.append(background.is_busy)
        return any(seen)

    with closing(IdleWindows()) as loop:
        assert loop.run_until_complete(was_ever_busy()) == seems_busy
