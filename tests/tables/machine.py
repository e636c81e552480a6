"""What the state machines share: the real services on a simulated clock, and their troubles."""

import asyncio
import shutil
import tempfile
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

import discord
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from bot.infra.storage.files import back_up
from bot.tables.refusals import RefusedError
from bot.tables.uptime import Need, Reach
from tests.network import loop as simulated
from tests.tables.without_discord import open_without_discord

GUILD, PAUSE = 7, 1.5
TROUBLES = ["link", "sleep", "clock", "restart", "restore", "absent"]


def now():
    return discord.utils.utcnow().timestamp()


def seeded(examples, steps):
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


class TroubledMachine(RuleBasedStateMachine):
    """It keeps its own account of the time in which people could act."""

    HEARTBEAT = 600

    def __init__(self):
        super().__init__()
        self.stack, self.running = ExitStack(), AsyncExitStack()
        self.loop = simulated.SkippingLoop()
        self.run = self.loop.run_until_complete
        self.path = Path(self.stack.enter_context(tempfile.TemporaryDirectory())) / "games.db"
        self.stack.enter_context(patch.object(simulated, "LONGEST_SKIP", self.HEARTBEAT))
        self.stack.enter_context(self.loop.in_charge())
        self.faults = []
        self.unserved = self.outages = 0
        self.is_absent = False

    def teardown(self):
        self.run(self.running.aclose())
        self.stack.close()
        self.loop.close()

    def open(self):
        opening = open_without_discord(self.path, now, 0, PAUSE, self.HEARTBEAT)
        self.services = self.run(self.running.enter_async_context(opening))
        self.services.uptime.reach_of = lambda _: Reach.ABSENT if self.is_absent else Reach.PRESENT
        self.tables = self.services.tables

    def attempt(self, use_case):
        with suppress(RefusedError):
            return self.run(use_case)

    def sleep(self, seconds):
        self.run(asyncio.sleep(seconds))

    def call(self, function, *arguments):
        """Inside the loop, which timers and the simulated clock need."""

        async def inside():
            return function(*arguments)

        return self.run(inside())

    @property
    def served(self):
        return self.loop.time() - self.unserved

    def all_that_is_final(self):
        """Whatever must not change while nobody can act."""
        raise NotImplementedError

    def look(self):
        """Let the services notice what has happened."""
        self.sleep(0.01)

    def after_trouble(self, is_long):
        raise NotImplementedError

    @rule(kind=st.sampled_from(TROUBLES), seconds=st.sampled_from([200, 701, 1999, 8 * 3600]))
    def have_trouble(self, kind, seconds):
        self.outages += 1
        if kind in ("sleep", "clock"):  # These are noticed only once a heartbeat is overdue.
            seconds += self.HEARTBEAT
        self.call(self.services.uptime.works, Need.LINK, 0)
        if kind == "clock":
            self.loop.wall_clock_error += seconds * (-1) ** seconds
            self.look()
        elif kind == "absent":
            self._shut_out(seconds)
        else:
            self._stop(kind, seconds)
        self.after_trouble(kind == "restore" or (kind != "clock" and seconds > 1800))

    def _shut_out(self, seconds):
        self.is_absent = True
        self.call(self.services.uptime.look_at, GUILD)
        self.call(self.services.uptime.announce)
        self.look()
        before = self.all_that_is_final()
        self.unserved += seconds
        self.sleep(seconds)
        self.look()
        assert self.all_that_is_final() == before
        self.is_absent = False
        self.call(self.services.uptime.announce)
        self.look()

    def _stop(self, kind, seconds):
        is_restart = kind in ("restart", "restore")
        if is_restart:
            self.run(self.running.aclose())
        elif kind == "link":
            self.call(self.services.uptime.fails, Need.LINK, 0)
        if kind == "restore":
            back_up(self.path, copy := self.path.with_name("backup.db"))
            shutil.move(copy, self.path)
        self.loop.suspend(seconds)
        self.unserved += seconds
        if is_restart:
            self.open()
        self.call(self.services.uptime.works, Need.LINK, 0)
        self.look()
