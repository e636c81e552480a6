"""What places are worth, and the standings that they add up to. Pure functions."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.features.tournaments.model import Entry, Score, Tournament
from bot.tables.model.places import final_places
from bot.tables.model.table import Ending, Player, Table

FOR_A_WIN = 12
"""Last place gets none, and the rest lie evenly between: at every size of table the mean is 6."""


class Line(NamedTuple):
    """One entrant's standing."""

    place: int
    number: int
    points: float
    wins: int


def points_for(places: Sequence[int], seat: int) -> float:
    """Equals share the points of the places that they cover."""
    behind = sum(place > places[seat] for place in places)
    return FOR_A_WIN * (behind + (places.count(places[seat]) - 1) / 2) / (len(places) - 1)


def scores_at(table: Table, rounds: Sequence[RoundResult]) -> tuple[Score, ...]:
    """In the table's own order, except that whoever did not play it through gets nothing."""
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
    """The one who stayed wins a forfeit, even if it came before their first move."""
    took_the_win = table.ending is Ending.FORFEIT and player.is_present
    return took_the_win or not (player.mark or player.is_no_show)


def standings(tournament: Tournament) -> list[Line]:
    """By points, then wins, then the lower mean total at the cards. The removed are left out."""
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
    return -points, -wins, fmean(totals) if totals else float("inf")
