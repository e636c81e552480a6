"""Turns changes at tables, and events in their channels, into messages that need drawing."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

import discord

from bot.background import Background
from bot.model.state import TableState
from bot.model.table import NO_GUILD, Table
from bot.storage.messages import MessageStore
from bot.tables.service import Tables
from bot.ui import faults
from bot.ui.gauges import Gauges
from bot.ui.live import boards
from bot.ui.live.channel import Channels
from bot.ui.live.ledger import Ledger, LiveBoard, invalidate
from bot.ui.live.pacer import Pacer
from bot.ui.live.panels import BURIED_UNDER, Panels
from bot.ui.live.posts import Posts
from bot.ui.live.refresher import Refresher
from bot.ui.screens.parts import Screen
from bot.ui.timing import Timing

BOARD_BURIED_UNDER = 15
BOARD_MOVES_AT_MOST_EVERY = 60
POSTS_OWED_FOR = 30 * 24 * 3600
CATCH_UP_AT_ONCE = 80
"""Enough to fill the pacer, and few enough that new clicks' boards hardly queue behind them."""

PublicDraw = Callable[[Table, LiveBoard, int], Awaitable[float | None]]

log = logging.getLogger(__name__)


class Display:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        store: MessageStore,
        background: Background,
        gauges: Gauges,
        now: Callable[[], float],
        timing: Timing,
    ) -> None:
        self._client = client
        self._tables = tables
        self._store = store
        self._background = background
        self._now = now
        self._opening: set[int] = set()
        self._is_catching_up = False
        self.ledger = Ledger(store, background, timing.bookkeeping)
        self.refresher = Refresher(background, gauges, timing.first_retry)
        self.pacer = Pacer(background, timing.between_calls)
        self.panels = Panels(
            *(client, tables, self.ledger, self.refresher, background, now, timing.panel_rest),
            on_lost=self._mark_posts,
        )
        channels = Channels(client, self.pacer, now)
        bury_panels = partial(self.panels.bury, messages=BURIED_UNDER)
        self._boards = boards.Boards(tables, self.ledger, channels, now, timing, bury_panels)
        self._posts = Posts(tables, self.ledger, channels, self.panels)

    async def resume(self) -> None:
        await self.ledger.load_panels(self._now())
        self.panels.resume()
        self._tables.registry.listeners.append(self._changed)
        self._background.spawn(self.catch_up())

    async def catch_up(self) -> None:
        """Draw whatever a restart or a failure has left behind, a few tables at a time."""
        if self._is_catching_up:
            return
        self._is_catching_up = True
        try:
            for table_id in await self._store.drop_boards_closed_before(
                self._now() - POSTS_OWED_FOR
            ):
                self.ledger.boards.pop(table_id, None)
            with_panels = [panel.table_id for panel in self.ledger.all_panels()]
            queue = iter(dict.fromkeys([*with_panels, *await self._store.tables_behind()]))
            await asyncio.gather(*(self._work_off(queue) for _ in range(CATCH_UP_AT_ONCE)))
        finally:
            self._is_catching_up = False

    @contextmanager
    def opening(self, channel_id: int) -> Iterator[None]:
        """Hold a new table's board back, since the answer to its command will be the board."""
        is_first = channel_id not in self._opening
        self._opening.add(channel_id)
        try:
            yield
        finally:
            if is_first:
                self._opening.discard(channel_id)
            if table_id := self._tables.id_in(channel_id):
                self._mark_board(table_id)

    async def adopt_board(self, table: Table, message_id: int, screen: Screen) -> None:
        if board := await self.ledger.board(table.id):
            board.replaced_id, board.message_id = board.message_id, message_id
            board.revision, board.digest, board.may_exist = table.revision, screen.digest(), False
            await self.ledger.save_board(board)

    async def board_id(self, table_id: str) -> int | None:
        board = await self.ledger.board(table_id)
        return board.message_id if board else None

    async def redraw(self, table_id: str) -> None:
        """Draw the board even if it seems true, which finds out whether it still exists."""
        if board := await self.ledger.board(table_id):
            invalidate(board)
            self._mark_board(table_id)

    async def move_down(self, table_id: str) -> None:
        if board := await self.ledger.board(table_id):
            board.must_move_down, board.moved_down_at = True, self._now()
            self._mark_board(table_id)

    async def saw_chat(self, channel_id: int) -> None:
        table_id = self._tables.id_in(channel_id)
        if table_id is None:
            return
        self.panels.bury(table_id, 1)
        if board := await self.ledger.board(table_id):
            board.messages_below += 1
            is_rested = self._now() - board.moved_down_at >= BOARD_MOVES_AT_MOST_EVERY
            if board.messages_below >= BOARD_BURIED_UNDER and is_rested:
                await self.move_down(table_id)

    async def saw_deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        table_id = self._tables.id_in(channel_id)
        board = await self.ledger.board(table_id) if table_id else None
        if board and board.message_id in message_ids:
            board.message_id = None
            await self.redraw(board.table_id)

    def saw_permissions(self, channel_id: int, *, may_post: bool, may_upload: bool) -> None:
        """Each interaction tells what the bot may do in its channel."""
        board = self.ledger.boards.get(self._tables.id_in(channel_id) or "")
        if board is None:
            return
        if not may_upload:
            board.text_only_until = math.inf
        elif board.text_only_until == math.inf:
            board.text_only_until = 0
        if may_post:
            self._try_again(board)

    def permissions_changed(self, guild_id: int | None = None) -> None:
        """Give denied boards another try, in one server or in all."""
        for board in [board for board in self.ledger.boards.values() if board.is_denied]:
            state = self._tables.registry.peek(board.table_id)
            if state is None or guild_id in (None, state.table.guild_id):
                self._try_again(board)

    def _try_again(self, board: LiveBoard) -> None:
        if board.is_denied:
            board.is_denied = False
            self._mark_board(board.table_id)
            self._mark_posts(board.table_id)

    async def _work_off(self, table_ids: Iterator[str]) -> None:
        for table_id in table_ids:
            await self.ledger.board(table_id)
            self._mark_all(table_id)
            await self.refresher.settled(("board", table_id))

    def _changed(self, state: TableState) -> None:
        table = state.table
        self._mark_posts(table.id)
        self._mark_board(table.id)
        # While computers race through a game that all have left, panels wait for its result.
        if not (table.abandoned and table.status.is_open):
            self.panels.mark_table(table.id)

    def _mark_all(self, table_id: str) -> None:
        self._mark_posts(table_id)
        self._mark_board(table_id)
        self.panels.mark_table(table_id)

    def _mark_board(self, table_id: str) -> None:
        self.refresher.mark(("board", table_id), partial(self._draw, self._boards.draw, table_id))

    def _mark_posts(self, table_id: str) -> None:
        state, board = self._tables.registry.peek(table_id), self.ledger.boards.get(table_id)
        if state is None or board is None or self._posts.is_anything_due(state, board):
            self.refresher.mark(
                ("posts", table_id), partial(self._draw, self._posts.draw, table_id)
            )

    async def _draw(self, draw: PublicDraw, table_id: str, failures: int) -> float | None:
        board = await self.ledger.board(table_id)
        if board is None or board.is_denied:
            return None
        table = (await self._tables.get(table_id)).table
        if table.channel_id in self._opening and board.message_id is None:
            return None
        try:
            rest = await draw(table, board, failures)
        except discord.HTTPException as error:
            if error.code == faults.UNKNOWN_CHANNEL:
                await self._lose_channel(table)
            elif faults.is_denied(error) and self._has_left_server_of(table):
                await self._retire(table.id)
            elif faults.is_denied(error):
                log.warning("Table %s may not post: %s", table_id, faults.describe(error))
                board.is_denied = True
            else:
                raise
            return None
        await self._retire_if_done(board)
        return rest

    def _has_left_server_of(self, table: Table) -> bool:
        """Then no permission is coming back, and asking again would only count against the host."""
        is_unlisted = self._client.is_ready() and self._client.get_guild(table.guild_id) is None
        return is_unlisted and table.guild_id != NO_GUILD and not table.status.is_open

    async def _lose_channel(self, table: Table) -> None:
        await self._tables.close_in(table.channel_id)
        await self._retire(table.id)

    async def _retire_if_done(self, board: LiveBoard) -> None:
        state = await self._tables.get(board.table_id)
        if not (
            state.table.status.is_open
            or boards.is_behind(board, state.table)
            or self._posts.is_anything_due(state, board)
        ):
            await self._retire(board.table_id)

    async def _retire(self, table_id: str) -> None:
        await self.ledger.drop_board(table_id)
        self.panels.mark_table(table_id)
