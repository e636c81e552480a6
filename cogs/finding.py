"""Finding opponents: /tables, Challenge on a member's menu, and Call players."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.model.table import Status, Table
from bot.storage.errors import UnreadableTableError
from bot.storage.tables import OpenTable
from bot.text.catalogue import language
from bot.ui import controls
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.opener import Opener, guest_id
from bot.ui.options import Wish
from bot.ui.registration import worded
from bot.ui.reply import Reply
from bot.ui.screens import menus, pings

MOST_LISTED = 20


class Opponents(Cog):
    """Leads people to tables, and calls people to them."""

    async def cog_load(self) -> None:
        await super().cog_load()
        menu = app_commands.ContextMenu(name=worded("menu-challenge"), callback=self.challenge)
        self.bot.tree.add_command(servers_only(menu))

    async def challenge(self, interaction: discord.Interaction, member: discord.User) -> None:
        async with self.bot.answer(interaction) as reply:
            opener = Opener(self.bot)
            await opener.open(
                reply, Wish(await opener.usual_options(reply), 0, guest_id(reply, member))
            )

    @slash("tables")
    @servers_only
    async def list_tables(self, reply: Reply) -> None:
        self.tables.allowance.spend(reply.person.id)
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
        await reply.private(menus.open_tables(reply.say, listed, links, count))

    @clicked(controls.CALL_PLAYERS)
    async def call_players(self, reply: Reply, table_id: str) -> None:
        table = (await self.table_here(reply, table_id)).table
        if (role_id := (await self.bot.settings_of(table.guild_id)).call_role) is None:
            raise controls.UnknownControlError
        await self.bot.calls.claim_role(table, reply.person.id)
        ping = pings.role_ping(language(table.options.language), table, role_id)
        message_id = await reply.announce(ping)
        (await self.display.of(table.id)).notices.keep_while_in_lobby(message_id)


def _lobbies_first(table: OpenTable) -> bool:
    return table.status != Status.LOBBY


setup = Opponents.add_to
