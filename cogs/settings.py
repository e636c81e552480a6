"""/settings: a server's defaults."""

import re

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.ui import router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.option_values import SERVER_SETTINGS
from bot.ui.reply import Reply
from bot.ui.screens.parts import OPTIONS_PER_SELECT, notice
from bot.ui.screens.settings import settings as settings_screen


class Settings(Cog):
    @slash("settings")
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self._change(reply)

    @clicked("default", str, str)
    async def set_default(self, reply: Reply, name: str, text: str) -> None:
        if text in SERVER_SETTINGS.get(name, {}):
            await self._change(reply, **{name: SERVER_SETTINGS[name][text]})
        else:
            await router.unknown_control(reply)

    @clicked("channels")
    async def set_channels(self, reply: Reply) -> None:
        values = router.selected(reply.interaction)
        if len(values) <= OPTIONS_PER_SELECT and all(
            re.fullmatch("[0-9]{1,19}", v) for v in values
        ):
            await self._change(reply, channels=tuple(map(int, values)))
        else:
            await router.unknown_control(reply)

    async def _change(self, reply: Reply, **changes: object) -> None:
        # Discord only hides the command, and a menu outlives the role of whoever opened it.
        if not (reply.guild_id and reply.interaction.permissions.manage_guild):
            await reply.private(notice(reply.say("settings-managers-only")))
            return
        async with self.tables.registry.lock(("settings", reply.guild_id)):
            chosen = replace(await self.bot.settings_of(reply.guild_id), **changes)
            if changes:
                await self.bot.store.guilds.save_settings(reply.guild_id, chosen)
        await reply.update(settings_screen(reply.say, chosen))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Settings(bot))
