"""The data types of statistics, leaderboards and exports."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.ai.levels import Level
from bot.tables.model.location import Location
from bot.tables.model.results import Tally
from bot.tables.model.table import Ending, Penalty, Presence

GAMES_TO_ESTABLISH = 5
"""A rating is provisional below this many games. The leaderboard's SQL index repeats the number."""
GAMES_FOR_A_SEASON = 3
"""A month's score is provisional until the person has played this many rated games through."""


class SeasonShare(Struct, frozen=True):
    """What one rated game adds to a person's month."""

    month: str
    beaten: float
    """This is the share of the other people who ranked behind the person. A tie counts half."""
    weight: float
    games: int = 1
    """This is 0 for a game that does not count towards a place, such as one not played through."""


class Stats(Struct, frozen=True):
    """One person's statistics in a server, with a tally for each kind of opponent."""

    tallies: dict[Level | None, Tally]
    ratings: tuple[int, ...]
    """These are the ratings after each of the latest rated games, oldest first."""
    rated_games: int = 0
    full_games: int = 0
    """This counts only the rated games that count towards a place on the leaderboard."""


class Judged(NamedTuple):
    """The points that a person gave away in one game."""

    table_id: str
    given_away: float
    by_slip: Sequence[float]
    """These follow the order of `Slip`."""


class Ranked(Struct, frozen=True):
    """A line of a leaderboard. On a monthly one, `rating` holds the month's score."""

    user_id: int
    name: str
    rating: int
    games: int
    """This counts all the person's rated games in the period, played through or not."""
    full_games: int
    place: int
    is_provisional: bool


class ApartTally(Struct, frozen=True):
    """How a person has done in a server at one kind of game that is played apart."""

    games: int
    wins: int
    mean_total: float | None


class Achievements(Struct, frozen=True):
    """Where a person stands among the others of a server."""

    rank: int | None = None
    """This is the place by rating. It is None while provisional, or if too far down to count."""
    months_won: int = 0
    tournaments_won: int = 0
    streak: int = 0
    weeks_won: int = 0
    leagues_won: int = 0
    apart: dict[str, ApartTally] = {}
    """This has a record for each origin of sets that the person has played."""
    against_asker: tuple[int, int] = (0, 0)
    """This counts how often the person ranked ahead of, and behind, whoever is asking."""
    challenges_with_asker: tuple[int, int] = (0, 0)


class ExportedResult(Struct, frozen=True):
    """One person's result in one game, as it is read for an export."""

    finished_at: float
    table_id: str
    user_id: int | None
    name: str
    place: int
    players: int
    people: int
    points: int | None
    rating: int | None
    rating_change: int | None
    origin: str
    ending: Ending | None
    penalty: Penalty | None
    presence: Presence | None
    location: Location | None
    """With None, the whole server may see the game."""
    is_rated: bool
    deals: str = ""
    """An attempt has the id of its set here, which stands for the game that its people shared."""
    has_forgotten: bool = False
    """Someone in this game has been forgotten, and their result erased."""
