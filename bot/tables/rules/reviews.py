"""Walks a game's record, and has the coach judge its choices."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from bot.ai.coach import Verdict, judge
from bot.engine.record import Record, positions
from bot.engine.secrecy import view_of


def verdicts(record: Record, is_wanted: Callable[[int, int], bool]) -> Iterator[Verdict]:
    """Judge each wanted choice. `is_wanted` takes the seat on turn and the number of its move."""
    for before, after in pairwise(positions(record)):
        is_choice = before.in_round and len(before.legal_moves) > 1
        if is_choice and is_wanted(before.round.turn, before.move_number):
            view, move = view_of(before, before.round.turn), after.round.log[-1].move
            yield judge(view, move, for_the_win=not record.for_total)
