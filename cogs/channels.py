"""What happens in tables' channels: chat, deletions and changed permissions."""

import discord
from discord.abc import GuildChannel

from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog


class Channels(Cog):
    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot:
            await self.display.saw_chat(message.channel.id)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.display.saw_deletion(event.channel_id, {event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.display.saw_deletion(event.channel_id, event.message_ids)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.close_in(event.thread_id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self.tables.close_in(channel.id)
        # Its threads go with it, without events of their own.
        for thread in channel.guild.threads:
            if thread.parent_id == channel.id:
                await self.tables.close_in(thread.id)

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    async def on_permissions_update(
        self, before: object, after: GuildChannel | discord.Role | discord.Member
    ) -> None:
        self.display.permissions_changed(after.guild.id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.display.permissions_changed(event.guild_id)


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Channels(bot))
