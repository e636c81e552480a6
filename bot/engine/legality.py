"""These functions list the legal moves, and explain why any other move is illegal."""

from enum import StrEnum

from bot.engine.moves import Arrow, Draw, End, Flip, Move, Play, Point, Side
from bot.engine.state import Phase, Round


class Reason(StrEnum):
    """A reason says why a move is illegal."""

    ROUND_OVER = "round-over"
    POINT_FIRST = "point-first"
    ALREADY_POINTED = "already-pointed"
    NOT_HELD = "not-held"
    TOO_LOW = "too-low"
    TOO_HIGH = "too-high"
    OTHER_PILE = "other-pile"
    ALREADY_DRAWN = "already-drawn"
    DRAW_IN_BONUS = "draw-in-bonus"
    NO_BONUS = "no-bonus"
    EMPTY_STACK = "empty-stack"


class IllegalMoveError(Exception):
    """The rules do not allow the move in this position."""

    def __init__(self, move: Move, reason: Reason) -> None:
        super().__init__(f"illegal move: {reason}")
        self.move = move
        self.reason = reason


def legal_plays(round_: Round) -> list[Play]:
    arrow = round_.arrow
    if arrow is None:
        return []
    cards = round_.playable(round_.turn)
    sides = (round_.bonus_side,) if round_.bonus_side else tuple(Side)
    tops = [(side, round_.pile(side)[-1]) for side in sides]
    return [Play(card, side) for side, top in tops for card in cards if arrow.allows(card, top)]


def legal_moves(round_: Round) -> tuple[Move, ...]:
    """List the legal moves: left pile before right, hand before row, and other moves last."""
    match round_.phase:
        case Phase.POINT:
            return (Point(Arrow.UP), Point(Arrow.DOWN))
        case Phase.TURN:
            return (*legal_plays(round_), Draw())
        case Phase.DRAWN:
            return tuple(legal_plays(round_))
        case Phase.BONUS:
            row = round_.rows[round_.turn]
            flips = (Flip(index) for index, stack in enumerate(row) if stack.cards)
            return (*legal_plays(round_), *flips, End())
        case Phase.OVER:
            return ()


def objection(round_: Round, move: Move) -> Reason | None:
    """Return why the move is illegal, or None. The reason never reveals a hidden card."""
    if round_.phase is Phase.OVER:
        return Reason.ROUND_OVER
    if round_.phase is Phase.POINT:
        return None if isinstance(move, Point) else Reason.POINT_FIRST
    match move:
        case Point():
            return Reason.ALREADY_POINTED
        case Play():
            return _objection_to_play(round_, move)
        case Draw() if round_.phase is Phase.DRAWN:
            return Reason.ALREADY_DRAWN
        case Draw() if round_.phase is Phase.BONUS:
            return Reason.DRAW_IN_BONUS
        case Flip() | End() if round_.phase is not Phase.BONUS:
            return Reason.NO_BONUS
        case Flip(stack) if not round_.rows[round_.turn][stack].cards:
            return Reason.EMPTY_STACK
    return None


def _objection_to_play(round_: Round, play: Play) -> Reason | None:
    assert round_.arrow is not None
    if play.card not in round_.playable(round_.turn):
        return Reason.NOT_HELD
    if round_.bonus_side not in (None, play.side):
        return Reason.OTHER_PILE
    if not round_.arrow.allows(play.card, round_.pile(play.side)[-1]):
        return Reason.TOO_LOW if round_.arrow is Arrow.UP else Reason.TOO_HIGH
    return None
