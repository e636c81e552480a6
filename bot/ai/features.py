"""This module turns an afterstate into the network's inputs, of which about 60 are on at once.

The bot runs it as plain Python, and training compiles it with numba. The "near" pile is the one
with the bonus, or else the one on which more values fit, and the other pile is "far". A card's
colour is coded only as that of the near pile, that of the far pile, or neither.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.afterstate import BONUS, OUT, RISING, Afterstate, Stacks, shown
from bot.ai.codes import UP
from bot.ai.knowledge import HIDDEN, Known, count, fitting, highest, points, suit, value

RIVAL_HAND_CARD = 5
"""A card in a rival's hand is assumed to have this value."""

_sizes: list[int] = []


def _inputs(*shape: int) -> NDArray[np.int64]:
    """Reserve a block of input indices. Reordering the blocks invalidates the trained weights."""
    _sizes.append(prod(shape))
    return np.arange(sum(_sizes[:-1]), sum(_sizes), dtype=np.int64).reshape(shape)


STAGE = _inputs(7, 2)
TABLE = _inputs(5, 2)
SAME_COLOUR = _inputs(2, 2)
TOP = _inputs(2, 10, 2, 2)
DECK = _inputs(8)
TELL = _inputs(21, 2)

HAND_CARD = _inputs(10, 3, 2, 2)
PARTNERS = _inputs(10, 2, 2)
HAND_SIZE = _inputs(11, 2)
HAND_SUM = _inputs(46)
OWN_SCORE = _inputs(46)
FITS = _inputs(2, 2, 2, 4, 3)

# These blocks describe two rows: the mover's and the next seat's.
UP_CARD = _inputs(2, 10, 3, 2, 3)
DOWN_CARD = _inputs(2, 11, 3)
RISING_CARD = _inputs(2)
ROW_SIZE = _inputs(2, 5, 3)
ROW_SUM = _inputs(2, 36)

NEXT_HAND = _inputs(9, 2)
NEXT_FITS = _inputs(3, 3, 4)
LATER_SEAT = _inputs(2, 5, 3)
LOWEST_SCORE = _inputs(36)
UNSEEN_MEAN = _inputs(13)
UNSEEN_FITS = _inputs(2, 11)
UNSEEN_MATCHES = _inputs(2, 9)

ROUNDS_LEFT = _inputs(5)
POINTS_LEFT = _inputs(2, 17)
LEAD = _inputs(3, 61)
SECOND_LEAD = _inputs(21)
MARGIN = _inputs(2, 41)
LIKELY_LEAD = _inputs(2, 41)
LEAD_IF_OUT = _inputs(2, 2, 41)

INPUTS = sum(_sizes)


class Survey(NamedTuple):
    """A survey holds the inputs and estimates that are the same whichever move is chosen."""

    inputs: list[int]
    hidden_card: float
    """A hidden card is assumed to have the mean value of the unseen cards."""
    lowest_score: int
    """This estimates the lowest score of any rival in this round."""
    lowest_total: int
    """This estimates the lowest total of any rival after this round."""
    may_be_last: int


def survey(known: Known) -> Survey:
    hidden_card = points(known.unseen) / max(count(known.unseen), 1)
    inputs = standing(known)
    lowest_score = lowest_total = 999
    for offset in range(1, known.players):
        rival = known.seats[offset]
        score = max(RIVAL_HAND_CARD * rival.hand_size, _row_sum(rival.stacks, hidden_card))
        lowest_score, lowest_total = (
            min(lowest_score, score),
            min(lowest_total, rival.total + score),
        )
        if offset > 1:
            up, down = _row_counts(rival.stacks)
            nearly_out = 3 - up if not down else 0
            inputs.append(LATER_SEAT[min(offset - 2, 1), min(rival.hand_size, 5) - 1, nearly_out])
    inputs.append(LOWEST_SCORE[min(lowest_score, 35)])
    inputs.append(UNSEEN_MEAN[_near(int(3 * hidden_card) - 16, 6)])
    inputs.append(DECK[min((known.deck_size + 2) // 4, 7)])
    return Survey(inputs, hidden_card, lowest_score, lowest_total, int(_horizon(known) == 0))


def inputs_after(known: Known, around: Survey, state: Afterstate) -> list[int]:
    """Return the inputs that a move adds to the survey's. An input listed twice counts twice."""
    arrow, goes_on = state.arrow, int(state.stage >= BONUS)
    left, right = state.tops
    is_left_near = state.side == 0 if state.stage == BONUS else (left < right) == (arrow == UP)
    near, far = (left, right) if is_left_near else (right, left)
    inputs = [
        STAGE[state.stage, arrow],
        SAME_COLOUR[int(suit(near) == suit(far)), goes_on],
        TOP[0, value(near) - 1, arrow, goes_on],
        TOP[1, value(far) - 1, arrow, goes_on],
        TELL[known.tell, arrow],
        NEXT_HAND[min(known.seats[1].hand_size, 9) - 1, goes_on],
    ]
    hand_sum = _add_own_cards(inputs, state, near, far)
    row_sum = _add_row(inputs, 0, state.stacks, near, far, arrow, around.hidden_card)
    _add_row(inputs, 1, known.seats[1].stacks, near, far, arrow, around.hidden_card)
    _add_openings(inputs, known, near, far, arrow)
    _add_stakes(inputs, known, around, max(hand_sum, row_sum), int(state.stage == OUT))
    return inputs


def _add_own_cards(inputs: list[int], state: Afterstate, near: int, far: int) -> int:
    """Add the inputs for the cards that the mover can play, and return the sum of the hand."""
    arrow, goes_on = state.arrow, int(state.stage >= BONUS)
    held = cards = state.hand | shown(state.stacks)
    hand_sum = 0
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        if state.hand >> card & 1:
            hand_sum += value(card)
            inputs.append(HAND_CARD[value(card) - 1, _colour(card, near, far), arrow, goes_on])
        partners = held & suit(card) & ~(1 << card)
        if partners:
            has_higher, has_lower = partners >> card > 0, partners & (1 << card) - 1 > 0
            inputs.append(PARTNERS[value(card) - 1, int(has_higher), int(has_lower)])
    for is_far, top in enumerate((near, far)):
        for is_turned in range(2):
            fit = held & fitting(top, arrow ^ is_turned)
            fits, matches = min(count(fit), 3), min(count(fit & suit(top)), 2)
            inputs.append(FITS[is_far, is_turned, goes_on, fits, matches])
    inputs.append(HAND_SIZE[min(count(state.hand), 10), goes_on])
    inputs.append(HAND_SUM[min(hand_sum, 45)])
    return hand_sum


def _add_row(
    inputs: list[int], whose: int, stacks: Stacks, near: int, far: int, arrow: int, hidden: float
) -> int:
    """Add the inputs for one row, and return the row's estimated sum."""
    for up, down in stacks:
        below = 0 if not down else 1 if down == HIDDEN else 2
        if up == RISING:
            inputs.append(RISING_CARD[min(below, 1)])
        elif up:
            inputs.append(UP_CARD[whose, value(up) - 1, _colour(up, near, far), arrow, below])
        if down:
            inputs.append(DOWN_CARD[whose, value(down) - 1, min(up, 1) + int(up == RISING)])
    ups, downs = _row_counts(stacks)
    row_sum = _row_sum(stacks, hidden)
    inputs.append(ROW_SIZE[whose, ups + downs, ups])
    inputs.append(ROW_SUM[whose, min(row_sum, 35)])
    return row_sum


def _add_openings(inputs: list[int], known: Known, near: int, far: int, arrow: int) -> None:
    """Add the inputs for how well the next seat's row and the unseen cards fit on the piles."""
    for is_turned in range(2):
        on_near, on_far = fitting(near, arrow ^ is_turned), fitting(far, arrow ^ is_turned)
        fits, matches = on_near | on_far, on_near & suit(near) | on_far & suit(far)
        unseen = max(count(known.unseen), 1)
        inputs.append(
            UNSEEN_FITS[is_turned, (10 * count(known.unseen & fits) + unseen - 1) // unseen]
        )
        share = (20 * count(known.unseen & matches) + unseen - 1) // unseen
        inputs.append(UNSEEN_MATCHES[is_turned, min(share, 8)])
        if not is_turned:
            stacks = known.seats[1].stacks
            row, (_, downs) = shown(stacks), _row_counts(stacks)
            may_go_out = 0 if downs else count(row)
            inputs.append(NEXT_FITS[count(row & fits), count(row & matches), may_go_out])


def _add_stakes(inputs: list[int], known: Known, around: Survey, score: int, is_out: int) -> None:
    lead = around.lowest_total - known.seats[0].total
    inputs.append(OWN_SCORE[min(score, 45)])
    inputs.append(MARGIN[is_out, _near(around.lowest_score - score, 20)])
    if is_out:
        inputs.append(LEAD_IF_OUT[0, around.may_be_last, _near(lead, 20)])
        inputs.append(LEAD_IF_OUT[1, around.may_be_last, _near(lead - 2 * score, 20)])
    else:
        inputs.append(LIKELY_LEAD[around.may_be_last, _near((lead - score) // 2, 20)])


def standing(known: Known) -> list[int]:
    own = known.seats[0].total
    totals = sorted([known.seats[offset].total for offset in range(1, known.players)])
    lead = totals[0] - own
    # The lead is coded in single points in a close game, and otherwise in steps of three.
    coarse = lead if abs(lead) <= 18 else (18 + (abs(lead) - 16) // 3) * (1 if lead > 0 else -1)
    inputs = [TABLE[known.players - 2, known.peek], LEAD[_horizon(known), _near(coarse, 30)]]
    for total in totals[1:]:
        inputs.append(SECOND_LEAD[_near((total - own) // 4, 10)])
    if known.target:
        inputs.append(POINTS_LEFT[0, min((known.target - own) // 3, 16)])
        inputs.append(POINTS_LEFT[1, min((known.target - totals[-1]) // 3, 16)])
    else:
        inputs.append(ROUNDS_LEFT[known.rounds_left])
    return inputs


def _horizon(known: Known) -> int:
    """Estimate how many rounds will follow this one, up to two."""
    if not known.target:
        return min(known.rounds_left, 2)
    highest_total = max([seat.total for seat in known.seats])
    return min((known.target - highest_total) // 15, 2)


def _near(difference: int, reach: int) -> int:
    """Clamp the difference to between `-reach` and `reach`, and shift it to an index from 0."""
    return min(max(difference, -reach), reach) + reach


def _colour(card: int, near: int, far: int) -> int:
    return 0 if suit(near) >> card & 1 else 1 if suit(far) >> card & 1 else 2


def _row_counts(stacks: Stacks) -> tuple[int, int]:
    (up1, down1), (up2, down2) = stacks
    return min(up1, 1) + min(up2, 1), min(down1, 1) + min(down2, 1)


def _row_sum(stacks: Stacks, hidden_card: float) -> int:
    total = 0.5
    for card in stacks[0] + stacks[1]:
        total += hidden_card if card >= HIDDEN else value(card)
    return int(total)
