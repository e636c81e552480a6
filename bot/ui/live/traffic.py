"""The calls under way to each panel. Discord may apply two that overlap in either order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

SeatKey = tuple[str, int]
"""A table's id and a person's."""


@dataclass(slots=True)
class _Calls:
    count: int = 0
    answers: int = 0
    crossed: bool = False


class Traffic:
    def __init__(self, on_doubt: Callable[[SeatKey], None]) -> None:
        """`on_doubt` is told whenever it is no longer certain what a panel shows."""
        self._on_doubt = on_doubt
        self._under_way: dict[SeatKey, _Calls] = {}

    def is_answering(self, key: SeatKey) -> bool:
        return key in self._under_way and self._under_way[key].answers > 0

    @contextmanager
    def call(self, key: SeatKey) -> Iterator[_Calls]:
        calls = self._under_way.setdefault(key, _Calls())
        calls.count += 1
        calls.crossed |= calls.count > 1
        try:
            yield calls
        finally:
            calls.count -= 1
            if calls.crossed:
                self._on_doubt(key)
            if not calls.count:
                del self._under_way[key]

    @contextmanager
    def answer(self, key: SeatKey) -> Iterator[None]:
        with self.call(key) as calls:
            calls.answers += 1
            try:
                yield
            except BaseException:
                calls.crossed = True  # The answer may have landed all the same.
                raise
            finally:
                calls.answers -= 1

    def doubt(self, key: SeatKey) -> None:
        """Now, and again when each call under way returns."""
        with self.call(key) as calls:
            calls.crossed = True
