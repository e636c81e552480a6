"""The chaos run, in this process, where waiting for a clock costs no real time."""

import logging
from random import Random

from tests.chaos import unruly
from tests.chaos.run import FAULT_SHARE, Chaos
from tests.loopback import Faults, loopback
from tests.network.on_loopback import open_on_loopback


class BotInThisProcess:
    """It cannot be killed, so it is stopped instead."""

    running = True

    def __init__(self, on_loopback, caplog):
        self.database = on_loopback.database
        self.kill = self.terminate = on_loopback.stop
        self._venue = on_loopback
        self._caplog = caplog

    @property
    def log(self):
        return self._caplog.text

    async def start(self, wait):
        await self._venue.start()


async def test_nothing_final_happens_to_people_who_could_not_act(
    tmp_path, errors_logged, caplog, monkeypatch
):
    seed = 1
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setattr(loopback, "POLL_SECONDS", 0.25)
    monkeypatch.setattr(unruly, "WALK_ODDS", 0.5)
    async with open_on_loopback(
        tmp_path, seed, faults=Faults(FAULT_SHARE, seed, callbacks=True)
    ) as on_loopback:
        await on_loopback.start()
        bot = BotInThisProcess(on_loopback, caplog)
        chaos = Chaos(on_loopback.discord, bot, Random(seed), stamina=6, waits_for_clocks=True)
        outcome = await chaos.run(kills=3, tables=6)
    assert outcome.complaints == []
    happenings = "kicks", "outages of a server", "moves, seats and games lost to a clock"
    for happening in (*happenings, "presses of Resume"):
        assert outcome.counts[happening], happening
