"""Limits far above real use, so that no one person or server can wear the bot down."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.tables.model.location import NO_GUILD
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.registry import Registry
from bot.tables.storage.tables import TableStore

TABLES_PER_PERSON = 25
TABLES_PER_SERVER = 1000
COSTLY_REQUESTS_PER_MINUTE = 40
MOVES_PER_REQUEST = 250
"""A review costs one extra request for every this many moves in its game."""


class RateLimiter:
    """Counts each person's costly requests in the present minute."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._minute = 0
        self._spent: Counter[tuple[int, str]] = Counter()

    def spend(self, user_id: int, cost: int = 1, kind: str = "") -> None:
        """Each kind of request has its own allowance, so that heavy ones block no light one."""
        minute = int(self._now() // 60)
        if minute != self._minute:
            self._minute, self._spent = minute, Counter()
        if self._spent[user_id, kind] + cost > COSTLY_REQUESTS_PER_MINUTE:
            raise RefusedError(Refusal.TOO_OFTEN)
        self._spent[user_id, kind] += cost


class TableQuota:
    """Reserves new seats and tables, so that concurrent requests cannot exceed a limit."""

    def __init__(self, registry: Registry, store: TableStore) -> None:
        self._registry = registry
        self._store = store
        self._seating: Counter[int] = Counter()
        self._opening: Counter[int] = Counter()

    @asynccontextmanager
    async def for_seat(self, user_id: int, table_id: str | None = None) -> AsyncIterator[None]:
        """Reserve a seat without holding a lock, because the caller may wait for Discord."""
        async with self._registry.lock(("person", user_id)):
            reserved = self._seating[user_id]  # Read first, as a reservation may become a seat.
            own = {table.id for table in await self._store.open_tables_of(user_id)}
            if table_id not in own and len(own) + reserved >= TABLES_PER_PERSON:
                raise RefusedError(Refusal.TOO_MANY_TABLES, most=TABLES_PER_PERSON)
            self._seating[user_id] += 1
        try:
            yield
        finally:
            self._seating -= Counter([user_id])

    @asynccontextmanager
    async def for_table(self, guild_id: int, user_id: int) -> AsyncIterator[None]:
        async with self.for_seat(user_id):
            taken = self._registry.open_in_guild[guild_id] + self._opening[guild_id]
            if guild_id != NO_GUILD and taken >= TABLES_PER_SERVER:
                raise RefusedError(Refusal.SERVER_FULL, most=TABLES_PER_SERVER)
            self._opening[guild_id] += 1
            try:
                yield
            finally:
                self._opening -= Counter([guild_id])
