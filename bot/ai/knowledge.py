"""This module codes what the seat on turn knows as plain numbers.

Training compiles its functions, apart from the last few, so they use only what numba supports.
"""

from typing import NamedTuple

from bot.ai.codes import ARROWS, CARD_CODE, SIDES, UP, bits
from bot.engine.moves import Draw, Play, Side
from bot.engine.view import SeatView, StackView, View

COLOURS = 6
HIDDEN = 61
"""This code stands for a face-down card that is not known."""
NO_SIDE = -1
_ALL = (1 << 61) - 2
_FIRST_COLOUR = sum(2 << COLOURS * step for step in range(10))


class Seat(NamedTuple):
    """Each of a seat's stacks is a pair of card codes: the face-up card, then the face-down one."""

    hand_size: int
    stacks: tuple[tuple[int, int], tuple[int, int]]
    total: int


class Known(NamedTuple):
    """This is what the mover knows. Sets of cards are bit masks, as in `bot.ai.codes`."""

    players: int
    seats: tuple[Seat, ...]
    """The seats are in turn order, starting with the mover. Training pads them to six."""
    hand: int
    unseen: int
    tops: tuple[int, int]
    arrow: int
    bonus_side: int
    deck_size: int
    peek: int
    rounds_left: int
    """This many rounds follow the current one. It is 0 in a game that is played to points."""
    target: int
    """The game ends at this many points. It is 0 in a game with a fixed number of rounds."""
    tell: int
    """This codes the piles at which the next seat drew on its last turn, or is 0 if it did not."""


def value(card: int) -> int:
    return (card + COLOURS - 1) // COLOURS


def suit(card: int) -> int:
    """Return the set of all cards that have this card's colour."""
    return _FIRST_COLOUR << (card - 1) % COLOURS


def fitting(top: int, arrow: int) -> int:
    if arrow == UP:
        return _ALL & -(2 << COLOURS * (value(top) - 1))
    return (2 << COLOURS * value(top)) - 2


def tell_of(tops: tuple[int, int], arrow: int) -> int:
    """Code the arrow and the value of the more open pile as one number from 1 to 20."""
    return value(min(tops)) if arrow == UP else 10 + value(max(tops))


def count(cards: int) -> int:
    return cards.bit_count()


def highest(cards: int) -> int:
    return int(cards).bit_length() - 1


def points(cards: int) -> int:
    total = 0
    for step in range(10):
        total += count(cards >> COLOURS * step + 1)  # Each card counts once for each of its points.
    return total


def without_totals(known: Known) -> Known:
    """Return the position as if it were in a first round, for judging the round's points alone."""
    seats = tuple(seat._replace(total=0) for seat in known.seats)
    return known._replace(seats=seats, rounds_left=2, target=0)


def known_from(view: View) -> Known:
    players, length = len(view.seats), view.length
    seats = [_seat(view.seats[(view.turn + offset) % players]) for offset in range(players)]
    return Known(
        players=players,
        seats=tuple(seats),
        hand=bits(view.hand),
        unseen=bits(view.unseen),
        tops=(CARD_CODE[view.left[-1]], CARD_CODE[view.right[-1]]),
        arrow=ARROWS.index(view.arrow) if view.arrow else UP,
        bonus_side=SIDES.index(view.bonus_side) if view.bonus_side else NO_SIDE,
        deck_size=view.deck_size,
        peek=int(view.peek),
        rounds_left=length.target - view.round_number if length.counts_rounds else 0,
        target=0 if length.counts_rounds else length.target,
        tell=_tell(view),
    )


def _seat(seen: SeatView) -> Seat:
    first, second = map(_stack, seen.row)
    return Seat(seen.hand_size, (first, second), seen.total)


def _stack(stack: StackView) -> tuple[int, int]:
    return CARD_CODE[stack.up], CARD_CODE[stack.down] or HIDDEN * stack.has_down


def _tell(view: View) -> int:
    """Undo the moves back to the next seat's last turn, and code the piles if it drew then."""
    rival = (view.turn + 1) % len(view.seats)
    piles = {Side.LEFT: list(view.left), Side.RIGHT: list(view.right)}
    arrow, was_rivals = ARROWS.index(view.arrow) if view.arrow else UP, False
    for step in reversed(view.log):
        if step.reshuffled or (was_rivals and step.seat != rival):
            break
        was_rivals = step.seat == rival
        if isinstance(step.move, Play):
            piles[step.move.side].pop()
        elif isinstance(step.move, Draw):
            arrow = 1 - arrow
            if was_rivals:
                left, right = (CARD_CODE[pile[-1]] for pile in piles.values())
                return tell_of((left, right), arrow)
    return 0
