"""A hint names the move of `hard`, which plays to win, and says why."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.ai.foresight import next_view
from bot.ai.network import Appraisal, appraise
from bot.ai.players import appeal, require_turn
from bot.ai.reasons import Rationale, Why, reason_for
from bot.engine.moves import Move, Play
from bot.engine.view import View

ABOUT_EQUAL = 0.005
"""This is a loss of `Appraisal.worth`, which is roughly the chance to win."""


class Hint(Struct, frozen=True):
    """A hint names the best move, and says why it beats the most tempting alternative."""

    best: Appraisal
    reason: Rationale
    instead_of: Move


def hint(view: View) -> Hint:
    require_turn(view)
    best, *rest = appraise(view)
    if not rest:
        return Hint(best, Rationale(Why.ONLY_MOVE), best.move)
    worths = {each.move: each.worth for each in rest}
    other = most_tempting(view, worths)
    reason = reason_for(view, best.move, other, list(_later_hints(view, best.move)))
    return Hint(best, replace(reason, is_close=best.worth - worths[other] <= ABOUT_EQUAL), other)


def most_tempting(view: View, moves: Iterable[Move]) -> Move:
    """Pick going out, else a beginner's play, else the first listed."""

    def pull(move: Move) -> tuple[int, ...]:
        return (view.ends_round(move), *appeal(view, move)) if isinstance(move, Play) else ()

    return max(moves, key=pull)


def _later_hints(view: View, move: Move) -> Iterator[Move]:
    """Yield the hints that follow in this turn, for as long as no hidden card can change them."""
    while after := next_view(view, move):
        view, move = after, appraise(after)[0].move
        yield move
