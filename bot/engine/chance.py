"""The rules take chance as an argument, so a game can be random, seeded or replayed."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from bot.engine.cards import Cards, format_cards


class Chance(Protocol):
    """The rules ask a `Chance` for every shuffle and every random choice."""

    def shuffle(self, cards: Cards) -> Cards:
        """Return the same cards as a new deck, with the top card first."""

    def pick(self, seats: Sequence[int]) -> int:
        """Choose which of these seats starts the round."""


class RandomChance:
    """Every outcome comes from the given random number generator."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def shuffle(self, cards: Cards) -> Cards:
        return tuple(self._random.sample(cards, len(cards)))

    def pick(self, seats: Sequence[int]) -> int:
        return self._random.choice(seats)


class SeededChance:
    """Each outcome depends only on the seed and on what is asked, not on what was asked before."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def shuffle(self, cards: Cards) -> Cards:
        random = Random(f"{self._seed} {format_cards(cards)}")
        # Python promises the same results in every version for random(), but not for shuffle().
        return tuple(sorted(cards, key=lambda _: random.random()))

    def pick(self, seats: Sequence[int]) -> int:
        return seats[int(Random(self._seed).random() * len(seats))]
