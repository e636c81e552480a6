"""Begins, scores and closes attempts at a set of deals.

Until a set closes, a person sees only their own attempt. The feature decides who may begin one.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cachetools import LRUCache
from msgspec.structs import replace

from bot.deals import dealing
from bot.deals.model import (
    NO_SCORE,
    SEAT,
    Attempt,
    AttemptOutcome,
    DealRefusal,
    DealSet,
    Played,
    has_score,
    places_of,
)
from bot.deals.store import AttemptStore, attempt_statements, entry_statement
from bot.infra.locks import Locks
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.text.catalogue import FALLBACK
from bot.tables.judge import reviews_of
from bot.tables.model.table import Ending, Person, Status, Table
from bot.tables.refusals import RefusedError
from bot.tables.rules import play
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

PARS_REMEMBERED = 1024
_GONE = RefusedError, UnreadableTableError
"""An attempt's table may be damaged, or erased with its server's data."""


class SharedDeals:
    """The one way in which features let several people play the same deals."""

    def __init__(self, tables: Tables, store: Store, uptime: Uptime) -> None:
        self._tables = tables
        self._store = AttemptStore(store)
        self.entered = self._store.entered
        self._bars = store.bars
        self._now = uptime.now
        self._lock = Locks()
        self._pars: LRUCache[tuple[str, str], int] = LRUCache(PARS_REMEMBERED)
        store.eraser.around_person["deals"] = self._forgetting

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Bar a person from the deals they have begun, so that erasure buys no second attempt."""
        for deals_id, until in await self._store.still_playable(user_id, self._now()):
            await self._bars.add(deals_id, user_id, until=until)
        yield

    async def own(self, deals: DealSet, user_id: int) -> Attempt | None:
        return await self._store.own(deals, user_id)

    async def is_new_to(self, deals: DealSet, user_id: int) -> bool:
        return not (await self.own(deals, user_id) or await self._bars.is_barred(deals.id, user_id))

    async def begin(
        self,
        deals: DealSet,
        guild_id: int,
        person: Person,
        until: float | None = None,
        language: str = FALLBACK,
    ) -> Attempt:
        """Return the person's attempt, opening its table in this server if they have none.

        Give `until` if a new attempt must be finished before the set closes.
        """
        async with self._lock(person.id):
            if attempt := await self.own(deals, person.id):
                return attempt
            if await self._bars.is_barred(deals.id, person.id):
                raise RefusedError(DealRefusal.DEAL_PLAYED)
            seed = await self._seed(deals)
            table = dealing.table_for(seed, deals, guild_id, person, await self.par(deals))
            options = replace(table.options, language=language)
            await self._tables.begin(
                replace(table, options=options, closes_at=until or deals.closes_at),
                *attempt_statements(deals, person, table),
                entry_statement(deals, guild_id, person.id, until),
                seed=seed,
            )
        return Attempt(table.id, person.id, person.name)

    async def settle(self, table_id: str) -> Table | None:
        """Store the outcome of an attempt whose table has closed, and return that table."""
        try:
            state = await self._tables.get(table_id)
            if has_score(state.table):
                await self._tables.judge.judge(table_id)
                state = await self._tables.get(table_id)
        except _GONE:
            return None
        if (table := state.table).status.is_open:
            return None
        outcome = NO_SCORE
        if has_score(table):
            outcome = AttemptOutcome(
                play.game_of(state).totals[SEAT], table.players[SEAT].given_away
            )
        finished_at = table.active_at if table.status is Status.FINISHED else None
        await self._store.note_over(table.id, outcome, finished_at, self._now())
        return table

    async def attempts(self, deals: DealSet) -> list[Attempt]:
        """List the attempts in the order they began. Show no total before they are closed."""
        attempts = await self._store.at(deals)
        ended = [e for e in attempts if not (e.is_over or self._tables.is_open(e.table_id))]
        for each in ended:
            if not await self.settle(each.table_id):
                await self._store.note_over(each.table_id, NO_SCORE, None, self._now())
        return await self._store.at(deals) if ended else attempts

    async def close(self, deals: DealSet, ending: Ending = Ending.LAPSED) -> list[Attempt]:
        """End the unfinished attempts, and only then open the replays. Repeating it is harmless.

        The caller must first have stored that nobody can begin.
        """
        for each in await self._store.at(deals):
            if each.total is not None and each.given_away is None:  # It ended before schema 16.
                await self.settle(each.table_id)
            if self._tables.is_open(each.table_id):
                with suppress(*_GONE):
                    await self._tables.unseal(each.table_id, ending)
        attempts = await self.attempts(deals)
        if ending is not Ending.LAPSED:  # A set that is void or called off has no result.
            await self._store.strike_all(deals)
        field = await self.entered(deals, deals.guild_id)
        places = {
            each.table_id: f"{place} {len(field)}"
            for each, place in zip(field, places_of([e.outcome for e in field]), strict=True)
            if each.total is not None and len(field) > 1
        }
        for each in attempts:
            with suppress(*_GONE):
                await self._tables.unseal(each.table_id, ending, places.get(each.table_id, ""))
        await self._store.note_open(deals, self._now())
        return attempts

    async def strike(self, deals: DealSet, user_id: int) -> None:
        """Take a person's attempt out of the field. Its cards stay sealed until the set closes."""
        if attempt := await self.own(deals, user_id):
            await self._store.strike(attempt.table_id)
            with suppress(*_GONE):
                await self._tables.call_off(attempt.table_id)

    async def par(self, deals: DealSet) -> int:
        """Return the par that the set's attempts were given, or work it out if it has none."""
        if (key := (deals.origin, deals.id)) not in self._pars:
            if (par := await self._store.par(deals)) is None:
                par = await asyncio.to_thread(dealing.par_of, await self._seed(deals), deals.length)
            self._pars[key] = par
        return self._pars[key]

    async def played(self, attempt: Attempt) -> Played | None:
        """Review an attempt that was played through, unless it is still sealed or is gone."""
        with suppress(*_GONE):
            state = await self._tables.get(attempt.table_id)
            if attempt.total is not None and not state.table.policy.is_sealed:
                scores = [each.scores[SEAT] for each in play.game_of(state).results]
                return Played(scores, (await reviews_of(state, [SEAT]))[SEAT])
        return None

    async def _seed(self, deals: DealSet) -> str:
        return dealing.seed_of(await self._bars.secret(), deals.id)
