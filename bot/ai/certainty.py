"""This module finds the sure wins and losses, which the value network could only estimate."""

from bot.engine.cards import VALUES, points
from bot.engine.moves import Play
from bot.engine.view import SeatView, View

Range = tuple[int, int]


def sure_result(view: View, play: Play) -> bool | None:
    """Return True if going out with this play surely wins, False if it surely loses, or None."""
    rivals = [seat for index, seat in enumerate(view.seats) if index != view.turn]
    scores = list(map(_score, rivals))
    low, high = _row(view.own) if play.card in view.hand else (points(view.hand),) * 2
    least = 0 if low < min(most for _, most in scores) else 2 * low
    most = 0 if high < min(fewest for fewest, _ in scores) else 2 * high
    lows, highs = (
        [seat.total + s[end] for seat, s in zip(rivals, scores, strict=True)] for end in (0, 1)
    )
    if not view.length.is_reached(view.round_number, [view.own.total + least, *lows]):
        return None
    if view.own.total + most < min(lows):
        return True
    return False if view.own.total + least > min(highs) else None


def _score(seat: SeatView) -> Range:
    low, high = _row(seat)
    return max(low, seat.hand_size * VALUES[0]), max(high, seat.hand_size * VALUES[-1])


def _row(seat: SeatView) -> Range:
    known, unknown = points(seat.known_cards), seat.unknown_cards
    return known + unknown * VALUES[0], known + unknown * VALUES[-1]
