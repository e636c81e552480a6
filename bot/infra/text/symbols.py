"""Cards, rows and arrows as text that reads the same in every language.

Each holds a word joiner, which no name does. That lets card faces replace them and nothing else.
"""

import re
from collections.abc import Iterable
from functools import cache

from bot.engine.cards import Card, Colour
from bot.engine.moves import Arrow
from bot.engine.state import Row
from bot.engine.view import StackView

SYMBOLS = {
    Colour.RED: "❤️",
    Colour.YELLOW: "⭐",
    Colour.GREEN: "🍀",
    Colour.BLUE: "💧",
    Colour.PURPLE: "🟪",
    Colour.ORANGE: "🔶",
}
ARROWS = {Arrow.UP: "⬆️", Arrow.DOWN: "⬇️"}
BADGES: tuple[str, ...] = ("Ⓐ", "Ⓑ", "Ⓒ", "Ⓓ", "Ⓔ", "Ⓕ")
"""Each seat's badge is a letter in a circle, which cannot be mistaken for a card."""
LETTERS = "ABCDEF"
UNKNOWN = "?"
NOTHING = "–"
WORD_JOINER = "\u2060"
SPOKEN = "\u2063"
"""What follows this invisible mark in a label is left out where card faces are shown."""
SYMBOL = re.compile(r"\([^\s(]{0,2}\u2060(?:\d\d?|\?)\)|.\ufe0f?\u2060\d{0,2}")


@cache
def card_text(card: Card) -> str:
    return f"{SYMBOLS[card.colour]}{WORD_JOINER}{card.value}"


@cache
def face_down_text(card: Card | None) -> str:
    return f"({card_text(card) if card else WORD_JOINER + UNKNOWN})"


def arrow_text(arrow: Arrow | None) -> str:
    return (ARROWS[arrow] if arrow else "↕️") + WORD_JOINER


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards)) or NOTHING


def row_text(row: Iterable[StackView]) -> str:
    stacks = (
        (card_text(stack.up) if stack.up else "")
        + (face_down_text(stack.down) if stack.has_down else "")
        for stack in row
        if stack.size
    )
    return "  ".join(stacks) or NOTHING


def open_row_text(row: Row) -> str:
    return row_text(StackView(stack.up, stack.down is not None, stack.down) for stack in row)


def row_sum_text(row: Iterable[StackView]) -> str:
    """The known sum, and a question mark for each unknown card: `10+?`."""
    known = unknown = 0
    for stack in row:
        known += sum(card.value for card in (stack.up, stack.down) if card)
        unknown += stack.has_down and stack.down is None
    return "+".join([str(known)] * bool(known or not unknown) + [UNKNOWN] * unknown)
