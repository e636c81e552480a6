"""Pings the player on turn, and deletes the ping when they move."""

from dataclasses import dataclass

from bot.discord_io.direct import DirectMessages
from bot.discord_io.parts import Screen, notice
from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.notices import Notices
from bot.table_ui.live.panels import Panels
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.turn_delivery import TurnDelivery
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.pings import direct_turn_ping, turn_ping
from bot.tables.model.hold import HoldReason
from bot.tables.model.messages import Delivery, PublicRow
from bot.tables.model.state import TableState
from bot.tables.rules import holds

ONE_PING_FOR = 12 * 3600
"""After a ping that goes unanswered, a person's next turns wait this long to share one ping."""
ONE_LAST_CALL_FOR = 3600
WHILE_ACTIVE = 15 * 60
MOST_POSTPONEMENTS = 4
"""Without this limit, someone who keeps clicking elsewhere could keep their clock from starting."""


@dataclass(eq=False)
class Ping(MessageWriter):
    """Pings a player who has no live panel, and whenever the clock calls for a reminder.

    In correspondence games it also keeps quiet if the ping would tell its reader nothing new.
    """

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
        """Owe no ping for a day-long turn that an answer to its player has just shown them."""
        state, row = self._services.tables.peek(self._table_id), self._row
        if state and state.table.is_correspondence and state.person_on_turn == user_id:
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
                    async with self._services.recipients.lock(user_id):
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
        if not (self._channel_sender.can_post or self._direct.are_wanted_by(user_id)):
            raise UnreachableError
        state = await self._checked_state()
        if state.person_on_turn != user_id or not (level := self._level_due(state)):
            return
        # The first ping of a game also tells of its start, which is always news.
        has_begun = any(each.has_moved for each in state.table.people)
        if (
            state.table.is_correspondence
            and has_begun
            and await self._is_spared(state, user_id, level)
        ):
            return
        if (
            self._level_due(state := await self._newest()) == level
            and state.person_on_turn == user_id
        ):
            self._note_ping(state, level)
            self._row.ping_delivery = Delivery.POSTING
            await self._send(state)

    async def _is_spared(self, state: TableState, user_id: int, level: int) -> bool:
        """Let another game's ping speak for this turn, or put this one off, if either will do."""
        turn, recipients, now = state.table.turn, self._services.recipients, self._services.now()
        others = await recipients.other_turns(user_id, self._table_id)
        latest = max((each.pinged_at for each in others if each.ping_level >= level), default=0)
        is_recent = now < latest + (ONE_PING_FOR if level == 1 else ONE_LAST_CALL_FOR)
        # A ping says that more games wait, which tells only of those that were waiting by then.
        if is_recent and (level > 1 or turn.postponements or latest > (turn.waiting_since or now)):
            self._note_ping(state, level)
            self._turn_delivery.note_told(state)
            return True
        is_active = recipients.has_just_acted(user_id) and turn.postponements < MOST_POSTPONEMENTS
        if level > 1 or state.table.hold or not (is_recent or is_active):
            return False
        until = latest + ONE_PING_FOR if is_recent else now + WHILE_ACTIVE
        try:
            state = await self._services.tables.postpone_ping(
                self._table_id, turn.clock_revision, until
            )
        except WriteError:
            raise UnreachableError from None
        return state.table.turn.is_postponed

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

    @property
    def _direct(self) -> DirectMessages:
        return self._services.recipients.direct

    async def _checked_state(self) -> TableState:
        """Return the state after allowing for outages, which may move a deadline or hold play."""
        try:
            state = await self._services.tables.up_to_date(self._table_id)
            # A ping precedes every timeout, so nobody loses a turn in a channel hidden from them.
            user_id = state.person_on_turn if state.table.turn.deadline else None
            if user_id and await self._channel_sender.is_hidden_from(user_id):
                await self._services.tables.note_hidden(self._table_id)
                raise UnreachableError  # This writer is poked again once the table has moved.
            return await self._newest()
        except WriteError:
            raise UnreachableError from None

    async def _post(self, state: TableState) -> bool:
        """Send the ping, and return whether it arrived. A direct message is never deleted."""
        row, say, now = self._row, language(state.table.options.language), self._services.now()
        recipients = self._services.recipients
        nonce = f"p{row.ping_move:x}-{row.ping_clock:x}-{row.ping_level}"
        if user_id := self._still_awaited(state):
            # If the clock waits for this ping, the ping names the deadline that it brings about.
            table, has_more = holds.reached(state.table, now), False
            if table.is_correspondence:
                row.pinged_at = now
                has_more = bool(await recipients.other_turns(user_id, table.id))
            if self._direct.are_wanted_by(user_id):
                own = language(recipients.preferences.of(user_id).language or say.code)
                message = direct_turn_ping(own, table, user_id, has_more=has_more)
                if await self._direct.send(user_id, message, table.id + nonce):
                    return True
            screen: Screen = turn_ping(say, table, user_id, has_more=has_more)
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
        is_unreached = table.hold is not None and table.hold.reason is HoldReason.UNREACHED
        is_wanted = table.location.has_board or table.has_company
        if user_id is None or turn.timed_out or not is_wanted or (table.hold and not is_unreached):
            return 0
        is_unaware = is_unreached or not self._panels.is_live(user_id)
        if table.is_correspondence:  # The ping can wait until the panel has stopped being live.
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
        hold = state.table.hold
        is_current = self._row.ping_move == state.move_number and self._is_same_clock(state)
        return state.person_on_turn if is_current and not (hold and hold.needs_resume) else None

    def _is_same_clock(self, state: TableState) -> bool:
        turn = state.table.turn
        return turn.deadline is None or self._row.ping_clock == turn.clock_revision
