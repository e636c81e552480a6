"""Judges finished games in the background, one move at a time, so that no click waits for it."""

import asyncio
import logging
from collections.abc import Callable, Collection

from msgspec.structs import replace

from bot.ai.coach import Review, Verdict
from bot.engine.record import Record, record_of
from bot.infra.background import Background
from bot.infra.locks import Locks
from bot.infra.storage.errors import DamageError, UnreadableTableError
from bot.tables.model.state import TableState
from bot.tables.model.table import MoveSource
from bot.tables.registry import Registry
from bot.tables.rules import play, reviews, seating
from bot.tables.storage.store import Store

BETWEEN_OLD_GAMES = 0.25
"""Games from before a start are judged with this many seconds between them."""
CALM_NEEDED = 5.0
"""Judging adds a fifth to a game's cost, so it waits until the bot has kept up for this long."""
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


async def reviews_of(state: TableState, seats: Collection[int]) -> dict[int, Review]:
    """Review the moves that the people in these seats made themselves."""

    def is_wanted(seat: int, number: int) -> bool:
        return seat in seats and state.sources[number] is MoveSource.PERSON

    verdicts = reviews.verdicts(record_at(state, [""] * len(state.table.players)), is_wanted)
    found: list[Verdict] = []
    # Unbroken work on any one thread would keep Python's lock from the thread that commits moves.
    while verdict := await asyncio.to_thread(next, verdicts, None):
        found.append(verdict)
    return {seat: Review([each for each in found if each.view.turn == seat]) for seat in seats}


def record_at(state: TableState, names: list[str]) -> Record:
    record = record_of(play.game_of(state), names)
    return replace(record, for_total=True) if state.table.closes_at else record


class Judge:
    """Stores the points that each person gave away, in a game that they played through."""

    def __init__(self, registry: Registry, store: Store, background: Background) -> None:
        self.listeners: list[Callable[[str], None]] = []
        """These listeners get a table's id once it has been judged, or cannot be."""
        self.awaited: set[str] = set()
        """These games have just finished, so their players may be looking at their panels."""
        self._registry = registry
        self._store = store
        self._background = background
        self._lock = Locks()
        registry.recorder.on_owed = self._note_owed

    def wake(self) -> None:
        self._background.ask_for(self._work_off)

    def _note_owed(self, table_id: str) -> None:
        self.awaited.add(table_id)
        self.wake()

    async def _work_off(self) -> None:
        store = self._store.judgements
        if self._background.was_busy_within(CALM_NEEDED):
            self._background.call_later(self, CALM_NEEDED, self.wake)
        elif table_id := next(iter(self.awaited), None) or await store.next_unjudged():
            # This timer stands only if the disk refuses what follows.
            self._background.call_later(self, RETRY_SECONDS, self.wake)
            await self.judge(table_id)
            self._background.cancel_timer(self)
            if self.awaited or await store.next_unjudged():
                pause = 0 if self.awaited else BETWEEN_OLD_GAMES
                self._background.call_later(self, pause, self.wake)

    async def judge(self, table_id: str) -> None:
        """Judge the game now, unless that has been done."""
        try:
            async with self._lock(table_id):
                if await self._store.judgements.is_unjudged(table_id):
                    await self._judge(table_id)
        finally:
            self.awaited.discard(table_id)
            for listener in self.listeners:
                listener(table_id)

    async def _judge(self, table_id: str) -> None:
        found: dict[int, Review] = {}
        # An old game is not cached, where it would push out those whose results are on show.
        try:
            if state := self._registry.peek(table_id) or await self._store.tables.load(table_id):
                players = enumerate(state.table.players)
                seats = [n for n, e in players if e.is_person and e.has_moved and not e.penalty]
                found = await reviews_of(state, seats)
        except (UnreadableTableError, DamageError, ValueError):
            # The cause is left out, because it can name cards.
            log.warning("Table %s cannot be judged, and is left out", table_id)
        await self._store.judgements.save(table_id, found)
        async with self._registry.lock(table_id):
            if state := self._registry.peek(table_id):
                table = state.table
                for seat, review in found.items():
                    table = seating.with_player(table, seat, given_away=review.given_away)
                self._registry.remember(replace(state, table=table))
