"""Seeded bad luck for sends and edits."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random

SENDS_AND_EDITS = frozenset({"send", "edit", "token_send", "token_edit"})


class Fault(StrEnum):
    RATE_LIMIT = "429"
    SERVER_ERROR = "500"
    UNAVAILABLE = "503"
    DROP_BEFORE = "drop-before"
    DROP_AFTER = "drop-after"
    """The request takes effect, and the bot is never told."""


class Faults:
    def __init__(
        self,
        share: float,
        seed: int = 0,
        callbacks: bool = False,
        kinds: Iterable[Fault] = Fault,
        requests: Iterable[str] = SENDS_AND_EDITS,
    ) -> None:
        self._share = share
        self._random = Random(seed)
        self._requests = {*requests, "callback"} if callbacks else set(requests)
        self._kinds = tuple(kinds)

    def draw(self, request_kind: str) -> Fault | None:
        if request_kind in self._requests and self._random.random() < self._share:
            return self._random.choice(self._kinds)
        return None
