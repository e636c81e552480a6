"""/settings: a server's defaults, its time zone, and what the bot may post unasked."""

import asyncio

import discord
from discord import app_commands

from bot.model.options import ServerSettings
from bot.text import zones
from bot.ui import controls, options, router
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.reply import Reply
from bot.ui.screens import clocks
from bot.ui.screens.parts import OPTIONS_PER_SELECT, notice
from bot.ui.screens.settings import community_settings, server_settings, which_zone
from bot.ui.server_settings import change_settings


class Defaults(Cog):
    """Lets those with Manage Server change the settings."""

    @slash("settings")
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, reply: Reply, timezone: str | None = None) -> None:
        if timezone is None:
            await self._show_defaults(reply)
            return
        found = await asyncio.to_thread(zones.search, timezone, self.bot.now())
        if found.certain:
            await self.set_zone(reply, found.certain)
        elif await self._change(reply, {}):
            await reply.private(which_zone(reply.say, found.likely, self.bot.now()))

    @settings.autocomplete("timezone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        say, now = self.bot.language_of(interaction), self.bot.now()
        found = await asyncio.to_thread(zones.search, typed, now)
        listed = found.likely if typed.strip() else zones.common(say)
        return [
            app_commands.Choice(name=clocks.zone_label(say, zone, now), value=zone)
            for zone in listed[:OPTIONS_PER_SELECT]
        ]

    @clicked(controls.SETTINGS)
    async def back(self, reply: Reply) -> None:
        await self._show_defaults(reply)

    @clicked(controls.SET_ZONE)
    async def set_zone(self, reply: Reply, zone: str) -> None:
        await self._show_community(reply, timezone=zone, is_zone_chosen=True)

    @clicked(controls.SET_DEFAULT)
    async def set_default(self, reply: Reply, name: str, text: str) -> None:
        await self._show_defaults(reply, **{name: options.parse(options.OF_A_SERVER, name, text)})

    @clicked(controls.SET_CHANNELS)
    async def set_channels(self, reply: Reply) -> None:
        await self._show_defaults(reply, channels=router.selected_ids(reply.interaction))

    @clicked(controls.COMMUNITY)
    async def community(self, reply: Reply) -> None:
        await self._show_community(reply)

    @clicked(controls.SET_NEWS)
    async def set_news(self, reply: Reply, name: str, text: str) -> None:
        await self._show_community(
            reply, **{name: options.parse(options.OF_A_COMMUNITY, name, text)}
        )

    @clicked(controls.SET_NEWS_CHANNEL)
    async def set_news_channel(self, reply: Reply) -> None:
        chosen = next(iter(router.selected_ids(reply.interaction)), None)
        await self._show_community(reply, news_channel=chosen, news_language=reply.say.code)

    @clicked(controls.SET_CALL_ROLE)
    async def set_call_role(self, reply: Reply) -> None:
        # The role that has the server's own id is @everyone.
        roles = (each for each in router.selected_ids(reply.interaction) if each != reply.guild_id)
        await self._show_community(reply, call_role=next(roles, None))

    async def _show_defaults(self, reply: Reply, **changes: object) -> None:
        if chosen := await self._change(reply, changes):
            await reply.update(server_settings(reply.say, chosen))

    async def _show_community(self, reply: Reply, **changes: object) -> None:
        if chosen := await self._change(reply, changes):
            warning = _warning(self.bot.get_guild(reply.guild_id), chosen)
            await reply.update(
                community_settings(
                    reply.say, chosen, warning and reply.say(warning), self.bot.now()
                )
            )

    async def _change(self, reply: Reply, changes: dict[str, object]) -> ServerSettings | None:
        # Discord only hides the command, and a menu outlives the role of whoever opened it.
        if not (reply.guild_id and reply.interaction.permissions.manage_guild):
            await reply.private(notice(reply.say("settings-managers-only")))
            return None
        return await change_settings(self.bot, reply.guild_id, **changes)


def _warning(guild: discord.Guild | None, chosen: ServerSettings) -> str | None:
    """The catalogue's key for what will keep a setting from working."""
    if guild is None:
        return "community-no-member"
    channel, role = (
        guild.get_channel(chosen.news_channel or 0),
        guild.get_role(chosen.call_role or 0),
    )
    if channel and not channel.permissions_for(guild.me).send_messages:
        return "community-cannot-post"
    if role and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        return "community-cannot-mention"
    return None


setup = Defaults.add_to
