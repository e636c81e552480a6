"""Sends what a table owes its channel, in order: start notice, score sheets, standings, pings."""

import asyncio

from bot.engine import scoring
from bot.engine.view import View
from bot.model.messages import UNKNOWN
from bot.model.state import TableState
from bot.model.table import Status, Table
from bot.render.charts import draw_totals
from bot.tables.service import Tables
from bot.text.catalogue import language
from bot.ui.live.channel import Channels
from bot.ui.live.ledger import Ledger, LiveBoard
from bot.ui.live.panels import Panels
from bot.ui.screens import posts as screens
from bot.ui.screens.parts import notice
from bot.ui.screens.standings import standings


class Posts:
    def __init__(self, tables: Tables, ledger: Ledger, channels: Channels, panels: Panels) -> None:
        self._tables = tables
        self._ledger = ledger
        self._channels = channels
        self._panels = panels

    def is_anything_due(self, state: TableState, board: LiveBoard) -> bool:
        return bool(
            board.posts_sent < state.posts_due or board.ping_id or self._ping_due(state, board)
        )

    async def draw(self, table: Table, board: LiveBoard, failures: int) -> None:
        while board.posts_sent < (state := await self._tables.get(table.id)).posts_due:
            await self._send_next(state, board, failures)
            board.posts_sent += 1
            await self._ledger.save_board(board)
        if board.ping_id == UNKNOWN:
            await self._channels.pacer.wait(urgent=True)
            await self._ping(await self._tables.get(table.id), board)
        await self._remove_stale_ping(await self._tables.get(table.id), board)
        if self._ping_due(await self._tables.get(table.id), board):
            await self._channels.pacer.wait(urgent=True)
            state = await self._tables.get(table.id)
            if (level := self._ping_due(state, board)) and not board.ping_id:
                # Stored first, so that after a kill or a lost reply its nonce finds it again.
                board.ping_id, board.ping_level = UNKNOWN, level
                board.ping_move = _move_number(state)
                await self._ledger.save_board(board)
                await self._ping(state, board)

    async def _send_next(self, state: TableState, board: LiveBoard, failures: int) -> None:
        table, view, number = state.table, state.scene().view, board.posts_sent
        assert view is not None
        say = language(table.options.language)
        pinged: list[int] = []
        if number == 0:
            # The starter gets a ping of their own.
            pinged = [id_ for id_ in self._out_of_reach(table) if id_ != state.person_on_turn]
            if not pinged or table.status is not Status.PLAYING:
                return
            screen = screens.game_started(say, table, pinged)
        elif number <= len(view.results):
            screen = screens.score_sheet(say, table, view, number)
        else:
            pinged = self._out_of_reach(table)
            chart = await _chart(view) if self._channels.may_upload(board, failures) else None
            screen = standings(say, table, view, chart, pinged)
        await self._channels.pacer.wait(urgent=True)
        await self._channels.send(table, board, screen, f"s{number}", pinged)
        if number:
            self._panels.resurface(table.id)

    def _out_of_reach(self, table: Table) -> list[int]:
        user_ids = [p.user_id for p in table.players if p.is_expected and p.user_id is not None]
        return [user_id for user_id in user_ids if not self._panels.is_live(table.id, user_id)]

    def _ping_due(self, state: TableState, board: LiveBoard) -> int:
        """The level of the ping that this turn calls for and has not had, or 0."""
        user_id, turn = state.person_on_turn, state.table.turn
        if user_id is None or turn.timed_out:
            return 0
        level = turn.reminders or int(not self._panels.is_live(state.table.id, user_id))
        had = board.ping_level if board.ping_move >= turn.number else 0
        return level if level > had else 0

    async def _ping(self, state: TableState, board: LiveBoard) -> None:
        table, say = state.table, language(state.table.options.language)
        if user_id := _still_awaited(state, board):
            screen, pinged = screens.turn_ping(say, table, user_id), [user_id]
        else:
            screen, pinged = notice(say("game-name")), []  # Only to learn which message to delete.
        nonce = f"p{board.ping_move}-{board.ping_level}"
        board.ping_id = await self._channels.send(table, board, screen, nonce, pinged)
        await self._ledger.save_board(board)

    async def _remove_stale_ping(self, state: TableState, board: LiveBoard) -> None:
        if board.ping_id and (not _still_awaited(state, board) or self._ping_due(state, board)):
            await self._channels.delete(state.table, board.ping_id)
            board.ping_id = None
            self._ledger.note_board(board)


def _still_awaited(state: TableState, board: LiveBoard) -> int | None:
    """Whom the last ping called, if they have yet to move."""
    return state.person_on_turn if board.ping_move == _move_number(state) else None


def _move_number(state: TableState) -> int:
    return state.game.move_number if state.game else 0


async def _chart(view: View) -> bytes:
    rounds = range(1, len(view.results) + 1)
    totals = [scoring.totals(view.results[:number], len(view.seats)) for number in rounds]
    return await asyncio.to_thread(draw_totals, totals)
