"""Limits far above real use, so that no one person or server can wear the bot down."""

from collections import Counter
from collections.abc import Callable

from bot.tables.refusals import Refusal, RefusedError

TABLES_PER_PERSON = 25
TABLES_PER_SERVER = 1000
COSTLY_REQUESTS_PER_MINUTE = 40
REVIEW_COST = 10
"""A review counts as this many hints or charts."""


class Allowance:
    """Counts each person's costly requests in the present minute."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._minute = 0
        self._spent: Counter[int] = Counter()

    def spend(self, user_id: int, cost: int = 1) -> None:
        minute = int(self._now() // 60)
        if minute != self._minute:
            self._minute, self._spent = minute, Counter()
        if self._spent[user_id] + cost > COSTLY_REQUESTS_PER_MINUTE:
            raise RefusedError(Refusal.TOO_OFTEN)
        self._spent[user_id] += cost
