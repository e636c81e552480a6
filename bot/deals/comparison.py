"""Pure functions that compare two attempts at the same deals."""

from itertools import accumulate
from typing import NamedTuple

from bot.ai.advice import Verdict, judge
from bot.deals.model import SEAT
from bot.engine.game import Game
from bot.engine.record import rewind
from bot.engine.secrecy import view_of


class Played(NamedTuple):
    """An attempt's game. Only its first `moves` count, as a computer finishes for a leaver."""

    game: Game
    moves: int

    @property
    def rounds(self) -> tuple[int, ...]:
        """Return the person's score in each round that they saw to its end."""
        ends = accumulate(len(each.log) for each in self.game.results)
        pairs = zip(self.game.results, ends, strict=True)
        return tuple(result.scores[SEAT] for result, end in pairs if end <= self.moves)


def parting(one: Played, other: Played) -> tuple[Verdict, Verdict] | None:
    """Judge each person's move in the first position where they chose differently."""
    moves_left = min(one.moves, other.moves)
    for number, rounds in enumerate(zip(one.game.rounds, other.game.rounds, strict=False)):
        steps = list(zip(*(each.log for each in rounds), strict=False))[:moves_left]
        for index, (first, second) in enumerate(steps):
            if first.move != second.move:
                if first.seat != SEAT:
                    return None  # A new release changed the computers between the two attempts.
                view = view_of(rewind(one.game, number, index), SEAT)
                return judge(view, first.move), judge(view, second.move)
        moves_left -= len(steps)
    return None
