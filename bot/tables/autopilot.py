"""Drives what happens at a table without a click: timeouts, reminders and computer moves."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.infra.background import Background
from bot.infra.storage.errors import UnreadableTableError, WriteError
from bot.tables.computers import Computers
from bot.tables.model.state import TableState
from bot.tables.refusals import RefusedError
from bot.tables.registry import Registry
from bot.tables.rules import clock, play
from bot.tables.storage.tables import OpenTable
from bot.tables.uptime import Uptime

RETRY_SECONDS = 10.0
SOON = 120.0
SHOWN_AT_ONCE = 60.0
"""After an outage of fewer seconds, a distant deadline moves only at its table's next change."""

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Autopilot:
    """Keeps one timer for each open table."""

    _registry: Registry
    _computers: Computers
    _background: Background
    _uptime: Uptime
    _check_link: Callable[[int], Awaitable[None]]
    _unhurried: dict[str, None] = field(default_factory=dict)
    """These tables are due, in this order, and nobody is waiting for them."""

    def start(self) -> None:
        now = self._uptime.now()
        for table in self._registry.by_id.values():
            if table.wake_at is not None:
                self._set_deadline(table.id, table.wake_at - now)
        self._registry.listeners.append(self._schedule)
        self._uptime.listeners.append(partial(self._background.ask_for, self._give_time_back))

    def has_timer_soon(self, shard: int) -> bool:
        now, shard_of = self._uptime.now(), self._uptime.shard_of
        return any(
            _is_soon(each, now) and shard_of(each.location.guild_id) == shard
            for each in self._registry.by_id.values()
        )

    async def play_out(self, table_id: str) -> None:
        """Make the computers' moves without pauses, and return once the abandoned game is over."""
        while play.needs_computer(await self._registry.move_computer(table_id)):
            pass

    def _schedule(self, state: TableState) -> None:
        table, due = state.table, clock.wake_at(state)
        if play.needs_computer(state):
            self._set_timer(table.id, self._computers.pause_at(state))
        elif due is None:
            self._background.cancel_timer(("table", table.id))
        else:
            self._set_deadline(table.id, due - self._uptime.now())

    def _set_deadline(self, table_id: str, delay: float) -> None:
        """Thousands of attempts can close at one moment, so those wake one at a time."""
        table = self._registry.by_id.get(table_id)
        if table is None or _is_watched(table):
            self._set_timer(table_id, delay)
        else:
            self._background.call_later(("table", table_id), delay, partial(self._queue, table_id))

    def _queue(self, table_id: str) -> None:
        self._unhurried[table_id] = None
        self._background.ask_for(self._work_off)

    async def _work_off(self) -> None:
        while self._unhurried:
            del self._unhurried[table_id := next(iter(self._unhurried))]
            await self._wake(table_id)

    def _set_timer(self, table_id: str, delay: float) -> None:
        self._background.set_timer(("table", table_id), delay, partial(self._wake, table_id))

    async def _wake(self, table_id: str) -> None:
        if self._must_wait(table_id):
            return
        try:
            state = await self._registry.change(table_id)
            if play.needs_computer(state):
                self._schedule(await self._registry.move_computer(table_id))
            else:
                await self._tick(state)
        except UnreadableTableError as error:
            log.error("The %s; it is left as it is", error)
        except WriteError as error:
            log.warning("Table %s waits, as the database refused a write: %s", table_id, error)
            self._set_deadline(table_id, RETRY_SECONDS)
        except Exception:
            log.exception("Table %s could not go on by itself", table_id)
            self._set_timer(table_id, RETRY_SECONDS)

    def _must_wait(self, table_id: str) -> bool:
        """Return True if the table is closed, or if an outage is on, which sets a retry timer."""
        if (table := self._registry.by_id.get(table_id)) is None:
            return True
        if is_cut := self._uptime.is_down(table.location.guild_id):
            self._set_deadline(table_id, RETRY_SECONDS)
        return is_cut

    async def _tick(self, state: TableState) -> None:
        table = state.table
        if table.turn.remind_at is None:  # A late player may just be cut off by the gateway.
            await self._check_link(self._uptime.shard_of(table.guild_id))
        # No clock runs in a server that is out of reach. Its return sets the timer again.
        is_absent = self._uptime.is_absent_from(table.guild_id) and not table.closes_at
        if not (self._must_wait(table.id) or is_absent):
            now = self._uptime.now
            self._schedule(await self._registry.change(table.id, lambda s: clock.tick(s, now())))

    async def _give_time_back(self) -> None:
        """Store new deadlines and stops, the most urgent first, so that messages show them."""
        for table in sorted(self._registry.by_id.values(), key=lambda each: each.wake_at or 0):
            if self._is_behind(table):
                with suppress(UnreadableTableError, WriteError, RefusedError):
                    self._schedule(await self._registry.change(table.id))

    def _is_behind(self, table: OpenTable) -> bool:
        downtime = self._uptime.downtime(table.location.guild_id, table.last_outage)
        if self._uptime.is_down(table.location.guild_id):
            return False
        # A date never moves, so an attempt is behind only if a restore has voided it.
        is_moved = table.is_on_a_clock and not 0 <= downtime.seconds < SHOWN_AT_ONCE
        is_long = table.is_on_a_clock and any(each.is_long for each in downtime.outages)
        is_affected = is_moved or is_long or downtime.voids_deals or downtime.seconds < 0
        return is_affected or (_is_watched(table) and _is_soon(table, downtime.now))


def _is_watched(table: OpenTable) -> bool:
    return table.is_on_a_clock or bool(table.location.nearest_channel_id)


def _is_soon(table: OpenTable, now: float) -> bool:
    return table.wake_at is not None and table.wake_at < now + SOON
