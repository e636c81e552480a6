"""The coach judges each choice by the points that it adds to its player's own expected total."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from bot.ai.advice import most_tempting
from bot.ai.network import appraise, expected_scores
from bot.engine.moves import Draw, Flip, Move, Play, Point
from bot.engine.view import View

AVERAGE_A_ROUND = 7.4
"""The coach scores this on average against two `normal`s. `benchmarks.strength par` measures it."""
NEAR_ENOUGH = 0.3
MISTAKE = 1.0
"""These thresholds are points."""
MOST_MISTAKES = 3


class Slip(StrEnum):
    """The kinds of move on which points are lost. The catalogue words each as `slip-<value>`."""

    GOING_OUT = "going_out"
    STAYING_IN = "staying_in"
    DRAWING = "drawing"
    FLIPPING = "flipping"
    ARROW = "arrow"
    CARDS = "cards"


class Verdict(Struct, frozen=True):
    """A verdict judges one choice by what its player could know at the time."""

    view: View
    played: Move
    best: Move
    loss: float
    natural: Move
    """This is the most tempting move other than the one that was played."""
    gain: float
    """The played move saves this many points against the natural one."""

    @property
    def is_near_enough(self) -> bool:
        return self.loss <= NEAR_ENOUGH

    @property
    def slip(self) -> Slip:
        for move, slip in ((self.played, Slip.GOING_OUT), (self.best, Slip.STAYING_IN)):
            if isinstance(move, Play) and self.view.ends_round(move):
                return Slip.CARDS if self._both_go_out else slip
        kinds = {type(self.played), type(self.best)}
        by_kind = (Point, Slip.ARROW), (Draw, Slip.DRAWING), (Flip, Slip.FLIPPING)
        return next((slip for kind, slip in by_kind if kind in kinds), Slip.CARDS)

    @property
    def _both_go_out(self) -> bool:
        return all(
            isinstance(e, Play) and self.view.ends_round(e) for e in (self.played, self.best)
        )


class Review(Struct, frozen=True):
    """A review holds the verdicts on all of one person's choices in a game."""

    verdicts: Sequence[Verdict]

    @property
    def given_away(self) -> float:
        return round(sum(each.loss for each in self.verdicts), 1)

    def lost_by(self, slip: Slip) -> float:
        return sum(each.loss for each in self.verdicts if each.slip is slip)

    def until(self, round_number: int) -> "Review":
        return Review([each for each in self.verdicts if each.view.round_number <= round_number])

    @property
    def costliest(self) -> list[Verdict]:
        return sorted((each for each in self.verdicts if each.loss), key=lambda each: -each.loss)

    @property
    def mistakes(self) -> list[Verdict]:
        return [each for each in self.costliest[:MOST_MISTAKES] if each.loss >= MISTAKE]

    @property
    def finest(self) -> Verdict | None:
        """Return the best-played choice that gained most over its tempting alternative."""
        good = (each for each in self.verdicts if not each.loss and each.gain > NEAR_ENOUGH)
        return max(good, key=lambda each: each.gain, default=None)


class Parts(Struct, frozen=True):
    """Whole points that add up to a total. Positive luck is bad, as all points are."""

    average: int
    given_away: int
    luck: int


def parts_of(total: int, given_away: float, rounds: int) -> Parts:
    average, given = round(AVERAGE_A_ROUND * rounds), round(given_away)
    return Parts(average, given, total - average - given)


def judge(view: View, move: Move, *, for_the_win: bool) -> Verdict:
    """Judge a move. For someone who plays for the win, the move of a hint costs nothing."""
    if move not in view.legal_moves:
        raise ValueError("the move to judge is not legal in its position")
    scores = expected_scores(view)
    in_order = sorted(scores, key=scores.__getitem__)
    best = in_order[0]
    if for_the_win and best != move == appraise(view)[0].move:
        best = move
    natural = most_tempting(view, [each for each in in_order if each != move] or [move])
    return Verdict(
        view, move, best, scores[move] - scores[best], natural, scores[natural] - scores[move]
    )
