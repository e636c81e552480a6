"""Before the game: joining, computers, options and Start."""

from bot.core.cog import Cog, clicked, slash
from bot.discord_io.options import parse
from bot.discord_io.parts import Screen
from bot.discord_io.reply import Reply
from bot.table_ui import controls, options
from bot.table_ui.screens.options import table_options
from bot.tables.model.table import Table
from bot.tables.rules import lobby


class Lobby(Cog):
    """Sets a table up. Join and Start open a new panel, since they are pressed on the board."""

    @clicked(controls.JOIN)
    async def join(self, reply: Reply, table_id: str | None = None) -> None:
        async with self.panel(reply, table_id, fresh=True) as panel:
            await self.tables.join(panel.table_id, reply.person)

    join_command = slash("join")(join)

    @clicked(controls.START)
    async def start(self, reply: Reply, table_id: str | None = None) -> None:
        async with self.panel(reply, table_id, fresh=True) as panel:
            await self.tables.start(panel.table_id, reply.person.id)

    start_command = slash("start")(start)

    @clicked(controls.START_SOLO)
    async def start_solo(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.start(table_id, reply.person.id, solo=True)

    @clicked(controls.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, table_id: str) -> None:
        await self.table_here(reply, table_id)
        await self.tables.edit(table_id, lobby.add_computer, reply.person.id)
        await reply.acknowledge()

    @clicked(controls.REMOVE_COMPUTER)
    async def remove_computer(self, reply: Reply, table_id: str) -> None:
        await self.table_here(reply, table_id)
        state = await self.tables.edit(table_id, lobby.remove_computer, reply.person.id)
        await reply.update(await self._options(reply, state.table))

    @clicked(controls.SHOW_OPTIONS)
    async def show_options(self, reply: Reply, table_id: str) -> None:
        table = (await self.table_here(reply, table_id)).table
        lobby.require_lobby(table)
        await reply.private(await self._options(reply, table))

    @clicked(controls.SET_OPTION)
    async def set_option(self, reply: Reply, table_id: str, name: str, text: str) -> None:
        value = parse(options.OF_A_TABLE, name, text)
        await self.table_here(reply, table_id)
        state = await self.tables.set_option(table_id, reply.person.id, name, value)
        await reply.update(await self._options(reply, state.table))

    async def _options(self, reply: Reply, table: Table) -> Screen:
        settings = await self.bot.settings_of(table.guild_id)
        return table_options(reply.say, table, reply.person.id, settings)
