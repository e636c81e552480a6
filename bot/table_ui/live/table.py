"""All the messages of one table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.table_ui.live.board import Board
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.notices import Notices
from bot.table_ui.live.panel import Panel, Panels
from bot.table_ui.live.parent_line import ParentLine
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.permission_warning import PermissionWarning
from bot.table_ui.live.ping import Ping
from bot.table_ui.live.turn_delivery import TurnDelivery
from bot.table_ui.live.writer import MessageWriter, Services
from bot.tables.model.location import Location
from bot.tables.model.messages import NoMessages, StoredMessages
from bot.tables.model.state import TableState
from bot.tables.model.table import Table


class _Progress(NamedTuple):
    """How far a game had come at its last change."""

    move: int
    turn: int
    choices: object
    """If this changes, so may the buttons of those who are not on turn."""


class LiveTable:
    """Holds a table's writers, and pokes them whenever anything has happened."""

    def __init__(self, services: Services, table: Table, stored: StoredMessages) -> None:
        self.id = table.id
        self._services = services
        self._latest = _Progress(0, 0, None)
        common = services, table.id
        self.channel_sender = channel_sender = ChannelSender(
            services, table, stored.tokens, self.poke
        )
        self._turn_delivery = delivery = TurnDelivery(*common, stored.public)
        self.panels = panels = Panels(*common, self.poke, delivery.note_told)
        deletions = PendingDeletions(*common, stored.public, channel_sender)
        self.board = Board(*common, stored.public, channel_sender, deletions)
        self.notices = notices = Notices(*common, stored.public, channel_sender, panels, deletions)
        self._ping = ping = Ping(
            *common, stored.public, channel_sender, panels, deletions, notices, delivery
        )
        self.line = ParentLine(*common, stored.public)
        warning = PermissionWarning(*common, stored.public, channel_sender)
        self._public: tuple[MessageWriter, ...] = ()
        if table.has_public_messages:
            self._public = (notices, self.board, ping, warning, deletions, delivery, self.line)
        for row in stored.panels:
            token = panels.of(row.user_id).restore(row)
            if table.location.has_board and not row.is_elsewhere:
                channel_sender.lend(token)

    @property
    def location(self) -> Location:
        return self.channel_sender.location

    @property
    def is_idle(self) -> bool:
        is_writing = any(writer.is_writing for writer in self._public)
        needs_no_tokens = (
            self.channel_sender.access is Access.POST or self.channel_sender.awaits_its_server
        )
        return needs_no_tokens and not is_writing and not any(self.panels)

    def poke(self) -> None:
        for writer in (*self.panels, *self._public):
            writer.poke()

    def changed(self, state: TableState) -> None:
        self._turn_delivery.watch(state)
        delay = self._delay_for(state)
        for panel in self.panels:
            panel.changed(state, delay)
        self.poke()

    def _delay_for(self, state: TableState) -> float:
        """Return how long waiting players' panels may lag. They can act on no ordinary move."""
        table, timing = state.table, self._services.timing
        before, rounds = self._latest, len(state.game.results) if state.game else 0
        self._latest = now = _Progress(
            state.move_number,
            table.turn.number,
            (rounds, table.proposal, table.stop, len(table.present)),
        )
        if now.move == before.move or now.choices != before.choices:
            return timing.panel_rest
        least = timing.rivals_turn if now.turn == before.turn else timing.panel_rest
        return max(least, self._services.waiting_line.length)

    @contextmanager
    def answering(self, user_id: int) -> Iterator[Panel]:
        """Hold back edits of the person's panel while the block changes the table and answers."""
        panel = self.panels.of(user_id)
        panel.answers_under_way += 1
        try:
            yield panel
            self._ping.note_look(user_id)
        finally:
            panel.answers_under_way -= 1
            self.poke()

    async def has_finished(self, state: TableState) -> bool:
        """Wait for a closed table's writers, and tell whether they have drawn everything."""
        writers = (*self.panels, *self._public)
        for writer in writers:
            await writer.settled()
        # Where the bot's token is refused, only notices are worth another try.
        owed: tuple[MessageWriter, ...] = () if self.channel_sender.is_gone else (self.notices,)
        if self.channel_sender.access is Access.POST or self.channel_sender.awaits_its_server:
            owed = self._public
        is_owed = any(writer.is_behind(state) for writer in owed)
        return not is_owed and not any(
            each.answers_under_way or each.is_behind(state) for each in self.panels
        )

    def stop(self) -> None:
        for owner in (self.board, self.channel_sender, self._turn_delivery):
            self._services.background.cancel_timer(owner)

    async def retire(self) -> bool:
        """Close the panels and forget the messages. Return False if the database refuses."""
        for panel in self.panels:
            panel.close()
        return await self._services.message_state.save(NoMessages(self.id))
