"""For speed, cards and moves are coded as small numbers, and sets of cards as bit masks.

Cards count from 1 in value order, so a set's highest bit is its highest card. 0 is no card.
"""

from collections.abc import Iterable

from bot.engine.cards import ALL_CARDS, Card, in_order
from bot.engine.moves import Arrow, Draw, End, Flip, Move, Play, Point, Side

ARROWS = (Arrow.UP, Arrow.DOWN)
SIDES = (Side.LEFT, Side.RIGHT)
UP, DOWN = 0, 1

_CARDS = in_order(ALL_CARDS)
CARD_CODE: dict[Card | None, int] = {card: code for code, card in enumerate((None, *_CARDS))}


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_CODE[card] for card in cards)


# The code of a play is `2 * card + side`. The codes of the other moves come after those.
DRAW = 2 * len(CARD_CODE)
END = DRAW + 1
FLIP = END + 1
"""The code of a flip is FLIP plus the index of the stack."""
POINT = FLIP + 2
"""The code for pointing the arrow is POINT plus UP or DOWN."""

MOVE: dict[int, Move] = {
    **{
        2 * CARD_CODE[card] + i: Play(card, side) for card in _CARDS for i, side in enumerate(SIDES)
    },
    DRAW: Draw(),
    END: End(),
    **{FLIP + stack: Flip(stack) for stack in range(2)},
    **{POINT + i: Point(arrow) for i, arrow in enumerate(ARROWS)},
}
MOVE_CODE = {move: code for code, move in MOVE.items()}
