"""How a finished game changes its players' ratings, which can rise only through play."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.tables.model.results import Rating
from bot.tables.model.table import Ending, Presence, Table

STARTING_RATING = 1000
POINTS_PER_SKILL = 20
REPEAT_WEIGHT = 0.75
"""Each meeting with a rival in the last day scales a game by this, so all sum to at most four."""

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    """A person's rating and recent opponents before a rated game."""

    rating: Rating
    meetings: Mapping[int | None, int]
    """This counts the person's rated games with each other person in the last day."""

    def times_met(self, user_id: int | None) -> int:
        """Count recent games with a rival. Forgotten people count too, as they may be anyone."""
        known = self.meetings.get(user_id, 0) if user_id else 0
        return known + self.meetings.get(None, 0)


def _rating(mu: float, sigma: float) -> Rating:
    return Rating(mu, sigma, round(STARTING_RATING + POINTS_PER_SKILL * (mu - 3 * sigma)))


NEWCOMER = Standing(_rating(_MODEL.mu, _MODEL.sigma), {})


def rivals_of(table: Table, seat: int) -> list[int]:
    """List the seats of the people against whom this person's game counts.

    Someone who never made a move has played no game, so they are nobody's rival and have none.
    Only whoever chose to leave is compared with everyone, or leaving a bad deal would be free.
    """
    own = table.players[seat]
    return [
        other
        for other, each in enumerate(table.players)
        if other != seat and each.is_person
        if own.presence is Presence.LEFT or (own.has_moved and each.has_moved)
    ]


def rate(table: Table, places: Sequence[int], before: Mapping[int, Standing]) -> dict[int, Rating]:
    """Return the new ratings of those who had a rival. Both mappings are by seat."""
    new = {}
    for seat, standing in before.items():
        if not (rivals := rivals_of(table, seat)):
            continue
        old = {each: before[each].rating for each in sorted((seat, *rivals))}
        new[seat] = old[seat]
        if table.players[seat].penalty:
            new[seat] = _penalised(seat, old, places)
        elif table.rounds_played:
            earned = _by_places(old, places)[seat]
            rating = _between(old[seat], earned, weight_of(table, seat, standing))
            # A player who stayed in a game that others cut short loses no rating.
            if table.ending is Ending.PLAYED_OUT or rating.shown > old[seat].shown:
                new[seat] = rating
    return new


def weight_of(table: Table, seat: int, standing: Standing) -> float:
    rivals = (table.players[each] for each in rivals_of(table, seat))
    return fmean(REPEAT_WEIGHT ** standing.times_met(rival.user_id) for rival in rivals)


def _penalised(seat: int, old: Mapping[int, Rating], places: Sequence[int]) -> Rating:
    """Rate a full loss to everyone ahead, with no gain from those behind or from a lower sigma."""
    involved = {each: old[each] for each in old if each == seat or places[each] < places[seat]}
    if len(involved) == 1:
        return old[seat]
    beaten = _by_places(involved, places)[seat]
    return _rating(min(old[seat].mu, beaten.mu), max(old[seat].sigma, beaten.sigma))


def _by_places(old: Mapping[int, Rating], places: Sequence[int]) -> dict[int, Rating]:
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in old.values()]
    rated = _MODEL.rate(teams, ranks=[float(places[seat]) for seat in old])
    return {seat: _rating(new.mu, new.sigma) for seat, (new,) in zip(old, rated, strict=True)}


def _between(old: Rating, new: Rating, weight: float) -> Rating:
    mu = old.mu + weight * (new.mu - old.mu)
    return _rating(mu, old.sigma + weight * (new.sigma - old.sigma))
