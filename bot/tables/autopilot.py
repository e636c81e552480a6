"""All that happens at a table without a click: its clock, and the moves of computers."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from bot.ai.thinker import Thinker
from bot.background import Background
from bot.engine.chance import RandomChance
from bot.engine.secrecy import view_of
from bot.model.options import Level
from bot.model.state import TableState
from bot.model.table import Maker
from bot.storage.errors import UnreadableTableError, WriteError
from bot.tables import clock, play
from bot.tables.outages import Outages
from bot.tables.registry import Registry

STAND_IN_LEVEL = Level.NORMAL
RETRY_SECONDS = 10.0
NEGLIGIBLE_OUTAGE = 1.0

log = logging.getLogger(__name__)


class Autopilot:
    """Keeps one timer for each open table."""

    def __init__(
        self,
        registry: Registry,
        thinker: Thinker,
        background: Background,
        now: Callable[[], float],
        random: Random,
        pause: float,
    ) -> None:
        self._registry = registry
        self._thinker = thinker
        self._background = background
        self._now = now
        self._chance = RandomChance(random)
        self._pause = pause
        self._counted_until: dict[str, float] = {}
        """For each table, the time before which outages no longer concern its clock."""
        self.outages = Outages(now)

    def start(self) -> None:
        now = self._now()
        for table in self._registry.by_channel.values():
            self._counted_until[table.id] = now
            self._set_timer(table.id, (table.wake_at or now) - now)
        self._registry.listeners.append(self._schedule)

    async def play_out(self, table_id: str) -> None:
        """Return once an abandoned game is over."""
        async with self._registry.lock(("autopilot", table_id)):
            while play.needs_computer(state := await self._registry.get(table_id)):
                await self._move(state)

    def _schedule(self, state: TableState) -> None:
        table, due = state.table, clock.wake_at(state)
        if due is None:
            self._background.cancel_timer(("table", table.id))
            self._counted_until.pop(table.id, None)
            return
        self._counted_until[table.id] = max(table.active_at, self._counted_until.get(table.id, 0))
        if play.needs_computer(state):
            in_haste = table.abandoned or state.is_dragged_out
            self._set_timer(table.id, 0 if in_haste else self._pause)
        else:
            self._set_timer(table.id, due - self._now())

    def _set_timer(self, table_id: str, delay: float) -> None:
        self._background.set_timer(("table", table_id), delay, partial(self._wake, table_id))

    async def _wake(self, table_id: str) -> None:
        try:
            async with self._registry.lock(("autopilot", table_id)):
                state = await self._registry.get(table_id)
                if play.needs_computer(state):
                    self._schedule(await self._move(state))
                elif self.outages.is_ongoing:
                    self._set_timer(table_id, RETRY_SECONDS)
                else:
                    self._schedule(await self._tick(table_id))
        except UnreadableTableError as error:
            log.error("The %s; it is left as it is", error)
        except WriteError as error:
            log.warning("Table %s waits, as the database refused a write: %s", table_id, error)
            self._set_timer(table_id, RETRY_SECONDS)
        except Exception:
            log.exception("Table %s could not go on by itself", table_id)
            self._set_timer(table_id, RETRY_SECONDS)

    async def _tick(self, table_id: str) -> TableState:
        now = self._now()
        lost = self.outages.seconds_since(self._counted_until.get(table_id, now))
        if lost <= NEGLIGIBLE_OUTAGE:
            return await self._registry.change(
                table_id, partial(clock.tick, now=now), Maker.TIMEOUT
            )
        postpone = partial(clock.postponed, seconds=lost)
        state = await self._registry.change(table_id, postpone, Maker.TIMEOUT)
        self._counted_until[table_id] = now
        return state

    async def _move(self, state: TableState) -> TableState:
        table, game = state.table, play.game_of(state)
        level = table.players[game.round.turn].level or STAND_IN_LEVEL
        if table.abandoned and level is Level.HARD:
            level = STAND_IN_LEVEL  # Nobody is left to wait for a search.
        move = await self._thinker.choose(view_of(game, game.round.turn), level)
        return await self._registry.change(
            table.id,
            lambda latest: play.computer_moves(latest, move, game.move_number, self._chance),
            Maker.TIMEOUT if table.turn.timed_out else Maker.COMPUTER,
        )
