"""Every change of a table goes through here: lock, decide, commit, and only then cache."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from cachetools import LRUCache
from msgspec.structs import replace

from bot.infra.locks import Locks
from bot.infra.storage.errors import DamageError, UnreadableTableError, WriteError
from bot.infra.storage.statements import Statement
from bot.tables.computers import Computers
from bot.tables.model.state import TableState
from bot.tables.model.table import Status, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.result_recorder import ResultRecorder
from bot.tables.rules import clock, endings, play, stops
from bot.tables.storage.store import Store
from bot.tables.storage.tables import Change, OpenTable
from bot.tables.titles import Titles
from bot.tables.uptime import Uptime

OPEN_TABLES_IN_MEMORY = 2000
CLOSED_TABLES_IN_MEMORY = 300
"""This is enough for the closed tables whose results wait to be posted on a busy evening."""

Decision = Callable[[TableState], TableState]

log = logging.getLogger(__name__)


class Registry:
    """The tables in memory, each with its lock. Only `bot.tables` uses it."""

    def __init__(self, store: Store, uptime: Uptime, computers: Computers) -> None:
        self._computers = computers
        self._store = store
        self._uptime = uptime
        self.recorder = ResultRecorder(store)
        self.titles = Titles(store.tables, self.peek)
        self.lock = Locks()
        self._open: LRUCache[str, TableState] = LRUCache(OPEN_TABLES_IN_MEMORY)
        self._closed: LRUCache[str, TableState] = LRUCache(CLOSED_TABLES_IN_MEMORY)
        self.open_in_guild: Counter[int] = Counter()
        self.by_id: dict[str, OpenTable] = {}
        self.by_channel: dict[int, OpenTable] = {}
        self.listeners: list[Callable[[TableState], None]] = []
        """These listeners are called after every change, once it is on disk."""
        self.job_listeners: list[Callable[[], None]] = []
        """These listeners are called when a change has scheduled the job of a table's origin."""

    async def start(self) -> None:
        """Index the open tables. Each one's game is replayed only when it is first needed."""
        for table in await self._store.tables.open_tables():
            self._index(table)

    def peek(self, table_id: str) -> TableState | None:
        return self._open.get(table_id) or self._closed.get(table_id)

    async def get(self, table_id: str) -> TableState:
        if state := self.peek(table_id):
            return state
        async with self.lock(table_id):
            return await self._load(table_id)

    async def create(self, state: TableState, along: Sequence[Statement] = ()) -> TableState:
        """Store a new table. A lobby gets revision 0, as its opener posts the first board."""
        now, revision = self._uptime.now(), int(state.game is not None)
        outage = self._uptime.last_outage
        table = replace(state.table, active_at=now, last_outage=outage, revision=revision)
        state = await self.titles.titled(replace(state, table=table))
        state = replace(state, table=await self.titles.numbered(None, state.table))
        state = self._with_replies(_settled(TableState(table), state, now), 0, now)
        return await self._commit(Change(None, state, now, _wake_at(state, now), along=along))

    async def act(self, table_id: str, decide: Decision) -> TableState:
        """Do as `change` does, for something that a person has done at the table."""
        async with self.lock(table_id):
            before = await self._on_time(table_id)
            return await self._advance(before, decide(before), is_activity=True)

    async def change(self, table_id: str, decide: Decision = lambda state: state) -> TableState:
        """Apply `decide`, which returns the next state or raises to refuse, and commit.

        The table first gets back the time lost to outages, so that no rule sees a stale clock.
        """
        async with self.lock(table_id):
            before = await self._on_time(table_id)
            return await self._advance(before, decide(before))

    async def move_computer(self, table_id: str) -> TableState:
        """Make the move of a computer whose pause is over, if one is still on turn."""
        async with self.lock(table_id):
            state = await self._on_time(table_id)
            if play.needs_computer(state):
                return await self._advance(state, self._computers.move(state))
            return state

    async def _on_time(self, table_id: str) -> TableState:
        stored = await self._load(table_id)
        downtime = self._uptime.downtime(stored.table.guild_id, stored.table.last_outage)
        return await self._advance(stored, clock.on_time(stored, downtime))

    async def _advance(
        self, before: TableState, after: TableState, *, is_activity: bool = False
    ) -> TableState:
        """Commit a change together with the automatic moves that follow it."""
        if after == before:
            return before
        table, now = await self.titles.numbered(before.table, after.table), self._uptime.now()
        active_at = now if is_activity else table.active_at
        table = replace(table, revision=before.table.revision + 1, active_at=active_at)
        after = _settled(before, replace(after, table=table), now)
        after = self._with_replies(after, before.move_number, now)
        after = await self._commit(Change(before, after, now, _wake_at(after, now)))
        _log_stop(before.table, after.table)
        if after.table.is_news_to_its_origin(before.table):
            for listener in self.job_listeners:
                listener()
        return after

    def _with_replies(self, state: TableState, moves_stored: int, now: float) -> TableState:
        while self._computers.follows_at_once(state, state.move_number - moves_stored):
            state = _settled(state, self._computers.move(state), now)
        return state

    async def set_aside(self, table_id: str) -> None:
        """Free the channel of a table that cannot be read. Its rows stay."""
        if table_id in self.by_id:
            with suppress(DamageError):  # The table leaves play even if this write fails.
                await self._store.tables.set_aside(table_id, self._uptime.now())
            self._unindex(table_id)
            log.error("Table %s cannot be read, and has been set aside", table_id)

    def uncache(self) -> None:
        self._closed.clear()
        for table in [each.table for each in self._open.values()]:
            if table.title or table.invitations:
                del self._open[table.id]

    async def _load(self, table_id: str) -> TableState:
        if (state := self.peek(table_id)) is None:
            try:
                state = await self._store.tables.load(table_id)
            except DamageError as error:
                raise await self._damaged(table_id, error) from None
            if state is None:
                raise RefusedError(Refusal.OUT_OF_SIGHT)
            state = await self.titles.titled(state)
        self.remember(state)
        return state

    async def _commit(self, change: Change) -> TableState:
        after, table = change.after, change.after.table
        try:
            if table.status is Status.FINISHED:
                after = await self.recorder.save(change)
            else:
                await self._store.tables.save(change)
        except BaseException as error:
            # The write may have succeeded, so reload from disk next time.
            self._open.pop(table.id, None)
            if isinstance(error, DamageError) and change.before:
                raise await self._damaged(table.id, error) from None
            raise
        self.remember(after)
        if table.status.is_open:
            self._index(OpenTable.of(table, change.wake_at))
        for listener in self.listeners:
            listener(after)
        return after

    async def _damaged(self, table_id: str, error: DamageError) -> UnreadableTableError:
        with suppress(WriteError):  # The next attempt to load the table tries again.
            await self.set_aside(table_id)
        return UnreadableTableError(table_id, error)

    def remember(self, state: TableState) -> None:
        table = state.table
        if table.status.is_open:
            self._open[table.id] = state
        else:
            self._closed[table.id] = state
            self._open.pop(table.id, None)
            self._unindex(table.id)

    def _index(self, table: OpenTable) -> None:
        self._unindex(table.id)
        self.by_id[table.id] = table
        if table.location.has_board:
            self.by_channel[table.location.channel_id] = table
            self.open_in_guild[table.location.guild_id] += 1

    def _unindex(self, table_id: str) -> None:
        if (table := self.by_id.pop(table_id, None)) and table.location.has_board:
            self.by_channel.pop(table.location.channel_id, None)
            self.open_in_guild[table.location.guild_id] -= 1


def _settled(before: TableState, after: TableState, now: float) -> TableState:
    """Apply what follows from any change: an ending, the end of a stop, and the next deadline."""
    after = endings.conclude(after)
    table, known = stops.settled(after.table, now), len(before.table.notices)
    if new := table.notices[known:]:
        dated = (replace(each, at_move=after.move_number) for each in new)
        table = replace(table, notices=(*table.notices[:known], *dated))
    return clock.update_deadlines(before, replace(after, table=table), now)


def _log_stop(before: Table, after: Table) -> None:
    if after.stop and not before.stop:
        log.info("Table %s has stopped (%s).", after.id, after.stop.reason)


def _wake_at(state: TableState, now: float) -> float | None:
    return now if play.needs_computer(state) else clock.wake_at(state)
