"""Before the game: joining, computers, options and Start."""

import discord

from bot.tables import lobby
from bot.ui import router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, slash
from bot.ui.option_values import TABLE_OPTIONS
from bot.ui.reply import Reply
from bot.ui.screens.lobby import options as options_screen
from bot.ui.table_answers import answer_with_panel, table_here


class Lobby(Cog):
    @slash("join")
    async def join_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.join(reply)

    @clicked("join", router.table_id)
    async def join(self, reply: Reply, table_id: str | None = None) -> None:
        await answer_with_panel(
            self.bot, reply, table_id, lambda id_: self.tables.join(id_, reply.person), fresh=True
        )

    @slash("start")
    async def start_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.start(reply)

    @clicked("start", router.table_id)
    async def start(self, reply: Reply, table_id: str | None = None) -> None:
        await answer_with_panel(
            self.bot,
            reply,
            table_id,
            lambda id_: self.tables.start(id_, reply.person.id),
            fresh=True,
        )

    @clicked("add-computer", router.table_id)
    async def add_computer(self, reply: Reply, table_id: str) -> None:
        await table_here(self.bot, reply, table_id)
        await self.tables.edit(table_id, lambda table: lobby.add_computer(table, reply.person.id))
        await reply.acknowledge()

    @clicked("remove-computer", router.table_id)
    async def remove_computer(self, reply: Reply, table_id: str) -> None:
        await table_here(self.bot, reply, table_id)
        await self.tables.edit(
            table_id, lambda table: lobby.remove_computer(table, reply.person.id)
        )
        await reply.acknowledge()

    @clicked("options", router.table_id)
    async def show_options(self, reply: Reply, table_id: str) -> None:
        table = (await table_here(self.bot, reply, table_id)).table
        lobby.require_host(table, reply.person.id)
        await reply.private(options_screen(reply.say, table))

    @clicked("option", router.table_id, str, str)
    async def set_option(self, reply: Reply, table_id: str, name: str, text: str) -> None:
        if text not in TABLE_OPTIONS.get(name, {}):
            await router.unknown_control(reply)
            return
        await table_here(self.bot, reply, table_id)
        value = TABLE_OPTIONS[name][text]
        state = await self.tables.edit(
            table_id, lambda table: lobby.set_option(table, reply.person.id, name, value)
        )
        await reply.update(options_screen(reply.say, state.table))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Lobby(bot))
