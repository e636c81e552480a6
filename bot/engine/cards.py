"""This module defines the cards and their notation, in which `R7` is the red 7."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

MIN_PLAYERS = 2
MAX_PLAYERS = 6
VALUES = range(1, 11)


class NotationError(ValueError):
    """The text is not the notation of any card or move."""


class Colour(StrEnum):
    """A colour's value is its letter in the notation. Small games use only the first colours."""

    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"
    PURPLE = "P"
    ORANGE = "O"


class Card(NamedTuple):
    """A card has a colour and a value from 1 to 10."""

    colour: Colour
    value: int

    def __str__(self) -> str:
        return f"{self.colour}{self.value}"


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(Card(colour, value) for colour in Colour for value in VALUES)
_BY_NAME = {str(card): card for card in ALL_CARDS}
_RANK = {card: (card.value, index) for index, card in enumerate(ALL_CARDS)}


def full_deck(players: int) -> Cards:
    colours = {2: 4, 3: 4, 4: 5, 5: 6, 6: 6}[players]
    return ALL_CARDS[: colours * len(VALUES)]


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards from low to high, so that their order does not reveal when each was drawn."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


def points(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def parse_card(text: str) -> Card:
    try:
        return _BY_NAME[text.upper()]
    except KeyError:
        raise NotationError(f"{text[:20]!r} is not a card") from None


def parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.split()))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
