"""Finding opponents: /tables, Challenge on a member's menu, and Call players."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only, slash
from bot.core.opener import Opener, guest_id
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.registration import worded
from bot.discord_io.reply import Reply
from bot.features.invitations import controls, screens
from bot.features.invitations.service import PingLimits
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.text.catalogue import language
from bot.table_ui.options import TableRequest
from bot.tables.model.table import Status, Table
from bot.tables.storage.tables import OpenTable

MOST_LISTED = 20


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
            opener = Opener(self.bot)
            await opener.open(
                reply, TableRequest(await opener.usual_options(reply), 0, guest_id(reply, member))
            )

    @Cog.listener()
    async def on_sweep(self) -> None:
        await self.limits.calls.erase_old(self.bot.now())

    @slash("tables")
    @servers_only
    async def list_tables(self, reply: Reply) -> None:
        self.tables.rate_limiter.spend(reply.person.id)
        sight, tables = self.bot.visibility.of(reply), self.tables.all_open()
        here = (e for e in tables if e.location.has_board and e.location.guild_id == reply.guild_id)
        seen, links = [], []
        for each in sorted(here, key=_lobbies_first):
            if await sight.can_see(each.location):
                seen.append(each)
            elif sight.cannot_tell(each.location):
                links.append(each.location.channel_id)
        listed: list[Table] = []
        for each in seen[:MOST_LISTED]:
            with suppress(UnreadableTableError):
                listed.append((await self.tables.get(each.id)).table)
        count, links = len(seen) + len(links), links[: MOST_LISTED - len(listed)]
        await reply.private(screens.open_tables(reply.say, listed, links, count))

    @clicked(controls.CALL_PLAYERS)
    async def call_players(self, reply: Reply, table_id: str) -> None:
        table = (await self.table_here(reply, table_id)).table
        if (role_id := (await self.bot.settings_of(table.guild_id)).call_role) is None:
            raise UnknownControlError
        await self.limits.claim_role(table, reply.person.id)
        ping = screens.role_ping(language(table.options.language), table, role_id)
        message_id = await reply.announce(ping)
        (await self.display.of(table.id)).notices.keep_while_in_lobby(message_id)


def _lobbies_first(table: OpenTable) -> bool:
    return table.status != Status.LOBBY


setup = Opponents.add_to
