"""A series is a run of games with a table over them, such as a week or a league. Pure functions."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from math import inf
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from bot.deals.model import AttemptOutcome

FOR_A_WIN = 100


class Score(Struct, frozen=True):
    """What one game gave one person."""

    points: float
    is_win: bool
    total: int | None
    """This is the total of the game itself, or None if the person did not play it through."""
    given_away: float | None = None


NOTHING = Score(0.0, False, None)


class Line(NamedTuple):
    """One person's standing. The series knows them by a number of its own choosing."""

    place: int
    number: int
    points: float
    given_away: float
    """This is the mean of the games whose points count, or infinite if none has the figure."""
    wins: int
    mean_total: float
    scores: Sequence[Score | None]
    """There is one for each game, which is None if that game has no score for the person yet."""
    dropped: frozenset[int]
    """These are the indexes of the scores that do not count."""


def scores_of(outcomes: Sequence[AttemptOutcome], par: int) -> list[Score]:
    """Score each outcome by the share of the field that it beats. A tie counts half.

    The field is everyone else and par. Whoever has no total is beaten by all who have one.
    """
    field = sorted(each.order for each in outcomes)

    def score(outcome: AttemptOutcome, total: int) -> Score:
        ahead, not_behind = bisect_left(field, outcome.order), bisect_right(field, outcome.order)
        beaten = (
            len(field) - not_behind + (total < par) + (not_behind - ahead - 1 + (total == par)) / 2
        )
        # Whole points are short on a phone, and add up to the sum that is shown.
        return Score(
            round(FOR_A_WIN * beaten / len(field), 0), not ahead, total, outcome.given_away
        )

    return [NOTHING if each.total is None else score(each, each.total) for each in outcomes]


def standings(scores: Mapping[int, Sequence[Score | None]], counted: int) -> list[Line]:
    """Rank by the points of the best `counted` games, and then as `_order` says."""
    lines = [_line(number, own, counted) for number, own in scores.items()]
    order = sorted(map(_order, lines))
    placed = (each._replace(place=1 + bisect_left(order, _order(each))) for each in lines)
    return sorted(placed, key=lambda each: (each.place, each.number))


def usual_loss(line: Line, games: int) -> float | None:
    """Return the mean given away in the person's sharpest games, if they have that many."""
    figures = sorted(e.given_away for e in line.scores if e and e.given_away is not None)
    return round(fmean(figures[:games]), 1) if len(figures) >= games else None


def winners(lines: Sequence[Line]) -> list[int]:
    """List who is first. Nobody wins without a point."""
    return [each.number for each in lines if each.place == 1 and each.points]


def _line(number: int, scores: Sequence[Score | None], counted: int) -> Line:
    played = {index: each for index, each in enumerate(scores) if each}
    best_first = sorted(played, key=lambda n: (-played[n].points, played[n].given_away or 0))
    points = sum(played[index].points for index in best_first[:counted])
    wins = sum(each.is_win for each in played.values())
    # Dropped games are left out, or giving up a bad one would improve the mean.
    totals = [total for index in best_first[:counted] if (total := played[index].total) is not None]
    mean = round(fmean(totals), 2) if totals else inf
    # A game that scored nothing is left out too, as one that is given up has no figure.
    scoring = (played[index] for index in best_first[:counted] if played[index].points)
    given = [each.given_away for each in scoring if each.given_away is not None]
    figures = round(points, 1), round(fmean(given), 1) if given else inf, wins, mean
    return Line(0, number, *figures, scores, frozenset(best_first[counted:]))


def _order(line: Line) -> tuple[float, float, int, float]:
    return -line.points, line.given_away, -line.wins, line.mean_total
