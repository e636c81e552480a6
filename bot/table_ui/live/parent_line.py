"""Keeps one line about a thread's table in the thread's channel: its lobby, players or result."""

from dataclasses import dataclass

from bot.infra.text.catalogue import language
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.lobby import outside_the_thread
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState
from bot.tables.model.table import Status

OWED = ""


@dataclass(eq=False)
class ParentLine(MessageWriter):
    """Writes the line with the bot's own token. After a refusal, the table does without."""

    _row: PublicRow

    def want(self) -> None:
        self._row.line_shows = OWED
        self._services.message_state.note(self._row)
        self.poke()

    async def call(self, role_id: int) -> None:
        """Replace the line with one that pings the role, as an edit would notify nobody."""
        await self.settled()
        state, row, sender = await self._newest(), self._row, self._services.sender
        channel_id = state.table.location.parent_id
        screen = outside_the_thread(language(state.table.options.language), state.scene(), role_id)
        await self._services.pacer.wait(urgent=True)
        receipt = await sender.post_as_bot(channel_id, screen, f"{self._table_id}c")
        old, row.line_id, row.line_shows = row.line_id, receipt.message_id, Status.LOBBY
        await self._services.message_state.save(row)
        self.poke()
        if old:
            with sender.giving_up("An old message could not be deleted"):
                await sender.change_as_bot(channel_id, old, None)

    def is_behind(self, state: TableState) -> bool:
        return self._row.line_shows not in (None, state.table.status)

    async def draw(self, state: TableState) -> None:
        table, row, services = state.table, self._row, self._services
        if not await services.message_state.save(row):
            raise UnreachableError  # Nothing is posted that cannot first be recorded.
        screen = outside_the_thread(language(table.options.language), state.scene())
        channel_id, shows = table.location.parent_id, None
        await services.pacer.wait(urgent=False)
        with services.sender.giving_up("A thread's line in its channel is left as it is"):
            if channel_id and row.line_id:
                await services.sender.change_as_bot(channel_id, row.line_id, screen)
                shows = table.status.value
            elif channel_id:
                receipt = await services.sender.post_as_bot(channel_id, screen, f"{table.id}t")
                # A repeated nonce returns an earlier try's post, which can only show the lobby.
                row.line_id, shows = receipt.message_id, Status.LOBBY.value
        row.line_shows = shows
        await services.message_state.save(row)
