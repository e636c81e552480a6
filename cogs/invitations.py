"""Inviting from a member's menu, answering an invitation to a lobby, and Call players."""

import discord
from discord import app_commands

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only
from bot.core.opener import invitee_id
from bot.discord_io import permissions
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.parts import notice
from bot.discord_io.registration import worded
from bot.discord_io.reply import Reply
from bot.infra.text.catalogue import language
from bot.table_ui.controls import BLOCK, CALL_PLAYERS, DECLINE, UNINVITE
from bot.table_ui.options import TableRequest
from bot.table_ui.screens import menus
from bot.table_ui.screens.lobby import outside_the_thread
from bot.tables.model.table import Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import invitations, lobby, seating
from bot.tables.storage.calls import Call


class Opponents(Cog):
    """Finds people to play with."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        menu = app_commands.ContextMenu(name=worded("menu-invite"), callback=self.invite)
        self.bot.tree.add_command(servers_only(menu))

    async def invite(self, interaction: discord.Interaction, member: discord.User) -> None:
        async with self.bot.answer(interaction) as reply:
            options = await self.opener.usual_options(reply)
            await self.opener.open(reply, TableRequest(options, 0, invitee_id(reply, member)))

    @clicked(DECLINE)
    async def decline(self, reply: Reply, table_id: str) -> None:
        await self._require_invited(reply, table_id)
        if was_open := reply.person.id in (await self.tables.get(table_id)).table.invited_ids:
            await self.tables.decline(table_id, reply.person.id)
        await reply.private(menus.declined(reply.say, table_id, was_open=was_open))

    @clicked(UNINVITE)
    async def withdraw(self, reply: Reply, table_id: str, user_id: int) -> None:
        def withdrawn(table: Table) -> Table:
            if (after := invitations.withdraw(table, reply.person.id, user_id or None)) == table:
                is_sender = any(each.sender_id == reply.person.id for each in table.invitations)
                raise RefusedError(Refusal.INVITATION_OVER if is_sender else Refusal.NOT_THE_SENDER)
            return after

        await self.tables.edit(table_id, withdrawn)
        await reply.private(notice(reply.say("invitation-withdrawn")))

    @clicked(BLOCK)
    async def block(self, reply: Reply, subject: str) -> None:
        await self._require_invited(reply, subject)
        await self.bot.store.invitations.block(subject, reply.person.id)
        await reply.update(notice(reply.say("invitation-blocked")))

    async def _require_invited(self, reply: Reply, subject: str) -> None:
        if not await self.bot.store.invitations.has_invited(subject, reply.person.id):
            raise RefusedError(Refusal.NOT_YOUR_INVITATION)

    @clicked(CALL_PLAYERS)
    async def call_players(self, reply: Reply, table_id: str) -> None:
        table = (state := await self.table_here(reply, table_id)).table
        role_id = (await self.bot.settings_of(table.guild_id)).call_role
        if role_id is None or table.channel_id != reply.channel_id:
            raise UnknownControlError
        lobby.require_lobby(table)
        seating.require_seat(table, reply.person.id)
        # In a thread, a role's mention would add all its members to the thread, or miss them.
        if isinstance(thread := reply.interaction.channel, discord.Thread):
            parent = None if thread.is_private() else thread.parent
            if not (isinstance(parent, discord.TextChannel) and permissions.may_post_in(parent)):
                raise RefusedError(Refusal.NOWHERE_TO_CALL)
        call = Call(table.guild_id, None, reply.person.id, table.id, self.bot.now())
        await self.bot.store.calls.claim_role(call)
        live = await self.display.of(table.id)
        if parent_id := table.location.parent_id:
            await live.line.call(role_id)
            await reply.private(notice(reply.say("called-outside", channel=f"<#{parent_id}>")))
        else:
            say, scene = language(table.options.language), state.scene()
            message_id = await reply.announce(outside_the_thread(say, scene, role_id))
            live.notices.keep_while_in_lobby(message_id)
