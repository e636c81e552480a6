"""Tells a table's host, once, that the bot has only interactions to speak through."""

from dataclasses import dataclass

from bot.model.messages import AdviceRow
from bot.model.state import TableState
from bot.ui.live.outlet import Access, Outlet
from bot.ui.live.panels import Panels
from bot.ui.live.writer import UnreachableError, Writer
from bot.ui.screens.reach import reduced_reach


@dataclass(eq=False)
class Advice(Writer):
    """Sends that advice, as a private follow-up to the host's last interaction."""

    _row: AdviceRow
    _outlet: Outlet
    _panels: Panels

    def is_behind(self, state: TableState) -> bool:
        is_reduced = self._outlet.access is not Access.POST and state.table.location.has_board
        return is_reduced and state.table.status.is_open and not self._row.is_advised

    async def draw(self, state: TableState) -> None:
        host, services = state.table.host, self._services
        if not (host and host.user_id and (token := self._outlet.spare_token(host.user_id))):
            raise UnreachableError
        application_id = services.client.application_id or 0
        screen = reduced_reach(
            token.say,
            state.table,
            self._outlet.lacking,
            application_id,
            is_guest=self._outlet.is_guest,
        )
        receipt = await services.courier.follow_up(token, screen, private=True)
        self._panels.bury_under(receipt.message_id, user_id=host.user_id)
        self._row.is_advised = True
        await services.ledger.save(self._row)
