"""Finds out whether each shard can hear Discord. A network can go silent and close nothing."""

import asyncio
from collections import defaultdict

from discord.ext import commands

from bot.discord_io.discord_internals import gateway_silence, send_heartbeat
from bot.tables.uptime import Need, Uptime

FRESH = 1.0
PATIENCE = 3.0
"""A click that takes more seconds than this to arrive cannot be answered anyway."""
LOOK_EVERY = 0.1


class GatewayMonitor:
    """Tells `Uptime` how each shard's connection stands."""

    def __init__(self, bot: commands.AutoShardedBot, uptime: Uptime) -> None:
        self._bot = bot
        self._uptime = uptime
        self._connected: set[int] = set()
        self._loading: set[int] = set()
        self._asking: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def session_began(self, shard: int) -> None:
        self._loading.add(shard)
        self.connected(shard)

    def servers_loaded(self, shard: int) -> None:
        self._loading.discard(shard)
        self._uptime.announce()

    def is_loading(self, shard: int) -> bool:
        """Tell whether the shard still awaits its servers, which look unavailable until then."""
        return shard in self._loading

    def connected(self, shard: int) -> None:
        self._connected.add(shard)
        self._uptime.works(Need.LINK, shard)

    def disconnected(self, shard: int) -> None:
        self.look(shard)
        self._connected.discard(shard)
        self._uptime.fails(Need.LINK, shard)

    def look(self, shard: int) -> None:
        """Record when the shard last heard anything. discord.py takes a minute to give up."""
        if shard in self._connected and self._bot.get_shard(shard):
            self._uptime.worked(Need.LINK, shard, ago=gateway_silence(self._bot, shard))

    async def check(self, shard: int) -> None:
        """Do as `look`, but probe a quiet link with a heartbeat, which Discord wants kept rare."""
        if (asking := self._asking[shard]).locked():
            async with asking:
                return  # The check that was already running has recorded the result.
        async with asking:
            if shard in self._connected and self._bot.get_shard(shard):
                self.look(shard)
                is_heard = await self._answers(shard) and shard in self._connected
                (self._uptime.works if is_heard else self._uptime.fails)(Need.LINK, shard)

    async def _answers(self, shard: int) -> bool:
        if gateway_silence(self._bot, shard) < FRESH:
            return True
        await send_heartbeat(self._bot, shard)
        for _ in range(round(PATIENCE / LOOK_EVERY)):
            await asyncio.sleep(LOOK_EVERY)
            if gateway_silence(self._bot, shard) < FRESH:
                return True
        return False
