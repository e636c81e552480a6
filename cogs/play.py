"""Playing: the panel, moves by button or by /play, and hints."""

import discord
from discord import app_commands

from bot.core.cog import Cog, clicked, slash
from bot.core.which_table import pressing, table_meant, tables_at_hand
from bot.discord_io.reply import Reply
from bot.engine.legality import IllegalMoveError, objection
from bot.engine.moves import Move
from bot.engine.view import View
from bot.infra.storage.errors import UnreadableTableError
from bot.table_ui import controls
from bot.table_ui.errors import explain
from bot.table_ui.screens.explanations import hint_line
from bot.table_ui.screens.move_choices import Submitted, move_choices, submitted, wordings
from bot.table_ui.screens.phrases import move_text
from bot.table_ui.typing import typed_moves
from bot.tables.model.state import TableState
from bot.tables.refusals import RefusedError
from bot.tables.rules import play


class Playing(Cog):
    """Makes moves. Whether or not one is refused, the answer is the player's panel."""

    @slash("hand")
    async def hand_command(self, reply: Reply) -> None:
        if table_id := await table_meant(self.bot, reply, pressing(controls.MY_HAND)):
            await self.hand(reply, table_id)

    @clicked(controls.MY_HAND)
    async def hand(self, reply: Reply, table_id: str) -> None:
        await self.show_panel(reply, table_id, fresh=True)

    @clicked(controls.REFRESH)
    async def refresh(self, reply: Reply, table_id: str) -> None:
        await self.show_panel(reply, table_id)

    @clicked(controls.MOVE)
    async def move(self, reply: Reply, table_id: str, number: int, move: Move) -> None:
        async with self.panel(reply, table_id):
            await self.tables.move(table_id, reply.person.id, move, number)

    @clicked(controls.NEXT_ROUND)
    async def next_round(self, reply: Reply, table_id: str, round_number: int) -> None:
        async with self.panel(reply, table_id):
            await self.tables.apply(table_id, play.read_scores, reply.person.id, round_number)

    @clicked(controls.HINT)
    async def hint(self, reply: Reply, table_id: str, number: int) -> None:
        async with self.panel(reply, table_id) as panel:
            view, hint = await self.tables.hint(table_id, reply.person.id, number)
            panel.note = hint_line(reply.say, hint, view)

    @slash("play")
    async def play_command(self, reply: Reply, move: app_commands.Range[str, 1, 100]) -> None:
        given, user_id = submitted(move), reply.person.id
        if (table_id := await self._table_for(reply, given)) is None:
            return
        async with self.panel(reply, table_id, fresh=True) as panel:
            view = _view_on_turn(await self.tables.get(table_id), user_id, given.number)
            known = wordings(view)
            panel.nearest = typed_moves.nearest_moves(given.words, view, known)
            meant = typed_moves.read_move(given.words, view, known)
            await self.tables.move(table_id, user_id, meant, view.move_number)

    @play_command.autocomplete("move")
    async def suggest_moves(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        user_id, say = interaction.user.id, self.bot.language_of(interaction)
        try:
            states = await tables_at_hand(self.tables, interaction.channel_id or 0, user_id)
        except UnreadableTableError:
            return []  # The command itself reports the error when it is submitted.
        scenes = [each.scene(user_id) for each in states]
        choices = move_choices(say, [each for each in scenes if each.seat is not None], typed)
        return [app_commands.Choice(name=name, value=value) for name, value in choices]

    async def _table_for(self, reply: Reply, given: Submitted) -> str | None:
        if given.table:
            states = await tables_at_hand(self.tables, reply.channel_id, reply.person.id)
            ids = (each.table.id for each in states)
            return next((each for each in ids if each.startswith(given.table)), given.table)

        def choose(state: TableState) -> tuple[str, str]:
            table_id, view = state.table.id, None
            try:
                view = _view_on_turn(state, reply.person.id)
                meant = typed_moves.read_move(given.words, view, wordings(view))
                if reason := objection(play.game_of(state).round, meant):
                    raise IllegalMoveError(meant, reason)
            except (RefusedError, IllegalMoveError, typed_moves.UnclearMoveError) as error:
                return controls.MY_HAND(table_id), explain(reply.say, error, view)
            effect = reply.say("which-game-move", move=move_text(reply.say, meant, view))
            return controls.MOVE(table_id, view.move_number, meant), effect

        return await table_meant(self.bot, reply, choose)


def _view_on_turn(state: TableState, user_id: int, move_number: int | None = None) -> View:
    play.require_turn(state, user_id, move_number)
    view = state.scene(user_id).view
    assert view is not None
    return view
