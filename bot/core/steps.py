"""The base of the jobs that move a tournament or a challenge on, and keep its posts true."""

import asyncio
from abc import ABC, abstractmethod

from bot.core.client import EasyPeasy
from bot.discord_io import faults
from bot.tables.refusals import RefusedError

RETRY_SECONDS = 2.0
OUTAGE_RETRY_SECONDS = 10.0
SHUT_OUT_FOR = 10 * 60
"""A step that its server or channel would not take is tried again after this many seconds."""


class Steps(ABC):
    """A job whose steps are each stored when they are done, and can be repeated without harm."""

    bot: EasyPeasy

    @abstractmethod
    async def server_of(self, key: str) -> int: ...

    @abstractmethod
    async def step(self, key: str) -> float | None:
        """Do all that is due, and return when to run again."""

    async def run(self, key: str) -> float | None:
        bot = self.bot
        try:
            guild_id = await self.server_of(key)
        except RefusedError:
            return None  # The job's subject has been erased with its server's data.
        # No deadline may pass while a silent gateway keeps people's clicks from arriving.
        await bot.gateway.check(bot.uptime.shard_of(guild_id))
        if bot.uptime.is_down(guild_id):
            return bot.now() + OUTAGE_RETRY_SECONDS
        try:
            due = await self.step(key)
        except faults.DISCORD_ERRORS as error:
            bot.sender.report(f"{type(self).__name__} left for later", error)
            return bot.now() + RETRY_SECONDS
        await asyncio.sleep(bot.timing.board_rest)  # This merges quick changes into one edit.
        return due
