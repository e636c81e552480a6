"""Leaving a table, being unseated, and ending a game early."""

import discord

from bot.engine.moves import End
from bot.model.table import Status
from bot.tables import seating
from bot.ui import router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.reply import Reply
from bot.ui.screens import menus, phrases
from bot.ui.screens.parts import control, notice
from bot.ui.table_answers import answer_with_panel, table_here


class Leaving(Cog):
    @slash("leave")
    async def leave_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.leave(reply)

    @clicked("leave", router.table_id)
    async def ask_to_leave(self, reply: Reply, table_id: str) -> None:
        table = (await table_here(self.bot, reply, table_id)).table
        if table.status is not Status.PLAYING:
            await self.leave(reply, table_id)
            return
        subject = "leave-last" if seating.leave(table, reply.person.id).abandoned else "leave"
        await reply.update(menus.confirmation(reply.say, subject, control("quit", table_id)))

    @clicked("quit", router.table_id)
    async def leave(self, reply: Reply, table_id: str | None = None) -> None:
        async def vacate(table_id: str) -> str | None:
            state = await self.tables.edit(table_id, lambda t: seating.leave(t, reply.person.id))
            return None if state.game else reply.say("left-lobby")

        await answer_with_panel(self.bot, reply, table_id, vacate)

    @slash("unseat")
    @servers_only
    async def unseat(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.bot.answer(interaction) as reply:
            table_id = (await table_here(self.bot, reply)).table.id
            await self.tables.edit(table_id, lambda t: seating.unseat(t, reply.person, player.id))
            name = phrases.safe_name(player.display_name, phrases.LONG_NAME)
            await reply.private(notice(reply.say("unseated", name=name)))

    @slash("end")
    async def end_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            state = await table_here(self.bot, reply)
            view = state.scene(reply.person.id).view
            # Whoever could play `end` just now may well have meant their turn.
            may_mean_turn = view is not None and End() in view.legal_moves
            await (self.ask_to_end if may_mean_turn else self.end)(reply, state.table.id)

    @clicked("end", router.table_id)
    async def ask_to_end(self, reply: Reply, table_id: str) -> None:
        seating.end((await table_here(self.bot, reply, table_id)).table, reply.person)
        await reply.update(menus.confirmation(reply.say, "end", control("abort", table_id)))

    @clicked("abort", router.table_id)
    async def end(self, reply: Reply, table_id: str | None = None) -> None:
        table_id = (await table_here(self.bot, reply, table_id)).table.id
        await self.tables.edit(table_id, lambda table: seating.end(table, reply.person))
        await reply.update(notice(reply.say("table-ended")))

    @clicked("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(notice(reply.say("cancelled")))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Leaving(bot))
