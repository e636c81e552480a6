"""Decides who may see a location, for everything that lists or shows games."""

from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.discord_io import faults
from bot.discord_io.pacer import Pacer
from bot.discord_io.permissions import public_parent
from bot.discord_io.reply import Reply
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Location

OBFUSCATED_NAME = "___hidden___"
LOOKUPS_PER_REQUEST = 20
PARENTS_REMEMBERED = 10_000


class Visibility:
    """Remembers the parents of archived threads, which older tables were stored without."""

    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self._client = client
        self._pacer = pacer
        self.parents: LRUCache[int, int] = LRUCache(PARENTS_REMEMBERED)

    def of(self, reply: Reply) -> "Sight":
        return Sight(self, reply)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Ask Discord, which tells nobody of a member's leaving. In doubt they have not left."""
        if guild := self._client.get_guild(guild_id):
            await self._pacer.wait(urgent=True)
            try:
                await guild.fetch_member(user_id)
            except faults.DISCORD_ERRORS as error:
                return isinstance(error, discord.NotFound)
        return False

    async def look_up(self, channel_id: int) -> None:
        await self._pacer.wait(urgent=True)
        with suppress(*faults.DISCORD_ERRORS):
            try:
                self.parents[channel_id] = public_parent(
                    await self._client.fetch_channel(channel_id)
                )
            except (discord.NotFound, discord.Forbidden):
                self.parents[channel_id] = NO_CHANNEL


class Sight:
    """What one person can see, for one request. A location counts as hidden when in doubt."""

    def __init__(self, visibility: Visibility, reply: Reply) -> None:
        self._visibility = visibility
        self._reply = reply
        self._guild = reply.interaction.client.get_guild(reply.guild_id)
        self._lookups_left = LOOKUPS_PER_REQUEST

    async def can_see(self, location: Location) -> bool:
        reply = self._reply
        if location.guild_id == NO_GUILD or location.guild_id != reply.guild_id:
            return False
        channel_id = location.parent_id or location.channel_id
        if reply.interaction.permissions.administrator:
            return True
        if channel_id == NO_CHANNEL:
            return False
        if reply.channel_id in (location.channel_id, channel_id):
            return True
        channel_id = await self._governing(channel_id)
        channel, member = self._channel(channel_id), reply.interaction.user
        if channel is None or is_obfuscated(channel) or not isinstance(member, discord.Member):
            return channel_id != NO_CHANNEL and channel_id in (
                reply.channel_id,
                reply.location.parent_id,
            )
        return channel.permissions_for(member).view_channel

    def cannot_tell(self, location: Location) -> bool:
        """Tell whether the channel is hidden from the bot, which then cannot know who sees it."""
        channel = self._channel(location.parent_id or location.channel_id)
        return channel is not None and is_obfuscated(channel)

    def _channel(self, channel_id: int) -> discord.abc.GuildChannel | None:
        return self._guild.get_channel(channel_id) if self._guild else None

    async def _governing(self, channel_id: int) -> int:
        """Return the channel whose permissions decide, or NO_CHANNEL for a private thread."""
        parents = self._visibility.parents
        if self._guild is None or self._guild.get_channel(channel_id):
            return channel_id
        if thread := self._guild.get_thread(channel_id):
            return public_parent(thread)
        if channel_id not in parents and self._lookups_left:
            self._lookups_left -= 1
            await self._visibility.look_up(channel_id)
        return parents.get(channel_id, NO_CHANNEL)


def is_obfuscated(channel: discord.abc.GuildChannel) -> bool:
    return channel.name == OBFUSCATED_NAME
