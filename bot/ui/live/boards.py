"""Keeps a table's board true, present and in sight."""

import asyncio
from collections.abc import Callable

import discord

from bot.model.state import TableState
from bot.model.table import Status, Table
from bot.render.table import draw_table
from bot.tables.service import Tables
from bot.text.catalogue import language
from bot.ui import faults
from bot.ui.live.channel import Channels
from bot.ui.live.ledger import Ledger, LiveBoard, invalidate
from bot.ui.screens.board import board as board_screen
from bot.ui.screens.parts import Screen
from bot.ui.timing import Timing

OLD_MESSAGE = 3600


def is_behind(board: LiveBoard, table: Table) -> bool:
    return board.revision != table.revision or board.must_move_down or bool(board.replaced_id)


class Boards:
    def __init__(
        self,
        tables: Tables,
        ledger: Ledger,
        channels: Channels,
        now: Callable[[], float],
        timing: Timing,
        on_posted: Callable[[str], None],
    ) -> None:
        self._tables = tables
        self._ledger = ledger
        self._channels = channels
        self._now = now
        self._timing = timing
        self._on_posted = on_posted

    async def draw(self, table: Table, board: LiveBoard, failures: int) -> float | None:
        if not is_behind(board, table):
            return None
        if board.revision != table.revision or board.must_move_down:
            await self._channels.pacer.wait(urgent=board.message_id is None)
            # The wait can be long, so only now is it known what to draw.
            state = await self._tables.get(table.id)
            screen = await self._screen(state, self._channels.may_upload(board, failures))
            await self._show(state.table, board, screen)
        if board.replaced_id:
            await self._channels.delete(table, board.replaced_id)
            board.replaced_id = None
        return self._rest(board)

    async def _screen(self, state: TableState, with_picture: bool) -> Screen:
        scene, image = state.scene(), None
        is_on_show = scene.table.status in (Status.PLAYING, Status.FINISHED)
        if with_picture and is_on_show and scene.view:
            image = await asyncio.to_thread(draw_table, scene.view)
        return board_screen(language(scene.table.options.language), scene, image)

    async def _show(self, table: Table, board: LiveBoard, screen: Screen) -> None:
        digest, shown = screen.digest(), board.digest
        invalidate(board)
        if board.must_move_down and table.status.is_open:
            await self._take_away(table, board)
        board.must_move_down = False
        if board.message_id is None:
            # A post that went unheard would otherwise show a finished game as running for ever.
            if table.status.is_open or (table.status is Status.FINISHED and board.may_exist):
                await self._post(table, board, screen)
        elif digest != shown:
            await self._edit(table, board, screen)
        # If the board was deleted meanwhile, it stays behind and is posted again.
        if board.message_id is not None or not table.status.is_open:
            board.revision, board.digest = table.revision, digest
        self._ledger.note_board(board)

    async def _take_away(self, table: Table, board: LiveBoard) -> None:
        """Before the new one is posted, so that a kill in between cannot leave two boards."""
        await self._ledger.save_board(board)  # As behind, so that a restart looks for it.
        if (old := board.message_id) and not await self._channels.delete(table, old):
            board.replaced_id = old  # The new one will reopen the thread.
        board.message_id = None

    async def _edit(self, table: Table, board: LiveBoard, screen: Screen) -> None:
        assert board.message_id is not None
        try:
            await self._channels.edit(table, board, board.message_id, screen)
        except discord.HTTPException as error:
            if error.code == faults.UNKNOWN_MESSAGE:
                board.message_id = None
            elif error.code != faults.THREAD_ARCHIVED:
                raise
            if table.status.is_open or error.code == faults.THREAD_ARCHIVED:
                await self._channels.pacer.wait(urgent=True)
                await self._post(table, board, screen)  # A new message also reopens a thread.

    async def _post(self, table: Table, board: LiveBoard, screen: Screen) -> None:
        may_be_older, board.may_exist = board.may_exist, True
        message_id = await self._channels.send(table, board, screen, f"b{board.generation}")
        board.replaced_id, board.message_id = board.message_id or board.replaced_id, message_id
        board.generation += 1
        board.may_exist = board.must_move_down = False
        board.messages_below = 0
        await self._ledger.save_board(board)
        self._on_posted(table.id)
        if may_be_older:
            await self._channels.pacer.wait(urgent=True)
            await self._edit(table, board, screen)

    def _rest(self, board: LiveBoard) -> float:
        posted_at = discord.utils.snowflake_time(board.message_id or 0).timestamp()
        is_old = self._now() - posted_at > OLD_MESSAGE
        return self._timing.old_board_rest if is_old else self._timing.board_rest
