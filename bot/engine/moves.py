"""This module defines the moves. `str(move)` writes their notation and `parse_move` reads it."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.cards import ALL_CARDS, Card, NotationError


class Arrow(StrEnum):
    """The arrow says whether a card must be at least, or at most, as high as the one it covers."""

    UP = "up"
    DOWN = "down"

    @property
    def turned(self) -> "Arrow":
        return Arrow.DOWN if self is Arrow.UP else Arrow.UP

    def allows(self, card: Card, top: Card) -> bool:
        return card.value >= top.value if self is Arrow.UP else card.value <= top.value


class Side(StrEnum):
    """A side names one of the two piles."""

    LEFT = "L"
    RIGHT = "R"


class Point(Struct, frozen=True):
    """The player who starts a round points the arrow up or down."""

    arrow: Arrow

    def __str__(self) -> str:
        return self.arrow.value


class Play(Struct, frozen=True):
    """A card from the hand or the row goes on a pile."""

    card: Card
    side: Side

    def __str__(self) -> str:
        return f"{self.card}>{self.side}"


class Draw(Struct, frozen=True):
    """The player draws two cards and turns the arrow over."""

    def __str__(self) -> str:
        return "draw"


class Flip(Struct, frozen=True):
    """The player spends a bonus on turning over one stack of their row."""

    stack: int
    """Stacks are numbered 0 and 1 here, but 1 and 2 in the notation."""

    def __str__(self) -> str:
        return f"flip{self.stack + 1}"


class End(Struct, frozen=True):
    """The player declines a bonus and ends their turn."""

    def __str__(self) -> str:
        return "end"


Move = Point | Play | Draw | Flip | End

_ALL_MOVES: list[Move] = [
    *(Point(arrow) for arrow in Arrow),
    *(Play(card, side) for card in ALL_CARDS for side in Side),
    Draw(),
    Flip(0),
    Flip(1),
    End(),
]
_BY_NAME = {str(move).lower(): move for move in _ALL_MOVES}


def parse_move(text: str) -> Move:
    try:
        return _BY_NAME[text.lower()]
    except KeyError:
        raise NotationError(f"{text[:20]!r} is not a move") from None
