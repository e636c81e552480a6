"""Pings the player on turn, and deletes the ping when they move."""

from dataclasses import dataclass

from bot.discord_io.parts import Screen, notice
from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.notices import Notices
from bot.table_ui.live.panel import Panels
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.turn_delivery import TurnDelivery
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.pings import direct_turn_ping, turn_ping
from bot.tables.model.location import Location
from bot.tables.model.messages import Delivery, PublicRow
from bot.tables.model.state import TableState
from bot.tables.rules import clock, seating

SILENT_FOR = 12 * 3600
"""While a ping of under this many seconds ago is unanswered, other turns are told silently."""


@dataclass(eq=False)
class Ping(MessageWriter):
    """Pings a player who has no live panel, and whenever the clock calls for a reminder."""

    _row: PublicRow
    _channel_sender: ChannelSender
    _panels: Panels
    _deletions: PendingDeletions
    _notices: Notices
    _turn_delivery: TurnDelivery

    def is_behind(self, state: TableState) -> bool:
        delivery = self._row.ping_delivery
        return (
            delivery is Delivery.POSTING
            or (delivery is Delivery.SHOWN and not self._still_awaited(state))
            or self._level_due(state) > 0
        )

    def note_look(self, user_id: int) -> None:
        """At a turn a day, send no first ping to a player who has just been shown their turn."""
        state, row = self._services.tables.peek(self._table_id), self._row
        if state and state.table.is_turn_a_day and state.person_on_turn == user_id:
            turn = state.table.turn
            if row.ping_delivery is Delivery.ABSENT and row.told_revision >= turn.clock_revision:
                self._note_ping(state, max(turn.reminders, 1))

    async def draw(self, state: TableState) -> None:
        row = self._row
        match row.ping_delivery:
            case Delivery.ABSENT:
                await self._notices.settled()  # The ping should end up lowest.
                if user_id := state.person_on_turn:
                    # Of several turns that come at once, the others must find the first one's ping.
                    async with self._services.ping_lock(user_id):
                        await self._begin(user_id)
                return
            case Delivery.POSTING:
                await self._send(state)
                return
            case Delivery.SHOWN:
                if row.ping_id:
                    self._deletions.add(row.ping_id)
                row.ping_delivery, row.ping_id = Delivery.ABSENT, None
        await self._services.message_state.save(row)

    async def _begin(self, user_id: int) -> None:
        if not (self._channel_sender.can_post or self._services.direct.are_wanted_by(user_id)):
            raise UnreachableError
        state = await self._checked_state()
        if state.person_on_turn == user_id and (level := self._level_due(state)):
            self._note_ping(state, level)
            self._row.ping_delivery = Delivery.POSTING
            await self._send(state)

    def _note_ping(self, state: TableState, level: int) -> None:
        row = self._row
        row.ping_move, row.ping_level = state.move_number, level
        row.ping_clock = state.table.turn.clock_revision
        self._services.message_state.note(row)

    async def _send(self, state: TableState) -> None:
        row = self._row
        if not await self._services.message_state.save(row):
            raise UnreachableError  # Nothing is posted that cannot first be recorded.
        is_sent = await self._post(state)
        if is_sent and self._still_awaited(state):
            self._turn_delivery.note_told(state)
        row.ping_delivery = Delivery.SHOWN if is_sent else Delivery.ABSENT
        await self._services.message_state.save(row)

    async def _checked_state(self) -> TableState:
        """Return the state after allowing for outages, which may move a deadline or stop play."""
        try:
            state = await self._services.tables.up_to_date(self._table_id)
            # A ping precedes every timeout, so nobody loses a turn in a channel hidden from them.
            user_id = state.person_on_turn if state.table.turn.deadline else None
            if user_id and await self._channel_sender.is_hidden_from(user_id):
                panels = Location.in_panels(state.table.guild_id)
                await self._services.tables.note(self._table_id, lambda t: seating.moved(t, panels))
                raise UnreachableError  # This writer is poked again once the table has moved.
            return await self._newest()
        except WriteError:
            raise UnreachableError from None

    async def _post(self, state: TableState) -> bool:
        """Send the ping, and return whether it arrived. A direct message is never deleted."""
        row, say, now = self._row, language(state.table.options.language), self._services.now()
        store = self._services.store
        nonce = f"p{row.ping_move:x}-{row.ping_clock:x}-{row.ping_level}"
        if user_id := self._still_awaited(state):
            # If the clock waits for this ping, the ping names the deadline that it brings about.
            table, is_silent = clock.reached(state.table, now), False
            if table.is_turn_a_day:
                row.pinged_at = now
                is_silent = row.ping_level == 1 and await store.messages.has_unanswered_ping(
                    user_id, table.id, since=now - SILENT_FOR
                )
            if self._services.direct.are_wanted_by(user_id):
                own = language(store.preferences.of(user_id).language or say.code)
                message = direct_turn_ping(own, table, user_id, is_silent=is_silent)
                if await self._services.direct.send(user_id, message, table.id + nonce):
                    return True
            screen: Screen = turn_ping(say, table, user_id, is_silent=is_silent)
        elif self._channel_sender.awaits_its_server:
            raise UnreachableError  # The ping is looked for once the server is back.
        elif self._channel_sender.access is Access.POST:
            screen = notice(say("game-name"))  # The nonce will reveal which message to delete.
        else:
            return False
        with self._services.sender.giving_up("A ping was refused, and is left out"):
            row.ping_id = await self._channel_sender.post(screen, nonce)
            return True
        return False

    def _level_due(self, state: TableState) -> int:
        """Return the level of the ping that this turn calls for and has not had, or 0."""
        table, turn, user_id = state.table, state.table.turn, state.person_on_turn
        is_wanted = table.location.has_board or table.has_company
        if user_id is None or turn.timed_out or not is_wanted or table.stop:
            return 0
        is_unaware = turn.is_unreached or not self._panels.is_live(user_id)
        if table.is_turn_a_day:  # The ping can wait until the panel has stopped being live.
            level = turn.reminders if is_unaware else 0
        else:
            level = turn.reminders or int(is_unaware)
        # Without a deadline each move is a wait of its own, so that coming and going pings nobody.
        row = self._row
        is_same_wait = (
            self._is_same_clock(state) if turn.deadline else row.ping_move >= state.move_number
        )
        return level if level > (row.ping_level if is_same_wait else 0) else 0

    def _still_awaited(self, state: TableState) -> int | None:
        """Return the id of the person last pinged, if they have yet to move."""
        is_current = self._row.ping_move == state.move_number and self._is_same_clock(state)
        return state.person_on_turn if is_current and not state.table.stop else None

    def _is_same_clock(self, state: TableState) -> bool:
        turn = state.table.turn
        return turn.deadline is None or self._row.ping_clock == turn.clock_revision
