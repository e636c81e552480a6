"""What finished games add up to."""

from msgspec import Struct

from bot.ai.levels import Level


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
    """The one number that players see."""


class Result(Struct, frozen=True):
    """One person's share of one finished game."""

    user_id: int
    name: str
    seat: int
    place: int
    against: Level | None
    """The strongest computer of a solo game; None when other people played."""
    tally: Tally
    rating: Rating | None = None
    """After the game, if that was rated."""
    was_played: bool = True
    """They and a rival both played, for a round at least. Only such games establish a rating."""
    rival_places: tuple[int, ...] = ()
    """The places of the other people."""
    weight: float = 0
    """How much a rated game counts, which is less against rivals met lately."""
