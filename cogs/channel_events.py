"""What happens in tables' channels: chat, deletions and changed permissions."""

import discord
from discord.abc import GuildChannel

from bot.core.cog import Cog


class ChannelEvents(Cog):
    """Passes channel events on to tables. A missed event is noticed when the next call fails."""

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user and (
            live := await self.display.open_in(message.channel.id)
        ):
            live.board.saw_chat()

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if live := await self.display.open_in(event.channel_id):
            live.board.saw_deletion({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if live := await self.display.open_in(event.channel_id):
            live.board.saw_deletion(event.message_ids)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.note_deleted(event.thread_id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self.tables.note_deleted(channel.id)
        # Discord deletes the channel's threads too, without sending events for them.
        for thread in channel.guild.threads:
            if thread.parent_id == channel.id:
                await self.tables.note_deleted(thread.id)

    @Cog.listener()
    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            self.display.try_again(after.guild.id)  # The channel's threads are affected too.

    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    async def on_permissions_update(
        self, before: object, after: discord.Role | discord.Member
    ) -> None:
        self.display.try_again(after.guild.id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Treat a locked thread as a deleted one, since no button in it works."""
        if event.data["thread_metadata"].get("locked"):
            await self.tables.note_deleted(event.thread_id)
        else:
            self.display.try_again(event.thread_id)

    @Cog.listener("on_thread_join")
    @Cog.listener("on_guild_join")
    async def on_let_in(self, place: discord.Thread | discord.Guild) -> None:
        self.display.try_again(place.id)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Retry after a server's outage, but not on connecting, when every server sends this."""
        if not self.bot.gateway.is_loading(guild.shard_id):
            self.display.try_again(guild.id)
