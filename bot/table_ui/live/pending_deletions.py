"""Deletes a table's public messages that have been replaced or have done their work."""

from dataclasses import dataclass

from bot.table_ui.live.channel_sender import ChannelSender
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState


@dataclass(eq=False)
class PendingDeletions(MessageWriter):
    """Deletes messages from a stored list, so no crash or lost permission leaves one behind."""

    _row: PublicRow
    _channel_sender: ChannelSender

    def add(self, message_id: int) -> None:
        self._row.to_delete.append(message_id)
        self._services.message_state.note(self._row)
        self.poke()

    def is_behind(self, state: TableState) -> bool:
        return bool(self._row.to_delete)

    async def draw(self, state: TableState) -> None:
        message_id = next(filter(self._channel_sender.can_change, self._row.to_delete), None)
        if message_id is None:
            raise UnreachableError
        await self._channel_sender.wait_for_turn(urgent=True)
        with self._services.sender.giving_up("An old message could not be deleted"):
            await self._channel_sender.change(message_id, None)
        self._row.to_delete.remove(message_id)
        self._services.message_state.note(self._row)
