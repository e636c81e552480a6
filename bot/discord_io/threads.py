"""Opens threads, for which Discord has a separate rate limit that can last minutes."""

from collections.abc import Callable

import discord

from bot.discord_io.discord_internals import create_thread, rename_thread
from bot.discord_io.pacer import Pacer

FOR_AN_EVENING, FOR_DAYS = 60, 10080
"""A thread is archived after this many quiet minutes. FOR_DAYS outlasts a correspondence turn."""


class Threads:
    """Opens threads. When a server is rate limited, it fails at once until the limit ends."""

    def __init__(self, client: discord.Client, pacer: Pacer, now: Callable[[], float]) -> None:
        self._client = client
        self._pacer = pacer
        self._now = now
        self._limited_until: dict[int, float] = {}

    async def open(self, channel: discord.TextChannel, name: str, quiet_minutes: int) -> int:
        """Return the id of a new public thread, or raise `discord.RateLimited`."""
        if (wait := self._limited_until.get(channel.guild.id, 0) - self._now()) > 0:
            raise discord.RateLimited(wait)
        await self._pacer.wait(urgent=True)
        try:
            return await create_thread(self._client, channel.id, name, quiet_minutes)
        except discord.RateLimited as error:
            self._limited_until[channel.guild.id] = self._now() + error.retry_after
            raise

    async def rename(self, thread_id: int, name: str) -> None:
        """Rename a thread if the bot opened it. Discord allows that twice in ten minutes."""
        client = self._client
        if (thread := client.get_channel(thread_id)) is None:
            await self._pacer.wait(urgent=False)
            thread = await client.fetch_channel(thread_id)
        own_id = client.user and client.user.id
        if isinstance(thread, discord.Thread) and thread.owner_id == own_id and thread.name != name:
            await self._pacer.wait(urgent=False)
            await rename_thread(client, thread_id, name)
