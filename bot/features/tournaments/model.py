"""A tournament's data. People appear in it as numbers, which are their indexes in `entrants`."""

from enum import StrEnum

from msgspec import Struct

from bot.tables.model.options import Options, Policy
from bot.tables.model.stop import Stop

MOST_ENTRANTS = 64
ORIGIN = "tournament"
LEAGUE = "league"
"""This is the origin of the tables of a league that is played in people's own time."""
POLICY = Policy(has_rematch=False, takes_proposals=False, drops_no_shows=True)
"""Players cannot pause or call off a tournament game, because other tables wait for it."""


class TournamentRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    TEXT_CHANNEL = "tournament-text-channel"
    CANNOT_POST = "tournament-lacks"
    NOT_STOPPED = "not-stopped"
    NO_TOURNAMENT = "no-tournament"
    OVER = "tournament-over"
    TOURNAMENT_STOPPED = "tournament-stopped"
    TOURNAMENT_FULL = "tournament-full"
    TOO_MANY_TOURNAMENTS = "too-many-tournaments"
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
    LEAGUE_LENGTH = "league-length"
    LEAGUE_DAYS = "league-days"
    NOT_IN_THIS_GAME = "not-in-this-game"
    NO_OPEN_GAME = "no-open-game"
    DRAFT_LAPSED = "draft-lapsed"


class Stage(StrEnum):
    """Where a tournament is in its life."""

    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Entry(StrEnum):
    """Whether someone is seated in the next game."""

    IN = "in"
    STAYING = "staying"
    """The entrant pressed Join during their game, so they are seated even if they left it."""
    OUT = "out"
    REMOVED = "removed"


class Trouble(StrEnum):
    """Why a match is not where it was meant to be."""

    NO_PERMISSION = "no-permission"
    TOO_MANY_THREADS = "too-many-threads"
    NO_THREAD = "no-thread"
    DELETED = "deleted"


class Entrant(Struct, frozen=True):
    """Someone who has signed up. They have no id once they have been forgotten."""

    user_id: int | None
    name: str
    entry: Entry = Entry.IN
    has_won: bool = False


class Score(Struct, frozen=True):
    """What one match gave one entrant."""

    points: float
    is_win: bool
    total: int | None
    """This is the total of the game itself, or None if the entrant did not play it through."""


class Match(Struct, frozen=True):
    """One table of one game, or the whole of a league's game, whose deals `table_id` names."""

    game: int
    entrants: tuple[int, ...]
    table_id: str
    """The id is chosen in advance, so that a crash cannot cause the table to be opened twice."""
    thread_id: int | None = None
    trouble: Trouble | None = None
    is_open: bool = False
    scores: tuple[Score, ...] | None = None
    absent: tuple[int, ...] = ()
    """These entrants were made to sit out after the match, without having chosen to leave it."""
    is_void: bool = False
    """A restore of the database has voided this game of a league."""
    was_missed: bool = False
    """The bot was away for most of this game of a league, so everyone may drop one more game."""


class Window(Struct, frozen=True):
    """The time of a league's latest game, which closes at the tournament's `due_at`."""

    ends_at: float = 0
    """This is the league's end date."""
    opened_at: float = 0
    done: tuple[int, ...] = ()
    """These entrants have finished the game, or given it up."""


class Tournament(Struct, frozen=True):
    """The whole state of one tournament. Times are seconds since 1970."""

    id: str
    guild_id: int
    channel_id: int
    name: str
    games: int
    options: Options
    due_at: float | None
    """This is when the tournament starts or, once it is running, when the next game does."""
    opened_at: float
    """This is when sign-up opened. It is reset if the start passes with too few entrants."""
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()
    stop: Stop | None = None
    last_outage: int = 0
    """This is the number of the last outage that the tournament has allowed for."""
    days: int = 0
    """Each game of a league is open for this many days. With 0, games are played at tables."""
    window: Window = Window()
    organiser_id: int | None = None
    times_moved: int = 0
    """This counts the changes of the start time."""
    has_missed_start: bool = False

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def is_league(self) -> bool:
        return self.days > 0

    @property
    def game(self) -> int:
        """Return the number of the latest game to have begun, from 1, or 0 before the first."""
        return self.matches[-1].game if self.matches else 0

    @property
    def current(self) -> list[Match]:
        return [match for match in self.matches if match.game == self.game]

    @property
    def field(self) -> list[int]:
        seated = Entry.IN, Entry.STAYING
        return [number for number, each in enumerate(self.entrants) if each.entry in seated]

    @property
    def under_way(self) -> list[Match]:
        return [match for match in self.current if not match.scores]

    @property
    def left_out(self) -> list[int]:
        """List who sits out only because they were away from their last game, and could rejoin."""
        latest = {number: match for match in self.matches for number in match.entrants}
        absent = (number for number, match in latest.items() if number in match.absent)
        goes_on = self.is_open and self.game < self.games
        return [each for each in absent if goes_on and self.entrants[each].entry is Entry.OUT]

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def match_of(self, user_id: int) -> Match | None:
        number = self.number_of(user_id)
        return next((match for match in self.current if number in match.entrants), None)
