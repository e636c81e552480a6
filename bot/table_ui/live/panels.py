"""The panels of one table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bot.table_ui.live.panel import Panel
from bot.table_ui.live.writer import Services
from bot.tables.model.state import TableState


@dataclass
class Panels:
    """One Panel for each person who has asked for theirs."""

    _services: Services
    _table_id: str
    _on_closed: Callable[[], None]
    _on_turn_shown: Callable[[TableState], None]
    _by_user: dict[int, Panel] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Panel]:
        """Iterate over the live panels only."""
        return iter([each for each in self._by_user.values() if each.is_live])

    def of(self, user_id: int) -> Panel:
        if user_id not in self._by_user:
            self._by_user[user_id] = Panel(
                self._services, self._table_id, user_id, self._on_closed, self._on_turn_shown
            )
        return self._by_user[user_id]

    def is_live(self, user_id: int) -> bool:
        return user_id in self._by_user and self._by_user[user_id].is_live

    def forget(self, user_id: int) -> None:
        if panel := self._by_user.pop(user_id, None):
            panel.delete()
