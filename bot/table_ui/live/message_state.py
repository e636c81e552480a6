"""Saves what each message shows in background batches. A lost batch only causes redraws."""

import logging

from bot.infra.background import Background
from bot.infra.storage.errors import WriteError
from bot.tables.model.messages import MessageRow, NoPanel, PanelRow, TokenRow
from bot.tables.storage.messages import MessageStore

RETRY_SECONDS = 10.0

log = logging.getLogger(__name__)


class MessageStateBuffer:
    """The rows that have changed since the last batch."""

    def __init__(self, store: MessageStore, background: Background, delay: float) -> None:
        self._store = store
        self._background = background
        self._delay = delay
        self._unsaved: dict[tuple[str, object], MessageRow] = {}

    def note(self, row: MessageRow) -> None:
        self._unsaved[row.table_id, _subject(row)] = row
        self._flush_in(self._delay)

    async def save(self, *rows: MessageRow) -> bool:
        """Save these and all noted rows now, for actions that a restart must not repeat."""
        batch = self._unsaved | {(row.table_id, _subject(row)): row for row in rows}
        self._unsaved = {}
        try:
            if batch:
                await self._store.save(batch.values())
        except WriteError as error:
            log.warning("The database refused to note what messages show: %s", error)
            self._unsaved = batch | self._unsaved
            self._flush_in(RETRY_SECONDS)
            return False
        return True

    def _flush_in(self, delay: float) -> None:
        if not self._background.has_timer(self):
            self._background.set_timer(self, delay, self.save)


def _subject(row: MessageRow) -> object:
    """Return the row's key within its table. A later row with that key replaces an earlier one."""
    match row:
        case PanelRow() | NoPanel():
            return "panel", row.user_id
        case TokenRow():
            return "token", row.message_id
    return type(row)
