"""Tells a table's host, once, that the bot has only interactions to speak through."""

from dataclasses import dataclass

from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.menus import reduced_reach
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState


@dataclass(eq=False)
class PermissionWarning(MessageWriter):
    """Sends the permission warning as a private follow-up to the host's last interaction."""

    _row: PublicRow
    _channel_sender: ChannelSender

    def is_behind(self, state: TableState) -> bool:
        is_reduced = (
            self._channel_sender.access is not Access.POST and state.table.location.has_board
        )
        return is_reduced and state.table.status.is_open and not self._row.is_warned

    async def draw(self, state: TableState) -> None:
        host, services = state.table.host, self._services
        if not (
            host and host.user_id and (token := self._channel_sender.spare_token(host.user_id))
        ):
            raise UnreachableError
        application_id = services.client.application_id or 0
        screen = reduced_reach(
            token.say,
            state.table,
            self._channel_sender.lacking,
            application_id,
            is_guest=self._channel_sender.is_guest,
        )
        await services.sender.follow_up(token, screen, private=True)
        self._row.is_warned = True
        await services.message_state.save(self._row)
