"""A competition is a tournament or a league. Its people are numbers, which index `entrants`."""

from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.deals import series
from bot.deals.series import Line, Score
from bot.tables.model.options import Options

MOST_ENTRANTS = 64
LONGEST_NAME = 40


class SignUpRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    TEXT_CHANNEL = "tournament-text-channel"
    CANNOT_POST = "tournament-lacks"
    NOT_FOUND = "no-tournament"
    OVER = "tournament-over"
    FULL = "tournament-full"
    TOO_MANY = "too-many-tournaments"
    TOO_FEW_ENTRANTS = "too-few-entrants"
    NOT_JOINED = "not-joined"
    NOT_ENTERED = "not-entered"
    REMOVED = "removed"
    UNREADABLE_TIME = "unreadable-time"
    TIME_OUT_OF_RANGE = "time-out-of-range"
    LAST_GAME = "last-game"
    TIME_PASSED = "time-passed"
    TIME_IS_FIXED = "time-is-fixed"
    NONE_HERE = "no-tournament-here"
    NOTHING_TO_CHANGE = "nothing-to-change"
    DRAFT_LAPSED = "draft-lapsed"


class Stage(StrEnum):
    """Where a competition is in its life."""

    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Entry(StrEnum):
    """Whether someone is in the next game."""

    IN = "in"
    STAYING = "staying"
    """The entrant pressed Join during their game, so they are in the next even if they left it."""
    OUT = "out"
    REMOVED = "removed"


class Entrant(Struct, frozen=True):
    """Someone who has signed up. They have no id once they have been forgotten."""

    user_id: int | None
    name: str
    entry: Entry = Entry.IN
    has_won: bool = False


class Fixture(Struct, frozen=True):
    """The entrants who are scored against each other in one game."""

    game: int
    entrants: tuple[int, ...]
    table_id: str
    """This names the table or the set of deals. It is chosen in advance, so none opens twice."""
    is_open: bool = False
    scores: tuple[Score, ...] | None = None


F = TypeVar("F", bound=Fixture)


class Competition(Struct, Generic[F], frozen=True):
    """The whole state of one competition. Times are seconds since 1970."""

    KIND: ClassVar[str]

    id: str
    guild_id: int
    channel_id: int
    name: str
    games: int
    options: Options
    due_at: float | None
    """This is when the competition starts or, once it is running, when the next game does."""
    opened_at: float
    """This is when sign-up opened. It is reset if the start passes with too few entrants."""
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[F, ...] = ()
    organiser_id: int | None = None
    times_moved: int = 0
    """This counts the changes of the start time."""
    has_missed_start: bool = False

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def game(self) -> int:
        """Return the number of the latest game to have begun, from 1, or 0 before the first."""
        return self.matches[-1].game if self.matches else 0

    @property
    def current(self) -> list[F]:
        return [match for match in self.matches if match.game == self.game]

    @property
    def under_way(self) -> list[F]:
        return [match for match in self.current if not match.scores]

    @property
    def field(self) -> list[int]:
        seated = Entry.IN, Entry.STAYING
        return [number for number, each in enumerate(self.entrants) if each.entry in seated]

    @property
    def takes_entries(self) -> bool:
        return self.is_open and self.game < self.games

    @property
    def games_counted(self) -> int:
        """Return how many of each entrant's best games count."""
        return self.games

    def counts(self, match: F) -> bool:
        return bool(match.scores)

    def standings(self) -> list[Line]:
        """Rank everyone who has been in a game, or will be. Removed entrants are left out."""
        counted = [each for each in self.matches if self.counts(each)]
        games = sorted({each.game for each in counted})
        scores = {
            (match.game, number): score
            for match in counted
            for number, score in zip(match.entrants, match.scores or (), strict=True)
        }
        listed = {number for each in self.matches for number in each.entrants}
        listed.update(self.field if self.game < self.games else ())
        rows = {
            number: [scores.get((game, number)) for game in games]
            for number in listed
            if self.entrants[number].entry is not Entry.REMOVED
        }
        return series.standings(rows, self.games_counted)

    def are_rivals(self, one_id: int, other_id: int) -> bool:
        """Tell whether the first person would gain by the other's removal."""
        match = self.match_of(other_id)
        return match in self.under_way and match == self.match_of(one_id)

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def entry_of(self, user_id: int) -> Entry | None:
        return next((each.entry for each in self.entrants if each.user_id == user_id), None)

    def match_of(self, user_id: int) -> F | None:
        number = self.number_of(user_id)
        return next((match for match in self.current if number in match.entrants), None)


AnyCompetition = Competition[Any]
C = TypeVar("C", bound=AnyCompetition)
