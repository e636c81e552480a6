"""What pings need to know of a person, across all of their tables."""

from collections.abc import Callable
from math import inf

from cachetools import LRUCache, TTLCache

from bot.discord_io.direct import DirectMessages
from bot.infra.locks import Locks
from bot.tables.storage.store import Store

JUST_NOW = 5 * 60
ONE_OUTAGE = 3600
PEOPLE_REMEMBERED = 5000


class Recipients:
    """Knows who has just acted, and lets one table at a time decide on a ping for a person."""

    def __init__(self, store: Store, direct: DirectMessages, now: Callable[[], float]) -> None:
        self.direct = direct
        self.preferences = store.preferences
        self.other_turns = store.messages.other_turns
        self._now = now
        self._acted_at: LRUCache[int, float] = LRUCache(PEOPLE_REMEMBERED)
        self._told_by = TTLCache[int, str, float](PEOPLE_REMEMBERED, ONE_OUTAGE, now)
        self.lock = Locks()

    def hears_of_outage_from(self, user_id: int, table_id: str) -> bool:
        """An outage holds all of a person's games at once, so only the first to ask tells them."""
        return self._told_by.setdefault(user_id, table_id) == table_id

    def saw(self, user_id: int) -> None:
        self._acted_at[user_id] = self._now()

    def has_just_acted(self, user_id: int) -> bool:
        return self._now() - self._acted_at.get(user_id, -inf) < JUST_NOW
