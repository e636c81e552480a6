"""Pure functions that turn places into tournament points, and points into standings."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.features.tournaments.model import Entry, Score, Tournament
from bot.tables.model.results import final_places
from bot.tables.model.table import Ending, Table
from bot.tables.rules.endings import EVERYONE_ELSE

FOR_A_WIN = 12
"""Points fall evenly from this to 0 for last place, so the mean is 6 at every size of table."""
NOTHING = Score(0, False, None)


class Line(NamedTuple):
    """One entrant's standing."""

    place: int
    number: int
    points: float
    wins: int
    mean_total: float


def points_for(places: Sequence[int], seat: int, most: int = FOR_A_WIN) -> float:
    """Return a seat's points. Tied players share the points of the places that they cover."""
    behind = sum(place > places[seat] for place in places)
    return most * (behind + (places.count(places[seat]) - 1) / 2) / (len(places) - 1)


def scores_at(table: Table, rounds: Sequence[RoundResult]) -> tuple[Score, ...]:
    """Score each seat by its place among those who made a move, so that nobody gains by a no-show.

    Whoever did not play the game through gets nothing, and someone without a rival gets the mean.
    """
    last, totals = len(table.players) + 1, scoring.totals(rounds, len(table.players))
    places = {
        seat: last if player.tier == EVERYONE_ELSE else place
        for seat, (player, place) in enumerate(
            zip(table.players, final_places(table, rounds), strict=True)
        )
        if player.has_moved
    }
    scores = [NOTHING] * len(table.players)
    for index, (seat, place) in enumerate(places.items()):
        total = None if table.ending is Ending.FORFEIT else totals[seat]
        if place != last and len(places) == 1:
            scores[seat] = Score(FOR_A_WIN / 2, False, total)
        elif place != last:
            points = points_for(list(places.values()), index)
            scores[seat] = Score(points, place == min(places.values()), total)
    return tuple(scores)


def standings(tournament: Tournament) -> list[Line]:
    """Rank by points, then wins, then lower mean game total. Removed entrants are left out."""
    scores: dict[int, list[Score]] = {number: [] for number in tournament.field}
    for match in tournament.matches:
        for index, number in enumerate(match.entrants):
            if tournament.entrants[number].entry is not Entry.REMOVED:
                scores.setdefault(number, []).extend((match.scores or ())[index : index + 1])
    counted = games_counted(tournament)
    keys = {number: _key(own, counted) for number, own in scores.items()}
    return sorted(
        Line(1 + sum(other < key for other in keys.values()), number, -key[0], -key[1], key[2])
        for number, key in keys.items()
    )


def games_counted(tournament: Tournament) -> int:
    """Return how many of each entrant's best games count. A missed game lets everyone drop one."""
    played = {each.game for each in tournament.matches if each.scores and not each.is_void}
    return max(len(played) - sum(each.was_missed for each in tournament.matches), 1)


def _key(scores: Sequence[Score], counted: int) -> tuple[float, int, float]:
    totals = [each.total for each in scores if each.total is not None]
    points = sum(sorted((each.points for each in scores), reverse=True)[:counted])
    wins = sum(each.is_win for each in scores)
    return -round(points, 1), -wins, round(fmean(totals), 2) if totals else float("inf")
