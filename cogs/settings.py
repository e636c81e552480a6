"""/settings for a server, and /preferences for a person."""

import asyncio

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only, slash
from bot.discord_io import router
from bot.discord_io.options import parse
from bot.discord_io.parts import OPTIONS_PER_SELECT, Screen, notice
from bot.discord_io.reply import Reply
from bot.features.settings import clocks, controls, zones
from bot.features.settings.screens import (
    community_settings,
    mornings_are_on,
    own_preferences,
    server_settings,
    which_zone,
)
from bot.features.settings.service import change_settings
from bot.tables.model.options import ServerSettings


class SettingsCommands(Cog):
    """Edits a person's own preferences, and a server's settings for those with Manage Server."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self._changing = asyncio.Lock()  # Two changes of preferences at once would lose one.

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
        await self._show_defaults(reply, **{name: parse(controls.OF_A_SERVER, name, text)})

    @clicked(controls.SET_CHANNELS)
    async def set_channels(self, reply: Reply) -> None:
        await self._show_defaults(reply, channels=router.selected_ids(reply.interaction))

    @clicked(controls.COMMUNITY)
    async def community(self, reply: Reply) -> None:
        await self._show_community(reply)

    @clicked(controls.SET_NEWS)
    async def set_news(self, reply: Reply, name: str, text: str) -> None:
        await self._show_community(reply, **{name: parse(controls.OF_A_COMMUNITY, name, text)})

    @clicked(controls.SET_NEWS_CHANNEL)
    async def set_news_channel(self, reply: Reply) -> None:
        chosen = next(iter(router.selected_ids(reply.interaction)), None)
        await self._show_community(reply, news_channel=chosen, news_language=reply.say.code)

    @clicked(controls.MORNINGS_HERE)
    async def mornings_here(self, reply: Reply) -> None:
        changes = {"news_channel": reply.channel_id, "news_language": reply.say.code}
        if chosen := await self._change(reply, {**changes, "mornings": True}):
            warning = _warning(self.bot.get_guild(reply.guild_id), chosen)
            await reply.private(mornings_are_on(reply.say, chosen, warning, self.bot.now()))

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
        # Check every time, as Discord only hides the command and a menu outlasts its opener's role.
        if not (reply.guild_id and reply.interaction.permissions.manage_guild):
            await reply.private(notice(reply.say("settings-managers-only")))
            return None
        return await change_settings(self.bot, reply.guild_id, **changes)

    @clicked(controls.PREFERENCES)
    async def show_preferences(self, reply: Reply) -> None:
        await reply.private(await self._preferences(reply))

    preferences_command = slash("preferences")(show_preferences)

    @clicked(controls.SET_PREFERENCE)
    async def set_preference(self, reply: Reply, name: str, text: str) -> None:
        value, store = parse(controls.OF_A_PERSON, name, text), self.bot.store.preferences
        async with self._changing:
            chosen = replace(store.of(reply.person.id), **{name: value})
            await store.save(reply.person.id, chosen)
        self.bot.dispatch("preferences_changed", reply.person.id)
        self.display.restyle(reply.person.id, self.bot.language_of(reply.interaction))
        await reply.update(await self._preferences(reply))

    @clicked(controls.UNBLOCK)
    async def unblock(self, reply: Reply, sender_id: int) -> None:
        await self.bot.store.invitations.unblock(reply.person.id, sender_id)
        await reply.update(await self._preferences(reply))

    async def _preferences(self, reply: Reply) -> Screen:
        store, user_id = self.bot.store, reply.person.id
        say, chosen = self.bot.language_of(reply.interaction), store.preferences.of(user_id)
        return own_preferences(say, chosen, await store.invitations.blocked_by(user_id))


def _warning(guild: discord.Guild | None, chosen: ServerSettings) -> str | None:
    """Return the catalogue key of a warning, if something will keep a setting from working."""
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
