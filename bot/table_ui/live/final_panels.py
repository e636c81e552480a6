"""Keeps the panels of finished games within reach, so that a rematch can show on them."""

from cachetools import TTLCache

from bot.discord_io import faults
from bot.discord_io.reply import Reply
from bot.discord_io.sender import TOKEN_LIFE, Address
from bot.table_ui.live.panels import Panels
from bot.table_ui.live.writer import Services
from bot.table_ui.screens import phrases
from bot.table_ui.screens.panel import panel as panel_screen
from bot.tables.model.state import TableState
from bot.tables.model.table import Table

PANELS_REMEMBERED = 1000


class FinalPanels:
    """Remembers each person's last final panel, in memory only. The ping tells everyone else."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_user: TTLCache[int | None, tuple[str, Address]] = TTLCache(
            PANELS_REMEMBERED, TOKEN_LIFE, services.now
        )

    def keep(self, table: Table, panels: Panels) -> None:
        if table.has_company and table.policy.has_rematch:
            for address in filter(None, (panel.address for panel in panels)):
                self._by_user[address.token.user_id] = table.id, address

    def saw_answer(self, reply: Reply) -> None:
        """Let go of a panel that was clicked, since the answer may have replaced its content."""
        kept = self._by_user.get(reply.person.id)
        if kept and kept[1].message_id == reply.clicked_id:
            self.forget(reply.person.id)

    def forget(self, user_id: int) -> None:
        self._by_user.pop(user_id, None)

    def show_rematch(self, finished: TableState, rematch: Table) -> None:
        for user_id in rematch.invited_ids:
            kept = self._by_user.get(user_id)
            if kept and kept[0] == finished.table.id:
                self._services.background.spawn(self._show(kept[1], finished, rematch))

    async def _show(self, address: Address, finished: TableState, rematch: Table) -> None:
        sender, say, user_id = self._services.sender, address.token.say, address.token.user_id
        if sender.is_alive(address.token):
            note = say("panel-rematch-wanted", host=phrases.host_name(say, rematch))
            screen = panel_screen(say, finished.scene(user_id), note)
            try:
                await sender.change(address, screen, reader=user_id)
            except faults.DISCORD_ERRORS as error:
                sender.report("A rematch could not be shown on a panel", error)
