"""Pure functions that divide a tournament's entrants among tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise, permutations, product
from typing import NamedTuple

MOST_AT_A_TABLE = 5


class _Swap(NamedTuple):
    """An exchange of two people between tables. The best swap sorts first."""

    change: int
    """The swap changes the number of repeated meetings by this much."""
    places_apart: int
    one: int
    other: int

    def applied_to(self, person: int) -> int:
        return {self.one: self.other, self.other: self.one}.get(person, person)


def table_sizes(people: int) -> list[int]:
    tables = -(-people // MOST_AT_A_TABLE)
    return [people // tables + (table < people % tables) for table in range(tables)]


def grouped(ranked: Sequence[int], earlier: Iterable[Sequence[int]]) -> list[list[int]]:
    """Seat people by standing, then swap pairs for as long as that avoids a repeated meeting."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    rank = {person: index for index, person in enumerate(ranked)}
    ends = accumulate(table_sizes(len(ranked)), initial=0)
    tables = [list(ranked[start:end]) for start, end in pairwise(ends)]
    while (swap := min(_swaps(tables, met, rank), default=None)) and swap.change < 0:
        tables = [list(map(swap.applied_to, table)) for table in tables]
    return tables


def _swaps(
    tables: list[list[int]], met: Counter[tuple[int, int]], rank: dict[int, int]
) -> Iterator[_Swap]:
    repeats = [
        {person: sum(met[person, other] for other in table) for person in rank} for table in tables
    ]
    for here, there in combinations(range(len(tables)), 2):
        for a, b in product(tables[here], tables[there]):
            before = repeats[here][a] + repeats[there][b]
            after = repeats[there][a] + repeats[here][b] - 2 * met[a, b]
            yield _Swap(after - before, abs(rank[a] - rank[b]), a, b)
