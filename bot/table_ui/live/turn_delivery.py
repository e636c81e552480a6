"""Keeps a turn's clock from running until a panel or a ping has told its player."""

from dataclasses import dataclass
from functools import partial

from bot.infra.storage.errors import WriteError
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState
from bot.tables.rules import clock

PATIENCE = 5.0
"""Telling the player may take this many seconds. A longer wait is given back to them in full."""
TIMER_SLACK = 0.5


@dataclass(eq=False)
class TurnDelivery(MessageWriter):
    """A writer without a message, which tells the table whether its player knows of the turn."""

    _row: PublicRow

    def watch(self, state: TableState) -> None:
        if self._is_untold(state):
            delay = self._overdue_at(state) + TIMER_SLACK - self._services.now()
            self._services.background.call_later(self, delay, self.poke)
        else:
            self._services.background.cancel_timer(self)

    def note_told(self, state: TableState) -> None:
        """Record that a message showing this state has reached the person on turn."""
        if self._is_untold(state):
            self._row.told_revision = state.table.revision
            self._services.message_state.note(self._row)
            self._services.background.cancel_timer(self)
            self.poke()

    def is_behind(self, state: TableState) -> bool:
        if state.table.turn.is_unreached:
            return not self._is_untold(state)
        return self._is_untold(state) and self._services.now() >= self._overdue_at(state)

    async def draw(self, state: TableState) -> None:
        rule = partial(clock.unreached, clock_revision=state.table.turn.clock_revision)
        if state.table.turn.is_unreached:
            rule = partial(clock.reached, now=self._services.now())
        try:
            await self._services.tables.note(self._table_id, rule)
        except WriteError:
            raise UnreachableError from None  # No clock runs while the disk refuses writes.

    def _is_untold(self, state: TableState) -> bool:
        turn = state.table.turn
        is_running = turn.deadline and not turn.timed_out and state.person_on_turn
        return bool(is_running) and self._row.told_revision < turn.clock_revision

    def _overdue_at(self, state: TableState) -> float:
        return (state.table.turn.waiting_since or 0) + PATIENCE
