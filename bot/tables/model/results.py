"""The places, results, totals and ratings that finished games produce."""

from collections.abc import Sequence

from msgspec import Struct

from bot.ai.levels import Level
from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.tables.model.table import Table


class Tally(Struct, frozen=True):
    """One person's sums over one game or many."""

    games: int = 0
    wins: int = 0
    rounds: int = 0
    points: int = 0
    zeroed: int = 0
    doubled: int = 0
    longest_chain: int = 0


class Rating(Struct, frozen=True):
    """A person's skill in one server, as openskill estimates it."""

    mu: float
    sigma: float
    shown: int


class Result(Struct, frozen=True):
    """One person's share of one finished game."""

    user_id: int
    name: str
    seat: int
    place: int
    against: Level | None
    """This is the strongest computer's level in a solo game, and None if other people played."""
    tally: Tally
    rating: Rating | None = None
    """This is the person's rating after the game, or None if the game was unrated."""
    was_played: bool = True
    """Both the person and a rival played at least a round. Only such games establish a rating."""
    rival_places: tuple[int, ...] = ()
    weight: float = 0
    """A rated game counts by this factor, which is lower against rivals met recently."""


def final_places(table: Table, rounds: Sequence[RoundResult]) -> list[int]:
    """Return each seat's place, counted from 1, by its tier and then its score. Ties share one."""
    by_score = scoring.places(rounds) if rounds else [1] * len(table.players)
    keys = [(player.tier, place) for player, place in zip(table.players, by_score, strict=True)]
    return [1 + sum(other < key for other in keys) for key in keys]


def is_win(table: Table, seat: int, place: int) -> bool:
    """Tell whether the place is a win. Where nobody played the game through, nobody has won."""
    player = table.players[seat]
    return place == 1 and not (player.penalty and player.tier > 0)
