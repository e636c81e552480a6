"""Playing: the panel, moves by button or by /play, and hints."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.moves import Move, Play
from bot.model.state import TableState
from bot.storage.errors import UnreadableTableError
from bot.tables import play, seating
from bot.text import typed_moves
from bot.ui import controls
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens.explanations import hint_line
from bot.ui.screens.wordings import suggestion, wordings
from bot.ui.which_table import table_meant

MOST_SUGGESTIONS = 25


class Playing(Cog):
    """Makes moves. Whether or not one is refused, the answer is the player's panel."""

    async def find_hand(self, reply: Reply) -> None:
        def attempt(state: TableState) -> str:
            seating.require_seat(state.table, reply.person.id)
            return controls.MY_HAND(state.table.id)

        if table_id := await table_meant(self.tables, reply, attempt):
            async with self.panel(reply, table_id, fresh=True):
                pass

    hand_command = slash("hand")(find_hand)

    @clicked(controls.MY_HAND)
    async def hand(self, reply: Reply, table_id: str) -> None:
        """From the message of a channel's earlier game, it leads to where the person sits now."""
        table = (await self.tables.get(table_id)).table
        is_outdated = table.location.has_board and not table.status.is_open
        if is_outdated and await self.tables.of_person(reply.person.id):
            await self.find_hand(reply)
            return
        async with self.panel(reply, table_id, fresh=True):
            pass

    @clicked(controls.REFRESH)
    async def refresh(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            pass

    @clicked(controls.MOVE)
    async def move(self, reply: Reply, table_id: str, number: int, move: Move) -> None:
        async with self.panel(reply, table_id):
            await self.tables.move(table_id, reply.person.id, move, number)

    @clicked(controls.HINT)
    async def hint(self, reply: Reply, table_id: str, number: int) -> None:
        async with self.panel(reply, table_id) as panel:
            view, hint = await self.tables.hint(table_id, reply.person.id, number)
            panel.note = hint_line(reply.say, hint, view)

    @slash("play")
    async def play_command(self, reply: Reply, move: app_commands.Range[str, 1, 100]) -> None:
        def attempt(state: TableState) -> str:
            play.require_turn(state, reply.person.id)
            view = state.scene(reply.person.id).view
            assert view is not None
            meant = typed_moves.read_move(move, view, wordings(view))
            return controls.MOVE(state.table.id, view.move_number, meant)

        if (table_id := await table_meant(self.tables, reply, attempt)) is None:
            return
        async with self.panel(reply, table_id, fresh=True) as panel:
            view = await self.tables.view_on_turn(panel.table_id, reply.person.id)
            meant = typed_moves.read_move(move, view, wordings(view))
            await self.tables.move(panel.table_id, reply.person.id, meant, view.move_number)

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
        say = self.bot.language_of(interaction)
        return [
            app_commands.Choice(name=suggestion(say, move, scene.view), value=str(move))
            for move in moves[:MOST_SUGGESTIONS]
        ]


setup = Playing.add_to
