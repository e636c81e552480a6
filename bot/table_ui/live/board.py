"""Keeps a table's board up to date, and posts it again when it is deleted or buried."""

import asyncio
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass

import discord

from bot.discord_io.faults import Code, is_transient, must_be_posted_anew
from bot.discord_io.parts import Screen
from bot.discord_io.reply import Reply
from bot.infra.text.catalogue import language
from bot.render.table import as_png, lay_out_table
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.writer import LAST_EDIT_BEFORE, MessageWriter, Shown, UnreachableError
from bot.table_ui.screens.board import board as board_screen
from bot.table_ui.screens.board import paused
from bot.tables.model.messages import UNKNOWN, Delivery, PublicRow
from bot.tables.model.state import TableState
from bot.tables.model.table import Scene, Status

BURIED_UNDER = 15
MOVES_AT_MOST_EVERY = 60
OLD_MESSAGE = 3600


@dataclass(eq=False)
class Board(MessageWriter):
    """Writes the board. An old board is kept up to date until its replacement has been posted."""

    _row: PublicRow
    _channel_sender: ChannelSender
    _deletions: PendingDeletions
    _is_paused: bool = False
    _move_shown: int = UNKNOWN
    """After any other move the board must be edited, so there is no need to compare screens."""
    _messages_below: int = 0
    _moved_down_at: float = 0.0

    def __post_init__(self) -> None:
        self._shown = Shown(self._row.revision)
        self._watch_token()

    @property
    def message_id(self) -> int | None:
        return self._row.message_id

    async def answer(self, reply: Reply) -> bool:
        """Send the board as the answer, or return False if it is too late for a public one."""
        async with self._channel_sender.answering(reply.token):
            state = await self._newest()
            with self._writing_of(state, screen := _screen(state.scene())):
                if (message_id := await reply.public(screen)) is None:
                    self._shown.doubt()
            if message_id and reply.address:
                self._channel_sender.remember(reply.address)
                # An earlier post of the board may have arrived, and must still be looked for.
                is_settled = self._row.delivery is not Delivery.POSTING
                await self._adopt(message_id, is_settled=is_settled)
        return message_id is not None

    def move_down(self) -> None:
        self._moved_down_at = self._services.now()
        self._replace()

    def check(self) -> None:
        """Redraw the board even if it seems current, to find out whether it still exists."""
        self._shown.doubt()
        self.poke()

    def saw_chat(self) -> None:
        self._messages_below += 1
        is_rested = self._services.now() - self._moved_down_at >= MOVES_AT_MOST_EVERY
        if self._messages_below >= BURIED_UNDER and is_rested:
            self.move_down()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        if self._row.message_id in message_ids:
            self._row.message_id = None
            self._replace()
        elif self._row.delivery is Delivery.POSTING:
            self.check()  # The deleted message may be the new board, whose id is still unknown.

    def is_behind(self, state: TableState) -> bool:
        if not state.table.location.has_board:
            return self._row.message_id is not None
        return not self._channel_sender.is_answering and (
            self._is_stale(state) or self._must_post(state)
        )

    async def draw(self, state: TableState) -> None:
        message_id, timing = self._row.message_id, self._services.timing
        if not state.table.location.has_board:
            self._deletions.add(message_id or 0)
            self._row.message_id = None
            await self._services.message_state.save(self._row)
            return
        is_first = self._row.delivery is Delivery.ABSENT and not (
            message_id or self._row.generation
        )
        if is_first and (found := await self._channel_sender.find_answer(_screen(state.scene()))):
            await self._adopt(found, is_settled=True)
        elif self._must_post(state) and self._channel_sender.can_post:
            await self._post()
        elif message_id is None or not self._is_stale(state):
            raise UnreachableError
        elif self._looks_the_same(state):
            self._row.revision = self._shown.revision = state.table.revision
            self._services.message_state.note(self._row)
            return
        else:
            await self._edit(message_id)
        posted_at = discord.utils.snowflake_time(self._row.message_id or 0).timestamp()
        is_old = self._row.message_id and self._services.now() - posted_at > OLD_MESSAGE
        await asyncio.sleep(timing.old_board_rest if is_old else timing.board_rest)

    def _is_stale(self, state: TableState) -> bool:
        return self._row.message_id is not None and self._shown.revision != state.table.revision

    def _must_post(self, state: TableState) -> bool:
        row = self._row
        is_wanted = row.delivery is Delivery.ABSENT or row.message_id is None
        return (
            row.delivery is Delivery.POSTING
            or (is_wanted and state.table.status.is_open)
            or (self._is_stale(state) and not self._channel_sender.can_change(row.message_id or 0))
        )

    async def _edit(self, message_id: int) -> None:
        await self._channel_sender.wait_for_turn(urgent=False)
        state = await self._newest()  # The wait can be long, so read the state after it.
        try:
            with self._writing_of(state, screen := await self._illustrated(state.scene())):
                if self._is_paused and state.table.status.is_open:
                    screen = paused(language(state.table.options.language), screen)
                await self._channel_sender.change(message_id, screen)
        except discord.HTTPException as error:
            if must_be_posted_anew(error):
                self.saw_deletion([message_id])
            elif error.code == Code.THREAD_ARCHIVED:
                await self._post()  # A new message reopens the thread.
            else:
                raise
        self._row.revision = self._shown.revision
        self._services.message_state.note(self._row)

    async def _post(self) -> None:
        row, before = self._row, self._row.delivery
        row.delivery = Delivery.POSTING
        try:
            if not await self._services.message_state.save(row):
                raise UnreachableError  # Nothing is posted that cannot first be recorded.
            state = await self._newest()
            with self._writing_of(state, screen := await self._illustrated(state.scene())):
                message_id = await self._channel_sender.post(screen, f"b{row.generation}")
        except UnreachableError:
            row.delivery = before
            raise
        except discord.HTTPException as error:
            if error.code == Code.UNKNOWN_MESSAGE:
                row.generation += 1  # An earlier try did arrive, and has been deleted since.
                row.delivery = Delivery.ABSENT
                return
            if not is_transient(error) and row.message_id:
                row.delivery = Delivery.SHOWN  # Keep the old board, since no new one can be posted.
                if before is not Delivery.SHOWN:
                    self.poke()
            raise
        if before is Delivery.POSTING:
            self._shown.doubt()  # Discord may have given back what an earlier try posted.
        row.generation += 1
        await self._adopt(message_id, is_settled=True)

    async def _adopt(self, message_id: int, *, is_settled: bool) -> None:
        row = self._row
        if row.message_id not in (None, message_id):
            self._deletions.add(row.message_id or 0)
        row.message_id, row.revision = message_id, self._shown.revision
        row.delivery = Delivery.SHOWN if is_settled else row.delivery
        self._messages_below, self._is_paused = 0, False
        self._watch_token()
        await self._services.message_state.save(row)

    def _replace(self) -> None:
        if self._row.delivery is Delivery.SHOWN:
            self._row.delivery = Delivery.ABSENT
        self._services.message_state.note(self._row)
        self.poke()

    def _watch_token(self) -> None:
        self._services.background.cancel_timer(self)
        if expires_at := self._channel_sender.expiry_of(self._row.message_id or 0):
            delay = expires_at - LAST_EDIT_BEFORE - self._services.now()
            self._services.background.set_timer(self, delay, self._renew)

    async def _renew(self) -> None:
        """Replace the board before its token expires, or mark it paused if no token can post."""
        message_id = self._row.message_id
        if self._channel_sender.access is not Access.NONE:
            self.check()  # The bot's token may not have been tried yet.
            await self.settled()
        if self._channel_sender.access is Access.NONE and self._row.message_id == message_id:
            self._is_paused = True
            self._shown.doubt()
            self._replace()

    def _writing_of(self, state: TableState, screen: Screen) -> AbstractContextManager[None]:
        self._move_shown = state.move_number
        return self._shown.writing(state.table.revision, screen.without_uploads().digest())

    def _looks_the_same(self, state: TableState) -> bool:
        """Compare the text, which with the move number determines the picture."""
        is_same_move = self._move_shown == state.move_number
        return is_same_move and _screen(state.scene()).digest() == self._shown.digest

    async def _illustrated(self, scene: Scene) -> Screen:
        is_on_show = scene.table.status in (Status.PLAYING, Status.FINISHED)
        if scene.view and is_on_show and self._channel_sender.uploads.are_welcome:
            return _screen(scene, await asyncio.to_thread(as_png, lay_out_table(scene.view)))
        return _screen(scene)


def _screen(scene: Scene, image: bytes | None = None) -> Screen:
    return board_screen(language(scene.table.options.language), scene, image)
