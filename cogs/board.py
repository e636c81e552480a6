"""Around the board: bringing it down, the More menu, and the round's log."""

import discord

from bot.tables import seating
from bot.tables.refusals import Refusal, RefusedError
from bot.ui import permissions, router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import menus
from bot.ui.screens.parts import notice
from bot.ui.table_answers import table_here


class Board(Cog):
    @slash("board")
    async def board_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.bring_down(reply)

    @clicked("board", router.table_id)
    async def bring_down(self, reply: Reply, table_id: str | None = None) -> None:
        table = (await table_here(self.bot, reply, table_id)).table
        seating.require_open(table)
        self.tables.allowance.spend(reply.person.id)
        in_thread = isinstance(reply.interaction.channel, discord.Thread)
        needed = permissions.needed_to_post(in_thread=in_thread)
        if lacking := permissions.missing_for(reply.interaction, needed):
            names = permissions.named(reply.say, lacking)
            await reply.update(notice(reply.say("missing-permissions", permissions=names)))
            return
        try:
            await reply.update(notice(reply.say("board-moved")))
        finally:
            await self.display.move_down(table.id)

    @clicked("more", router.table_id)
    async def more(self, reply: Reply, table_id: str) -> None:
        state = await table_here(self.bot, reply, table_id)
        seating.require_open(state.table)
        await reply.private(menus.more(reply.say, state.scene(reply.person.id)))

    @clicked("log", router.table_id)
    async def log(self, reply: Reply, table_id: str) -> None:
        scene = (await table_here(self.bot, reply, table_id)).scene(reply.person.id)
        if scene.view is None:
            raise RefusedError(Refusal.NOT_STARTED)
        await reply.update(menus.round_log(reply.say, scene.table, scene.view))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Board(bot))
