"""What pings need to know of a person, across all of their tables."""

from collections.abc import Callable
from math import inf

from cachetools import LRUCache, TTLCache

from bot.discord_io.direct import DirectMessages
from bot.infra.locks import Locks
from bot.tables.storage.store import Store

JUST_NOW = 5 * 60
ONE_HOLD_PING_FOR = 3600
PEOPLE_REMEMBERED = 5000


class Recipients:
    """Knows who has just acted, and lets one table at a time decide on a ping for a person."""

    def __init__(self, store: Store, direct: DirectMessages, now: Callable[[], float]) -> None:
        self.direct = direct
        self.preferences = store.preferences
        self.other_turns = store.messages.other_turns
        self._now = now
        self._acted_at: LRUCache[int, float] = LRUCache(PEOPLE_REMEMBERED)
        self.told = TTLCache[tuple[int, str], bool, float](
            PEOPLE_REMEMBERED, ONE_HOLD_PING_FOR, now
        )
        """This holds who has lately been notified of which kind of notice about a hold."""
        self.lock = Locks()

    def saw(self, user_id: int) -> None:
        self._acted_at[user_id] = self._now()

    def has_just_acted(self, user_id: int) -> bool:
        return self._now() - self._acted_at.get(user_id, -inf) < JUST_NOW
