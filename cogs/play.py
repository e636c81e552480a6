"""Playing: the panel, moves by button or by /play, and hints."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.moves import Move, Play, parse_move
from bot.engine.view import View
from bot.storage.errors import UnreadableTableError
from bot.tables import play
from bot.text import typed_moves
from bot.text.catalogue import Language, language
from bot.ui import router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import menus, phrases
from bot.ui.screens.explanations import hint_line
from bot.ui.table_answers import answer_with_panel

MOST_SUGGESTIONS = 25


class Playing(Cog):
    @slash("hand")
    async def hand_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            own = await self.tables.of_person(reply.person.id)
            here = self.tables.id_in(reply.channel_id)
            if here and (not own or await self._has_seat(here, reply.person.id)):
                await self.hand(reply, here)
            else:
                places = [(table.guild_id, table.channel_id) for table in own]
                await reply.private(menus.tables_elsewhere(reply.say, places))

    @clicked("hand", router.table_id)
    async def hand(self, reply: Reply, table_id: str) -> None:
        await answer_with_panel(self.bot, reply, table_id, fresh=True)

    @clicked("refresh", router.table_id)
    async def refresh(self, reply: Reply, table_id: str) -> None:
        await answer_with_panel(self.bot, reply, table_id)

    @clicked("move", router.table_id, router.number, parse_move)
    async def move(self, reply: Reply, table_id: str, number: int, move: Move) -> None:
        await answer_with_panel(
            self.bot,
            reply,
            table_id,
            lambda id_: self.tables.move(id_, reply.person.id, move, number),
        )

    @clicked("hint", router.table_id, router.number)
    async def hint(self, reply: Reply, table_id: str, number: int) -> None:
        async def ask(table_id: str) -> str:
            state, hint = await self.tables.hint(table_id, reply.person.id, number)
            view = state.scene(reply.person.id).view
            assert view is not None
            return hint_line(reply.say, hint, view)

        await answer_with_panel(self.bot, reply, table_id, ask)

    @slash("play")
    async def play_command(
        self, interaction: discord.Interaction, move: app_commands.Range[str, 1, 100]
    ) -> None:
        async def make_move(table_id: str) -> None:
            state = await self.tables.get(table_id)
            play.require_turn(state, interaction.user.id)
            view = state.scene(interaction.user.id).view
            assert view is not None
            meant = typed_moves.read_move(move, view)
            await self.tables.move(table_id, interaction.user.id, meant, view.move_number)

        async with self.bot.answer(interaction) as reply:
            await answer_with_panel(self.bot, reply, None, make_move, fresh=True)

    @play_command.autocomplete("move")
    async def suggest_moves(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        table_id = self.tables.id_in(interaction.channel_id or 0)
        scene = None
        with suppress(UnreadableTableError):  # The command itself will apologise.
            scene = (
                (await self.tables.get(table_id)).scene(interaction.user.id) if table_id else None
            )
        if scene is None or scene.view is None or not scene.may_move:
            return []
        moves = typed_moves.suggestions(typed, scene.view)
        if len(moves) > MOST_SUGGESTIONS:
            moves.sort(key=lambda move: isinstance(move, Play))  # Typing finds the other plays.
        say = language(interaction.locale.value)
        return [_suggestion(say, move, scene.view) for move in moves[:MOST_SUGGESTIONS]]

    async def _has_seat(self, table_id: str, user_id: int) -> bool:
        return (await self.tables.get(table_id)).table.seat_of(user_id) is not None


def _suggestion(say: Language, move: Move, view: View) -> app_commands.Choice[str]:
    label = phrases.move_text(say, move, view)
    if isinstance(move, Play) and view.ends_round(move):
        label = say("label-ends-round", card=label)
    elif isinstance(move, Play) and view.earns_bonus(move):
        label = phrases.dotted(label, say("label-bonus"))
    return app_commands.Choice(name=f"{move}{typed_moves.LABEL_SEPARATOR}{label}", value=str(move))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Playing(bot))
