"""Pure functions that turn places into tournament points, and points into standings."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.features.tournaments.model import Entry, Score, Tournament
from bot.tables.model.places import final_places
from bot.tables.model.table import Ending, Player, Table

FOR_A_WIN = 12
"""Points fall evenly from this to 0 for last place, so the mean is 6 at every size of table."""


class Line(NamedTuple):
    """One entrant's standing."""

    place: int
    number: int
    points: float
    wins: int


def points_for(places: Sequence[int], seat: int, most: int = FOR_A_WIN) -> float:
    """Return a seat's points. Tied players share the points of the places that they cover."""
    behind = sum(place > places[seat] for place in places)
    return most * (behind + (places.count(places[seat]) - 1) / 2) / (len(places) - 1)


def scores_at(table: Table, rounds: Sequence[RoundResult]) -> tuple[Score, ...]:
    """Score each seat by its final place. Whoever did not play the game through gets nothing."""
    last, totals = len(table.players) + 1, scoring.totals(rounds, len(table.players))
    places = [
        place if _earns_points(table, player) else last
        for player, place in zip(table.players, final_places(table, rounds), strict=True)
    ]
    return tuple(
        Score(0, False, None)
        if place == last
        else Score(
            points_for(places, seat),
            place == min(places),
            None if table.ending is Ending.FORFEIT else totals[seat],
        )
        for seat, place in enumerate(places)
    )


def _earns_points(table: Table, player: Player) -> bool:
    """Tell whether a player scores. Whoever stayed wins a forfeit, even without having moved."""
    took_the_win = table.ending is Ending.FORFEIT and player.is_present
    return took_the_win or not (player.penalty or player.is_no_show)


def standings(tournament: Tournament) -> list[Line]:
    """Rank by points, then wins, then lower mean game total. Removed entrants are left out."""
    scores: dict[int, list[Score]] = {number: [] for number in tournament.field}
    for match in tournament.matches:
        for index, number in enumerate(match.entrants):
            if tournament.entrants[number].entry is not Entry.REMOVED:
                scores.setdefault(number, []).extend((match.scores or ())[index : index + 1])
    keys = {number: _key(own) for number, own in scores.items()}
    return sorted(
        Line(1 + sum(other < key for other in keys.values()), number, -key[0], -key[1])
        for number, key in keys.items()
    )


def _key(scores: Sequence[Score]) -> tuple[float, int, float]:
    totals = [each.total for each in scores if each.total is not None]
    points, wins = sum(each.points for each in scores), sum(each.is_win for each in scores)
    return -round(points, 1), -wins, fmean(totals) if totals else float("inf")
