"""What each message shows. Stored in batches, off a click's path: a lost batch only redraws."""

import logging
from dataclasses import astuple, dataclass

from bot.background import Background
from bot.model.messages import UNKNOWN, Board, Panel
from bot.storage.errors import WriteError
from bot.storage.messages import MessageStore

RETRY_SECONDS = 10.0

log = logging.getLogger(__name__)


@dataclass(slots=True)
class LiveBoard(Board):
    """With what need not outlive the process."""

    digest: int | None = None
    messages_below: int = 0
    moved_down_at: float = 0.0
    must_move_down: bool = False
    may_exist: bool = True
    """A post of this generation may have got through without our hearing of it."""
    replaced_id: int | None = None
    """An earlier board that is still to be deleted."""
    is_denied: bool = False
    text_only_until: float = 0.0


@dataclass(slots=True)
class LivePanel(Panel):
    digest: int | None = None
    messages_below: int = 0
    placed_for_turn: int = UNKNOWN
    """The turn for which it was last checked for being buried."""


def invalidate(message: LiveBoard | LivePanel) -> None:
    message.revision, message.digest = UNKNOWN, None


class Ledger:
    def __init__(self, store: MessageStore, background: Background, delay: float) -> None:
        self._store = store
        self._background = background
        self._delay = delay
        self.boards: dict[str, LiveBoard] = {}
        self._panels: dict[str, dict[int, LivePanel]] = {}
        self._unsaved_boards: set[str] = set()
        self._unsaved_panels: set[tuple[str, int]] = set()

    async def load_panels(self, now: float) -> None:
        for panel in await self._store.panels(now):
            self._panels.setdefault(panel.table_id, {})[panel.user_id] = LivePanel(*astuple(panel))

    async def board(self, table_id: str) -> LiveBoard | None:
        """None once the table is closed and nothing more is owed to its channel."""
        if table_id not in self.boards and (stored := await self._store.board(table_id)):
            self.boards.setdefault(table_id, LiveBoard(*astuple(stored)))
        return self.boards.get(table_id)

    def panel(self, table_id: str, user_id: int) -> LivePanel | None:
        return self._panels.get(table_id, {}).get(user_id)

    def panels(self, table_id: str) -> list[LivePanel]:
        return list(self._panels.get(table_id, {}).values())

    def all_panels(self) -> list[LivePanel]:
        return [panel for panels in self._panels.values() for panel in panels.values()]

    def note_board(self, board: LiveBoard) -> None:
        self._unsaved_boards.add(board.table_id)
        self._flush_in(self._delay)

    async def save_board(self, board: LiveBoard) -> None:
        """At once, for what a restart must not do twice."""
        try:
            await self._store.save(boards=[board])
        except WriteError:
            self.note_board(board)

    async def drop_board(self, table_id: str) -> None:
        await self._store.drop_board(table_id)
        self.boards.pop(table_id, None)

    def note_panel(self, panel: LivePanel, *, is_new: bool = False) -> None:
        """A new message cannot wait for a batch: a restart would never find it."""
        self._panels.setdefault(panel.table_id, {})[panel.user_id] = panel
        self._unsaved_panels.add((panel.table_id, panel.user_id))
        if is_new:
            self._background.set_timer("ledger", 0, self.flush)
        self._flush_in(self._delay)

    def drop_panel(self, panel: LivePanel) -> None:
        panels = self._panels[panel.table_id]
        del panels[panel.user_id]
        if not panels:
            del self._panels[panel.table_id]
        self._unsaved_panels.add((panel.table_id, panel.user_id))
        self._flush_in(self._delay)

    async def flush(self) -> None:
        board_ids, self._unsaved_boards = self._unsaved_boards, set()
        panel_keys, self._unsaved_panels = self._unsaved_panels, set()
        if not board_ids and not panel_keys:
            return
        try:
            await self._store.save(
                boards=[self.boards[id_] for id_ in board_ids if id_ in self.boards],
                panels=[panel for key in panel_keys if (panel := self.panel(*key))],
                dropped_panels=[key for key in panel_keys if not self.panel(*key)],
            )
        except WriteError as error:
            log.warning("The database refused to note what messages show: %s", error)
            self._unsaved_boards |= board_ids
            self._unsaved_panels |= panel_keys
            self._flush_in(RETRY_SECONDS)

    def _flush_in(self, delay: float) -> None:
        if not self._background.has_timer("ledger"):
            self._background.set_timer("ledger", delay, self.flush)
