"""Kills the bot on simcord in the middle of its work, while simulated days go by."""

import asyncio
from contextlib import contextmanager, suppress
from unittest.mock import patch

from bot.discord_io import sender
from bot.infra.storage.database import Database

NEXT_DUE = """SELECT min(due) FROM (
    SELECT due_at AS due FROM jobs UNION SELECT wake_at FROM tables WHERE closed_at IS NULL
) WHERE due > ?"""


class Killer:
    """After a kill nothing more is stored or sent, and the next bot has only the file to go on.

    A kill comes just before or just after a commit or a call, so a call may land unheard.
    """

    def __init__(self, on_simcord, random):
        self.kills = 0
        self._on_simcord = on_simcord
        self._random = random

    async def during(self, work, within):
        """Do the work, and kill the bot at one of its first `within` commits and calls, if any."""
        on_simcord, self._chances_left = self._on_simcord, self._random.randint(1, 2 * within)
        await on_simcord.bot.tables.save_uptime()  # The real bot does this every few seconds.
        with self._fatal(Database, "write"), self._fatal(sender, "request"):
            await work()
            if is_dead := self._chances_left <= 0:
                with suppress(asyncio.CancelledError):  # The last saves fail too.
                    await on_simcord.stop()
        if is_dead:
            for record in on_simcord.backend.interactions.values():
                record.responded = True  # Discord has told its person that the click failed.
            await on_simcord.start(down_for=5)

    async def wait(self, seconds, within):
        """Let time pass, and try to kill the bot whenever something falls due."""
        on_simcord = self._on_simcord
        end = on_simcord.bot.now() + seconds
        while True:
            now = on_simcord.bot.now()
            [(due,)] = on_simcord.sql(NEXT_DUE, now + 1)
            if due is None or due > end - 10:
                return await on_simcord.wait(end - now)
            await on_simcord.wait(due - now - 1)
            await self.during(lambda: on_simcord.wait(2), within)

    @contextmanager
    def _fatal(self, owner, name):
        real = getattr(owner, name)

        def live_on():
            self._chances_left -= 1
            if self._chances_left == 0:
                self.kills += 1
                self._dying = asyncio.create_task(self._on_simcord.bot.background.close())
            if self._chances_left <= 0:
                raise asyncio.CancelledError

        async def mortal(*arguments, **options):
            live_on()
            result = await real(*arguments, **options)
            live_on()
            return result

        with patch.object(owner, name, mortal):
            yield
