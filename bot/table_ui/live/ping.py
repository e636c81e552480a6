"""Pings the player on turn, and deletes the ping when they move."""

from dataclasses import dataclass

from bot.discord_io.parts import Screen, notice
from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.notices import Notices
from bot.table_ui.live.panels import Panels
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.turn_delivery import TurnDelivery
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.pings import turn_ping
from bot.tables.model.hold import HoldReason
from bot.tables.model.messages import Delivery, PublicRow
from bot.tables.model.state import TableState
from bot.tables.rules import holds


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

    async def draw(self, state: TableState) -> None:
        row = self._row
        match row.ping_delivery:
            case Delivery.ABSENT:
                await self._notices.settled()  # The ping should end up lowest.
                if not self._channel_sender.can_post:
                    raise UnreachableError
                if level := self._level_due(state := await self._checked_state()):
                    row.ping_delivery = Delivery.POSTING
                    row.ping_move, row.ping_level = state.move_number, level
                    row.ping_clock = state.table.turn.clock_revision
                    return
            case Delivery.POSTING:
                if not await self._services.message_state.save(row):
                    raise UnreachableError  # Nothing is posted that cannot first be recorded.
                row.ping_id = await self._post(state)
                if row.ping_id and self._still_awaited(state):
                    self._turn_delivery.note_told(state)
                row.ping_delivery = Delivery.SHOWN if row.ping_id else Delivery.ABSENT
            case Delivery.SHOWN:
                self._deletions.add(row.ping_id or 0)
                row.ping_delivery, row.ping_id = Delivery.ABSENT, None
        await self._services.message_state.save(row)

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

    async def _post(self, state: TableState) -> int | None:
        row, say = self._row, language(state.table.options.language)
        if user_id := self._still_awaited(state):
            # If the clock waits for this ping, the ping names the deadline that it brings about.
            table = holds.reached(state.table, self._services.now())
            screen: Screen = turn_ping(say, table, user_id)
        elif self._channel_sender.access is Access.POST:
            screen = notice(say("game-name"))  # The nonce will reveal which message to delete.
        else:
            return None
        with self._services.sender.giving_up("A ping was refused, and is left out"):
            return await self._channel_sender.post(
                screen, f"p{row.ping_move:x}-{row.ping_clock:x}-{row.ping_level}"
            )
        return None

    def _level_due(self, state: TableState) -> int:
        """Return the level of the ping that this turn calls for and has not had, or 0."""
        table, turn, user_id = state.table, state.table.turn, state.person_on_turn
        is_unreached = table.hold is not None and table.hold.reason is HoldReason.UNREACHED
        is_wanted = table.location.has_board or table.has_company
        if user_id is None or turn.timed_out or not is_wanted or (table.hold and not is_unreached):
            return 0
        level = turn.reminders or int(is_unreached or not self._panels.is_live(user_id))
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
