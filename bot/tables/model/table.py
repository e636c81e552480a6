"""A table: who sits where, under which options, and how its clock stands."""

from enum import StrEnum

from msgspec import Struct

from bot.ai.levels import Level
from bot.engine.cards import MAX_PLAYERS
from bot.engine.view import View
from bot.tables.model.hold import Hold
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.options import Options
from bot.tables.model.policy import Policy


class Status(StrEnum):
    """Where a table is in its life."""

    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    """With a result."""
    ENDED = "ended"
    """Called off without a result."""
    EXPIRED = "expired"
    """A lobby that never started."""
    SET_ASIDE = "set-aside"
    """Unreadable, and kept for the host to look at."""

    @property
    def is_open(self) -> bool:
        return self in (Status.LOBBY, Status.PLAYING)


NO_FEATURE = "lobby"
"""The origin of a table that a person has opened by themselves."""


class Ending(StrEnum):
    """How a table's life ended. `bot.tables.rules.endings` brings each about."""

    PLAYED_OUT = "played-out"
    FORFEIT = "forfeit"
    """All other people had gone, and the one who stayed took the win."""
    CONCEDED = "conceded"
    """One of its own players ended it, and so lost."""
    BY_COMPUTERS = "by-computers"
    """Nobody was left playing. It is set as soon as computers take over."""
    CLOSED = "closed"
    """A moderator stopped it, and it counts by the rounds that were complete."""
    CALLED_OFF = "called-off"
    LAPSED = "lapsed"
    """Nobody came back to it in time, so it has no result."""


class Terms(StrEnum):
    """What is at stake. Start fixes it."""

    RATED = "rated"
    CASUAL = "casual"


class Penalty(StrEnum):
    """Why a person ranks behind all who played, whatever their score. The mildest is first."""

    CARRIED = "carried"
    """A computer made over a third of their moves."""
    GONE = "gone"
    KEPT_WAITING = "kept-waiting"
    """Only games that finished under schema 5 or earlier have this."""
    CONCEDED = "conceded"


class NoticeKind(StrEnum):
    """What a table tells people with a post of its own."""

    TIMED_OUT = "timed-out"
    UNSEATED = "unseated"
    ALONE = "alone"
    OUTGROWN = "outgrown"
    """They have beaten this level often enough to try the next."""
    INVITED = "invited"
    JOINED = "joined"
    """For a lobby's host."""
    CALLED_OFF = "called-off"
    AGREED_OFF = "agreed-off"
    HELD = "held"
    CALLED_BACK = "called-back"
    LAPSED = "lapsed"
    MOVED = "moved"
    """The table has left its channel for its players' panels."""


class Notice(Struct, frozen=True):
    """News for one person. News of the whole table is for everyone but that person."""

    news: NoticeKind
    user_id: int | None


class Presence(StrEnum):
    """Whether a person plays their seat, or why a computer does."""

    PRESENT = "present"
    AWAY = "away"
    """They stayed silent while others played."""
    LEFT = "left"
    UNSEATED = "unseated"
    AWAITED = "awaited"
    """Only in a lobby: invited to a rematch, and yet to answer."""


class Offer(StrEnum):
    """What takes effect once all people who are still in the game agree to it."""

    PAUSE = "pause"
    CALL_OFF = "call-off"


class MoveSource(StrEnum):
    """Who made a move."""

    PERSON = "person"
    TIMEOUT = "timeout"
    COMPUTER = "computer"


class Person(Struct, frozen=True):
    """Whoever clicked or typed, seated or not."""

    id: int
    name: str
    is_moderator: bool = False


class Player(Struct, frozen=True):
    """Whoever holds a seat: a person or a computer."""

    user_id: int | None = None
    """None for a computer, and for a person who asked to be forgotten."""
    name: str = ""
    level: Level | None = None
    """Set for a computer's own seat."""
    is_host: bool = False
    presence: Presence = Presence.PRESENT
    timeouts: int = 0
    """In a row."""
    used_hints: bool = False
    own_moves: int = 0
    stand_in_moves: int = 0
    """How many moves a computer made because the person did not."""
    quiet_moves: int = 0
    """Moves made on a timeout since anyone last played. They count only once someone plays on."""
    is_back: bool = False
    """They have pressed Resume in the present hold."""
    seen_at: float | None = None
    """When they last pressed Resume or moved. It is kept only from their first Resume on."""
    agrees: bool = False
    """They have made or accepted the table's offer."""
    offers_made: int = 0
    """Since an offer was last accepted."""
    gone_at: int | None = None
    """The revision at which a computer got the seat."""
    moves_owed: int = 0
    """Of their own, until `gone_at` is cleared. A token return must not make them leave later."""
    outstayed: bool = False
    """They were in their seat when the last of the others went, and have played nobody since."""
    unseated_by: int | None = None
    """The seat of the moderator who did it, if that was a rival."""
    mark: Penalty | None = None
    """Set with the table's ending."""
    rating_change: int | None = None
    """Set when a rated game finishes."""

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def has_moved(self) -> bool:
        return self.own_moves > 0

    @property
    def is_no_show(self) -> bool:
        return self.timeouts > 0 and not self.has_moved

    @property
    def is_present(self) -> bool:
        return self.is_person and self.presence is Presence.PRESENT

    @property
    def is_expected(self) -> bool:
        """A person who has not left, though they may be away."""
        return self.is_person and self.presence in (Presence.PRESENT, Presence.AWAY)


class Turn(Struct, frozen=True):
    """The clock of the present turn."""

    number: int = 0
    """The move number at which it began."""
    clock_revision: int = 0
    """The table's revision when the wait began. Only a later message can have told the player."""
    deadline: float | None = None
    remind_at: float | None = None
    reminders: int = 0
    """How many pings the clock has called for."""
    timed_out: bool = False
    waiting_since: float | None = None
    """For the person's next move."""
    is_idle: bool = False
    """With no deadline, it has taken so long that others may start a clock."""


class Table(Struct, frozen=True):
    """All but the cards. Times are seconds since 1970."""

    id: str
    location: Location
    options: Options
    players: tuple[Player, ...]
    active_at: float
    """When a person last did something."""
    status: Status = Status.LOBBY
    revision: int = 0
    """Rises with every stored change."""
    turn: Turn = Turn()
    hold: Hold | None = None
    offer: Offer | None = None
    last_outage: int = 0
    """The number of the last outage whose time has been given back."""
    terms: Terms | None = None
    """None until the game starts."""
    plays_on: bool = False
    """The one who stayed has waved away the offer of the win."""
    ending: Ending | None = None
    rounds_played: int = 0
    """Set with the ending: how many were complete when people stopped playing."""
    notices: tuple[Notice, ...] = ()
    policy: Policy = Policy()
    origin: str = NO_FEATURE
    """Names the job that runs when the table closes, moves, or is held or resumed."""
    origin_id: str = ""
    """The feature that opened the table may keep anything here."""
    par: int | None = None
    """A score to compare the player's with."""
    closes_at: float | None = None
    """If set, the game waits for its player until then, and its replay opens then."""

    @property
    def guild_id(self) -> int:
        return self.location.guild_id

    @property
    def channel_id(self) -> int:
        return self.location.channel_id

    def seat_of(self, user_id: int | None) -> int | None:
        for seat, player in enumerate(self.players):
            if user_id is not None and player.user_id == user_id:
                return seat
        return None

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players if player.is_host), None)

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.is_person)

    @property
    def present(self) -> tuple[Player, ...]:
        """The people who are still in the game."""
        return tuple(player for player in self.players if player.is_present)

    @property
    def has_company(self) -> bool:
        return len(self.people) > 1

    @property
    def has_public_messages(self) -> bool:
        """Only a solo game that belongs to no channel has none."""
        return bool(self.location.nearest_channel_id) or self.has_company

    def admits(self, user_id: int | None) -> bool:
        """Whether it is a lobby that this person can join."""
        has_room = len(self.people) < MAX_PLAYERS or self.seat_of(user_id) is not None
        is_barred = Notice(NoticeKind.UNSEATED, user_id) in self.notices
        return self.status is Status.LOBBY and has_room and not is_barred

    def is_news_to_its_origin(self, before: "Table") -> bool:
        """Whether the feature that opened the table must hear of this change."""
        has_changed = (self.hold, self.location) != (before.hold, before.location)
        return self.origin != NO_FEATURE and (has_changed or not self.status.is_open)

    @property
    def awaited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.presence is Presence.AWAITED)

    @property
    def expected_ids(self) -> list[int]:
        return [each.user_id for each in self.players if each.is_expected and each.user_id]

    @property
    def abandoned(self) -> bool:
        return self.ending is Ending.BY_COMPUTERS

    @property
    def is_running(self) -> bool:
        """The game is under way, and still its people's."""
        return self.status is Status.PLAYING and self.ending is None

    @property
    def is_rated(self) -> bool:
        """Of a lobby: if it started now."""
        if self.terms is None:
            return self.guild_id != NO_GUILD and len(self.people) > 1 and not self.options.casual
        return self.terms is Terms.RATED

    @property
    def has_hints(self) -> bool:
        return self.options.hints and not self.is_rated

    @property
    def claimant(self) -> int | None:
        """The seat that wins if its person goes silent, even if a leaver has come back since."""
        seat = next((seat for seat, player in enumerate(self.players) if player.outstayed), None)
        if seat is None or not self.is_running:
            return None
        return None if any(player.unseated_by == seat for player in self.players) else seat

    @property
    def last_stayer(self) -> int | None:
        """The seat of the one person who stayed while all others went, and so may take the win."""
        return self.claimant if len(self.present) == 1 else None

    @property
    def reveals_the_forgotten(self) -> bool:
        """It is over, and its private channel would tell who one of its people was."""
        is_private_and_over = self.guild_id == NO_GUILD and not self.status.is_open
        return is_private_and_over and any(player.user_id is None for player in self.people)

    @property
    def is_stopped(self) -> bool:
        """A hold stops all moves, except in a solo game, where nobody else can lose by one."""
        return self.hold is not None and self.has_company

    @property
    def accepts_moves(self) -> bool:
        """A move ends a hold that waits for nobody but the person who makes it."""
        if self.hold is None or not self.has_company:
            return True
        if self.hold.needs_resume:
            return len(self.present) == 1
        return not self.hold.is_out_of_reach

    @property
    def takes_offers(self) -> bool:
        return self.is_running and self.policy.takes_offers and len(self.present) > 1


class Scene(Struct, frozen=True):
    """A table as one person, or the public, may see it. Screens are drawn from this alone."""

    table: Table
    seat: int | None
    view: View | None
    """None until the game starts."""
    may_move: bool = False
    may_join: bool = False
    dragged_out: bool = False
    """The round has passed the move limit, so computers play it out."""
