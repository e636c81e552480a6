"""Saying hello in a server that has just added the bot."""

from contextlib import suppress

import discord

from bot.text.catalogue import language
from bot.ui import faults
from bot.ui.cog import Cog
from bot.ui.permissions import first_open_channel
from bot.ui.screens.menus import welcome

RETRIES = 3


class Welcome(Cog):
    """Posts once, in the first channel in which everyone could play."""

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        settings = await self.bot.settings_of(guild.id)
        if (channel := first_open_channel(guild, settings.channels)) is None:
            return
        screen = welcome(language(settings.language or guild.preferred_locale.value))
        with suppress(*faults.DISCORD_ERRORS):
            await faults.retrying(
                lambda: self.bot.announcer.post(channel.id, screen, f"hello{guild.id}"),
                RETRIES,
                self.bot.timing.first_retry,
            )


setup = Welcome.add_to
