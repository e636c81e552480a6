"""Finding opponents: Challenge on a member's menu, and Call players."""

import discord
from discord import app_commands

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only
from bot.core.opener import guest_id
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.registration import worded
from bot.discord_io.reply import Reply
from bot.features.invitations import controls, screens
from bot.features.invitations.service import PingLimits
from bot.infra.text.catalogue import language
from bot.table_ui.options import TableRequest


class Opponents(Cog):
    """Lists a server's open tables, and invites people to play."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.limits = PingLimits(bot.store, bot.now)
        bot.invitation_checks.append(self.limits.claim_invitation)
        menu = app_commands.ContextMenu(name=worded("menu-challenge"), callback=self.challenge)
        self.bot.tree.add_command(servers_only(menu))

    async def challenge(self, interaction: discord.Interaction, member: discord.User) -> None:
        async with self.bot.answer(interaction) as reply:
            options = await self.opener.usual_options(reply)
            await self.opener.open(reply, TableRequest(options, 0, guest_id(reply, member)))

    @Cog.listener()
    async def on_sweep(self) -> None:
        await self.limits.calls.erase_old(self.bot.now())

    @clicked(controls.CALL_PLAYERS)
    async def call_players(self, reply: Reply, table_id: str) -> None:
        table = (await self.table_here(reply, table_id)).table
        role_id = (await self.bot.settings_of(table.guild_id)).call_role
        if role_id is None or table.channel_id != reply.channel_id:  # The answer is the ping.
            raise UnknownControlError
        await self.limits.claim_role(table, reply.person.id)
        ping = screens.role_ping(language(table.options.language), table, role_id)
        message_id = await reply.announce(ping)
        (await self.display.of(table.id)).notices.keep_while_in_lobby(message_id)
