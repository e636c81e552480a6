"""What statistics, leaderboards and exports are made of."""

from msgspec import Struct

from bot.ai.levels import Level
from bot.tables.model.location import Location
from bot.tables.model.results import Tally
from bot.tables.model.table import Ending, Penalty, Presence

GAMES_TO_ESTABLISH = 5
"""Until this many rated games, a rating is provisional. The leaderboard's index has it too."""
GAMES_FOR_A_SEASON = 3
"""The same, for a month's score."""


class SeasonShare(Struct, frozen=True):
    """What one rated game adds to a person's month."""

    month: str
    beaten: float
    """The share of the other people who ranked behind them. Equals count half."""
    weight: float
    games: int = 1
    """That count towards being listed. One that they did not play through does not."""


class Stats(Struct, frozen=True):
    """One person's tallies in a server, by whom they played against."""

    tallies: dict[Level | None, Tally]
    ratings: tuple[int, ...]
    """After each of the latest rated games, oldest first."""
    rated_games: int = 0
    full_games: int = 0
    """The rated games that count towards a place on the leaderboard."""


class Ranked(Struct, frozen=True):
    """A line of a leaderboard. In that of a month, `rating` is the month's score."""

    user_id: int
    name: str
    rating: int
    games: int
    """All their rated games of the period."""
    full_games: int
    place: int
    is_provisional: bool


class Achievements(Struct, frozen=True):
    """Where a person stands among the others of a server."""

    rank: int | None = None
    """By rating, once that is established."""
    months_won: int = 0
    tournaments_won: int = 0
    streak: int = 0
    daily_deals: int = 0
    against_asker: tuple[int, int] = (0, 0)
    """How often they ranked ahead, and behind."""


class ExportedResult(Struct, frozen=True):
    """All that an export tells of one person in one game."""

    finished_at: float
    table_id: str
    user_id: int
    name: str
    place: int
    players: int
    people: int
    points: int
    rating: int | None
    rating_change: int | None
    origin: str
    ending: Ending | None
    mark: Penalty | None
    presence: Presence
    unseated_a_rival: int
    location: Location
