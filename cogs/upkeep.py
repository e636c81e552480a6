"""The connection to Discord, the servers that the bot is in, and periodic chores."""

import asyncio
from contextlib import suppress

import discord

from bot.core.cog import Cog
from bot.discord_io import faults
from bot.infra.storage.errors import WriteError

IDLE_SAVE_EVERY = 60
"""With nothing open or due, uptime is saved only this often, in seconds, to spare the disk."""


class Upkeep(Cog):
    """Notices outages, removals and deleted channels, and runs the heartbeat and the sweep."""

    _saved_at = 0.0

    async def cog_load(self) -> None:
        self.bot.background.repeat(self._beat, self.bot.timing.heartbeat, self._beat)
        self.bot.background.repeat(self._sweep, self.bot.timing.sweep, self._sweep)

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.gateway.disconnected(shard_id)

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Catch up now that the shard's servers and the length of its outage are known."""
        self.bot.gateway.session_began(shard_id)
        self.bot.background.spawn(self.display.catch_up())

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.bot.gateway.connected(shard_id)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self.bot.gateway.servers_loaded(shard_id)
        self.bot.background.spawn(self.display.catch_up())  # Some tables needed channels loaded.
        await self._reconcile_servers()

    @Cog.listener()
    async def on_ready(self) -> None:
        """Start the jobs, and look for changes that Discord sent no events for while offline."""
        self.bot.jobs.start()
        self.bot.background.spawn(self._look_for_deleted_channels())
        await self._reconcile_servers()
        await self.bot.store.messages.erase_expired_tokens(self.bot.now())

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        self.bot.uptime.announce(guild.id)
        await self._reconcile_servers()

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_unavailable")
    async def on_availability_change(self, guild: discord.Guild) -> None:
        # On connecting every server sends this, and one announcement follows the last of them.
        if not self.bot.gateway.is_loading(guild.shard_id):
            self.bot.uptime.announce(guild.id)

    async def _beat(self) -> None:
        """Record a heartbeat without awaiting, because a late one counts as downtime."""
        self.bot.uptime.pulse()
        self.bot.background.spawn(self._check_and_store_clocks())

    async def _check_and_store_clocks(self) -> None:
        uptime = self.bot.uptime
        await asyncio.gather(*map(self._check_link, uptime.shards))
        with suppress(WriteError):  # A failed write stops the clocks until a later beat succeeds.
            is_due = abs(self.bot.now() - self._saved_at) >= IDLE_SAVE_EVERY
            if is_due or self.tables.all_open() or self.bot.jobs.is_due_within(IDLE_SAVE_EVERY):
                await self.tables.save_uptime()
                self._saved_at = self.bot.now()
            else:
                await self.bot.store.database.check_files()

    async def _check_link(self, shard: int) -> None:
        if self.tables.has_timer_soon(shard) or not self.bot.uptime.is_serving(shard):
            await self.bot.gateway.check(shard)
        else:
            self.bot.gateway.look(shard)

    async def _sweep(self) -> None:
        await self._reconcile_servers()
        self.bot.jobs.poke()  # The job timer does not notice when the system clock is changed.
        await self.display.catch_up()
        self.bot.dispatch("sweep")  # Features tidy up in their `on_sweep` listeners.
        await self.bot.store.announcements.erase_expired(self.bot.now())
        await self.bot.store.calls.erase_old(self.bot.now())
        await self.bot.store.bars.erase_expired(self.bot.now())
        await self.bot.store.messages.erase_expired_tokens(self.bot.now())

    async def _reconcile_servers(self) -> None:
        """Check which servers still have the bot, even unavailable ones, once all are listed."""
        if self.bot.is_ready() and self.bot.uptime.is_connected:
            await self.bot.retention.reconcile(lambda id_: self.bot.get_guild(id_) is not None)

    async def _look_for_deleted_channels(self) -> None:
        for location in [table.location for table in self.tables.all_open()]:
            guild, channel_id = self.bot.get_guild(location.guild_id), location.nearest_channel_id
            if not channel_id or guild is None or guild.unavailable:
                continue
            if await self._is_lost(guild, channel_id):
                await self.tables.note_deleted(channel_id)

    async def _is_lost(self, guild: discord.Guild, channel_id: int) -> bool:
        """Tell whether the channel is deleted or locked. An archived thread must be fetched."""
        channel: object = guild.get_channel_or_thread(channel_id)
        if channel is None:
            await self.bot.pacer.wait(urgent=False)
            try:
                channel = await self.bot.fetch_channel(channel_id)
            except faults.DISCORD_ERRORS as error:
                return faults.code_of(error) == faults.Code.UNKNOWN_CHANNEL
        return isinstance(channel, discord.Thread) and channel.locked
