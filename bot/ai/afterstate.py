"""An afterstate is the position after a move, before any hidden card is revealed.

Training compiles this module with numba.
"""

from typing import NamedTuple

from bot.ai.codes import DRAW, END, FLIP, POINT
from bot.ai.knowledge import HIDDEN, Known, suit

PASSED, FLIPPING, OUT, BONUS, DRAWING, POINTED, BETWEEN_ROUNDS = range(7)
"""A stage says what follows a move.

FLIPPING and DRAWING have yet to reveal a card. From BONUS upwards, the same player moves again.
"""
RISING = HIDDEN + 1
"""This code stands for an unknown card that is being turned face up."""

Stacks = tuple[tuple[int, int], tuple[int, int]]


class Afterstate(NamedTuple):
    """An afterstate holds the parts of `Known` that a move changes."""

    stage: int
    hand: int
    stacks: Stacks
    tops: tuple[int, int]
    arrow: int
    side: int
    """This is the pile that was played on, where any bonus play must go."""


def after(known: Known, move: int) -> Afterstate:
    hand, stacks, tops, arrow = known.hand, known.seats[0].stacks, known.tops, known.arrow
    if move < DRAW:
        return _after_play(known, move >> 1, move & 1)
    if move == DRAW:
        return Afterstate(DRAWING, hand, stacks, tops, 1 - arrow, 0)
    if move == END:
        return Afterstate(PASSED, hand, stacks, tops, arrow, 0)
    if move >= POINT:
        return Afterstate(POINTED, hand, stacks, tops, move - POINT, 0)
    up, down = stacks[move - FLIP]
    flipped = (RISING if down == HIDDEN else down, up)
    stacks = (flipped, stacks[1]) if move == FLIP else (stacks[0], flipped)
    return Afterstate(FLIPPING if down == HIDDEN else PASSED, hand, stacks, tops, arrow, 0)


def _after_play(known: Known, card: int, side: int) -> Afterstate:
    (up1, down1), (up2, down2) = known.seats[0].stacks
    up1, up2 = up1 * (up1 != card), up2 * (up2 != card)
    hand = known.hand & ~(1 << card)
    if not hand or not up1 + down1 + up2 + down2:
        stage = OUT
    else:
        stage = BONUS if suit(known.tops[side]) >> card & 1 else PASSED
    tops = (known.tops[0], card) if side else (card, known.tops[1])
    return Afterstate(stage, hand, ((up1, down1), (up2, down2)), tops, known.arrow, side)


def shown(stacks: Stacks) -> int:
    return (1 << stacks[0][0] | 1 << stacks[1][0]) & ~(1 | 1 << RISING)
