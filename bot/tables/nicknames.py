"""Keeps stored names up to date. Discord reveals a nickname only when its owner interacts."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.infra.storage.errors import DamageError, UnreadableTableError, WriteError
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person
from bot.tables.rules import seating
from bot.tables.service import Tables
from bot.tables.storage.store import Store

REMEMBERED = 20_000


class Nicknames:
    """Renames a person on a server's leaderboard and at its open tables."""

    def __init__(self, tables: Tables, store: Store) -> None:
        self.listeners: list[Callable[[int], Awaitable[None]]] = []
        """Each listener gets the id of a person whose name in the rankings has changed."""
        self._tables = tables
        self._store = store
        self._checked: LRUCache[tuple[int, int], int] = LRUCache(REMEMBERED)
        """This caches a hash of each name last seen, so that most clicks need no query."""

    def is_news(self, guild_id: int, person: Person) -> bool:
        return guild_id != NO_GUILD and self._checked.get((guild_id, person.id)) != hash(
            person.name
        )

    async def follow(self, guild_id: int, person: Person) -> None:
        if not self.is_news(guild_id, person):
            return
        # If renaming fails, the person's next click tries again.
        with suppress(WriteError, DamageError, UnreadableTableError):
            if await self._store.results.rename(guild_id, person.id, person.name):
                for listener in self.listeners:
                    await listener(person.id)
            for table_id in await self._store.tables.misnaming(guild_id, person.id, person.name):
                await self._tables.note(table_id, lambda table: seating.rename(table, person))
            self._checked[guild_id, person.id] = hash(person.name)
