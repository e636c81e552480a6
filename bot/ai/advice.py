"""Hints and reviews both come from the value network, so they never disagree."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.ai.network import Appraisal, appraise
from bot.ai.players import appeal, require_turn
from bot.ai.reasons import Rationale, Why, reason_for
from bot.engine.moves import Move, Play
from bot.engine.view import View

MOST_MISTAKES = 3
ABOUT_EQUAL = 0.005
NEAR_ENOUGH = 0.01
MISTAKE = 0.03
"""These thresholds are losses of `Appraisal.worth`, which is roughly the chance to win."""


class Hint(Struct, frozen=True):
    """A hint names the best move, and says why it beats the most tempting alternative."""

    best: Appraisal
    reason: Rationale
    instead_of: Move


class Verdict(Struct, frozen=True):
    """A verdict judges one decision by what the player could know at the time."""

    view: View
    played: Appraisal
    best: Appraisal
    natural: Appraisal
    """This is the most tempting move other than the one that was played."""

    @property
    def loss(self) -> float:
        return self.best.worth - self.played.worth

    @property
    def is_near_enough(self) -> bool:
        return self.loss <= NEAR_ENOUGH

    @property
    def is_mistake(self) -> bool:
        return self.loss >= MISTAKE


class Review(Struct, frozen=True):
    """A review holds the verdicts on all of one person's decisions in a game."""

    verdicts: Sequence[Verdict]

    @property
    def choices(self) -> list[Verdict]:
        return [each for each in self.verdicts if len(each.view.legal_moves) > 1]

    @property
    def accuracy(self) -> float:
        choices = self.choices
        return sum(each.is_near_enough for each in choices) / len(choices) if choices else 1

    @property
    def mistakes(self) -> list[Verdict]:
        """Return the few worst mistakes, with the costliest first."""
        costly = (each for each in self.verdicts if each.is_mistake)
        return sorted(costly, key=lambda each: -each.loss)[:MOST_MISTAKES]

    @property
    def finest(self) -> Verdict | None:
        """Return the best-played decision that gained most over its tempting alternative."""
        good = (each for each in self.choices if not each.loss)
        return max(good, key=lambda each: each.played.worth - each.natural.worth, default=None)


def hint(view: View) -> Hint:
    require_turn(view)
    best, *others = appraise(view)
    if not others:
        return Hint(best, Rationale(Why.ONLY_MOVE), best.move)
    other = _natural(view, others)
    return Hint(best, compare(view, best, other), other.move)


def compare(view: View, better: Appraisal, other: Appraisal) -> Rationale:
    """Say what sets the better move apart, and whether that is worth little."""
    reason = reason_for(view, better.move, other.move)
    return replace(reason, is_close=better.worth - other.worth <= ABOUT_EQUAL)


def judge(view: View, move: Move) -> Verdict:
    if move not in view.legal_moves:
        raise ValueError("the move to judge is not legal in its position")
    appraisals = appraise(view)
    [played] = (each for each in appraisals if each.move == move)
    others = [each for each in appraisals if each is not played]
    return Verdict(view, played, appraisals[0], _natural(view, others) if others else played)


def _natural(view: View, appraisals: Sequence[Appraisal]) -> Appraisal:
    """Pick the most tempting move: going out, else a beginner's play, else the first listed."""

    def pull(each: Appraisal) -> tuple[int, ...]:
        move = each.move
        return (view.ends_round(move), *appeal(view, move)) if isinstance(move, Play) else ()

    return max(appraisals, key=pull)
