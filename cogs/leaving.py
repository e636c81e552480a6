"""Leaving a table, unseating someone, and ending a game early. Each asks first."""

import discord

from bot.core.cog import Cog, clicked, servers_only, slash
from bot.core.confirming import confirmed
from bot.core.which_table import is_moderated, pressing, table_meant
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.infra.text.names import LONG_NAME
from bot.table_ui import controls
from bot.table_ui.screens import menus, phrases
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import questions
from bot.tables.rules.questions import Question


class Leaving(Cog):
    """Handles the steps that take someone out of a game, or end it."""

    @slash("leave")
    async def leave_command(self, reply: Reply) -> None:
        if table_id := await table_meant(self.bot, reply, pressing(controls.LEAVE)):
            await self.leave(reply, table_id)

    @clicked(controls.LEAVE)
    async def leave(self, reply: Reply, table_id: str) -> None:
        state = await self.table_here(reply, table_id)
        question, scene = questions.to_leave(state, reply.person.id), state.scene(reply.person.id)
        win = controls.TAKE_WIN(table_id) if question is Question.LEAVE_THE_WIN else None
        again = controls.LEAVE(table_id)
        cost = reply.say("confirm-sits-out") if state.table.policy.drops_no_shows else None
        if question and not await confirmed(
            reply, question, again, about=scene, instead=win, warning=cost
        ):
            return
        async with self.panel(reply, table_id) as panel:
            await self.tables.leave(table_id, reply.person.id, question)
            key = "invitation-declined" if scene.seat is None else "left-lobby"
            panel.note = None if question else reply.say(key)

    @slash("end")
    async def end_command(self, reply: Reply) -> None:
        if table_id := await table_meant(
            self.bot,
            reply,
            pressing(controls.END),
            may_referee=reply.person.is_moderator,
        ):
            await self.end(reply, table_id)

    @clicked(controls.END)
    async def end(self, reply: Reply, table_id: str) -> None:
        state = await self.table_here(reply, table_id)
        question = questions.to_end(state, reply.person)
        scene = state.scene(reply.person.id)
        if question in questions.WINS:
            await reply.update(menus.win_or_play_on(reply.say, table_id, question, scene))
        elif await confirmed(reply, question, controls.END(table_id), about=scene):
            await self.tables.end(table_id, reply.person, question)
            keys = {Question.RESIGN: "conceded", Question.GIVE_UP_ATTEMPT: "attempt-given-up"}
            await reply.update(notice(reply.say(keys.get(question, "table-ended"))))

    @slash("unseat")
    @servers_only
    async def unseat_command(self, reply: Reply, player: discord.User) -> None:
        if not reply.person.is_moderator:
            raise RefusedError(Refusal.MODERATOR_ONLY)
        if table_id := await table_meant(
            self.bot, reply, pressing(lambda id_: controls.UNSEAT(id_, player.id)), about=player.id
        ):
            await self.unseat(reply, table_id, player.id)

    @clicked(controls.UNSEAT)
    async def unseat(self, reply: Reply, table_id: str, user_id: int) -> None:
        state = await self.tables.get(table_id)
        if not await is_moderated(state, reply, self.bot.visibility.of(reply)):
            raise RefusedError(Refusal.OUT_OF_SIGHT)
        table, question = state.table, questions.to_unseat(state, reply.person, user_id)
        seat = table.seat_of(user_id) or 0
        name = phrases.player_name(reply.say, table, seat, LONG_NAME)
        is_costly = table.is_rated and table.players[seat].has_moved
        cost = reply.say("confirm-costs-rating") if is_costly else None
        again, scene = controls.UNSEAT(table.id, user_id), state.scene(reply.person.id)
        if await confirmed(reply, question, again, about=scene, name=name, warning=cost):
            await self.tables.unseat(table.id, reply.person, user_id, question)
            await reply.update(notice(reply.say("unseated", name=name)))

    @clicked(controls.CANCEL)
    async def cancel(self, reply: Reply) -> None:
        await reply.update(notice(reply.say("cancelled")))
