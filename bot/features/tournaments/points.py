"""Pure functions that turn places into tournament points."""

from collections.abc import Sequence

from bot.deals.series import NOTHING, Score
from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.tables.model.results import final_places
from bot.tables.model.table import Ending, Table
from bot.tables.rules.endings import EVERYONE_ELSE

FOR_A_WIN = 12
"""Points fall evenly from this to 0 for last place, so the mean is 6 at every size of table."""


def points_for(places: Sequence[int], seat: int) -> float:
    """Return a seat's points. Tied players share the points of the places that they cover."""
    behind = sum(place > places[seat] for place in places)
    return FOR_A_WIN * (behind + (places.count(places[seat]) - 1) / 2) / (len(places) - 1)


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
