"""A table: who sits where, under which options, and how its clock stands."""

import secrets
from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from bot.ai.levels import Level
from bot.engine.cards import MAX_PLAYERS, Cards
from bot.engine.view import View
from bot.tables.model.invitation import Invitation, InvitationKind
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.options import Options, Pace, Policy
from bot.tables.model.stop import Stop


class Status(StrEnum):
    """Where a table is in its life."""

    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    """The game is over and has a result."""
    ENDED = "ended"
    """The table was called off or lapsed, and has no result."""
    EXPIRED = "expired"
    """The lobby timed out before its game started."""
    SET_ASIDE = "set-aside"
    """The table's rows are unreadable, and are kept for the bot's operator to inspect."""

    @property
    def is_open(self) -> bool:
        return self in (Status.LOBBY, Status.PLAYING)


DAY = 24 * 3600
LOBBY_LIFE = 30 * 60
RESERVE = 3 * DAY
"""At a turn a day, a person's turns may outlast their day by this many seconds in all."""

NO_FEATURE = "lobby"
"""This is the origin of a table that a person opened directly, rather than through a feature."""


class Ending(StrEnum):
    """How a table ended. The rules for each ending are in `bot.tables.rules.endings`."""

    PLAYED_OUT = "played-out"
    FORFEIT = "forfeit"
    """All other people had gone, and the one who stayed took the win."""
    CONCEDED = "conceded"
    """The person gave up a game against computers."""
    BY_COMPUTERS = "by-computers"
    """No person was left playing. This ending is set as soon as computers take over."""
    CLOSED = "closed"
    """A moderator closed the game. It has a result only if a round was complete."""
    CALLED_OFF = "called-off"
    LAPSED = "lapsed"
    """Nobody came back to the game in time, so it has no result."""
    VOID = "void"
    """A restore of the database ended the attempt, since people may have seen its deals."""


class Terms(StrEnum):
    """Whether a game is rated, which is fixed when it starts."""

    RATED = "rated"
    CASUAL = "casual"


class Penalty(StrEnum):
    """Why a person did not play the game through, and so ranks behind those who did."""

    CARRIED = "carried"
    """A computer made over a third of the person's moves."""
    GONE = "gone"
    CONCEDED = "conceded"
    KEPT_WAITING = "kept-waiting"
    """Only games that finished under schema 5 or earlier have this penalty."""
    UNSEATED_A_RIVAL = "unseated-a-rival"
    """Only games that finished under schema 12 or earlier have this penalty."""


class NoticeKind(StrEnum):
    """What can happen at a table besides a move. Panels tell of it, and some kinds are posted."""

    STARTED = "started"
    STANDINGS = "standings"
    FINISHED = "finished"
    TIMED_OUT = "timed-out"
    UNSEATED = "unseated"
    ALONE = "alone"
    OUTGROWN = "outgrown"
    """The person has beaten this computer level often enough to try the next."""
    INVITED = "invited"
    """This kind and the next three name the invited person, or nobody for a whole rematch."""
    REMINDED = "reminded"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    JOINED = "joined"
    """This tells a lobby's host that someone has joined."""
    CALLED_OFF = "called-off"
    AGREED_OFF = "agreed-off"
    STOPPED = "stopped"
    CALLED_BACK = "called-back"
    """The person wants to go on with a stopped game. Without a person, its tournament does."""
    CLOSING = "closing"
    LAPSED = "lapsed"
    EXPIRED = "expired"
    """A lobby in which several people sat has closed, as nobody started it."""
    MOVED = "moved"
    """The table has left its channel for its players' panels."""
    PROPOSED = "proposed"
    """The detail of this kind and the next three is the proposal."""
    PROPOSAL_WITHDRAWN = "proposal-withdrawn"
    PROPOSAL_DECLINED = "proposal-declined"
    PROPOSAL_LAPSED = "proposal-lapsed"
    """A stop, or a change in who is playing, ended the proposal."""
    LEFT = "left"
    """If the person has been forgotten, the detail is their seat."""
    CAME_BACK = "came-back"
    PLAYS_ON = "plays-on"
    RESUMED = "resumed"
    SLOWED = "slowed"
    """The players have agreed to go on at a turn a day."""
    PLACED = "placed"
    """An attempt's deals have closed. The detail is its place and the number of attempts."""
    RANKED = "ranked"
    """An attempt has ended while its deals are open. The detail says where it stood then."""


class Notice(Struct, frozen=True, gc=False):
    """Something that has happened, and the person who did it or to whom it happened."""

    kind: NoticeKind
    user_id: int | None
    detail: str = ""
    at_move: int | None = None
    """This many moves had been made. The commit sets it, and those before schema 14 did not."""


class Presence(StrEnum):
    """Whether a person plays their seat, or why a computer does."""

    PRESENT = "present"
    AWAY = "away"
    """The person timed out while others played."""
    LEFT = "left"
    UNSEATED = "unseated"


class Proposal(StrEnum):
    """What one player can propose. It takes effect once all who are still playing agree."""

    PAUSE = "pause"
    CALL_OFF = "call-off"
    TURN_A_DAY = "turn-a-day"


class MoveSource(StrEnum):
    """Who made a move."""

    PERSON = "person"
    TIMEOUT = "timeout"
    COMPUTER = "computer"
    FORCED = "forced"
    """The bot drew for a solo player, who had no other move."""


class Person(Struct, frozen=True):
    """Whoever clicked or typed, seated or not."""

    id: int
    name: str
    is_moderator: bool = False


class Player(Struct, frozen=True, gc=False):
    """Whoever holds a seat: a person or a computer."""

    user_id: int | None = None
    """The id is None for a computer, and for a person who asked to be forgotten."""
    name: str = ""
    level: Level | None = None
    """Only a computer's own seat has a level. A seat that it took over from a person has none."""
    is_host: bool = False
    presence: Presence = Presence.PRESENT
    timeouts: int = 0
    """This counts the turns that the person has missed in a row."""
    reserve: float = RESERVE
    """This much of the reserve was left at the seat's last move."""
    used_hints: bool = False
    own_moves: int = 0
    stand_in_moves: int = 0
    """This counts the moves that a computer made because the person did not."""
    is_silent: bool = False
    """The person has missed a turn, and nobody has made a move of their own since."""
    rounds_read: int = 0
    """The person has gone on from this many rounds' scores, by Next round or by a move."""
    game_number: int = 0
    """From 2 up, this tells the game from others of the person's that have the same name."""
    resumed_at: float | None = None
    """The person pressed Resume at this time, and that press still counts."""
    agrees: bool = False
    tier: int = 0
    """The ending sets the tier. A lower one ranks ahead of a higher one, whatever the scores."""
    penalty: Penalty | None = None
    """The penalty, if any, is set when the table gets its ending."""
    rating_change: int | None = None
    """The change in the shown rating is set when a rated game finishes."""
    given_away: float | None = None
    """This is set, with no new revision, soon after the person has played a game through."""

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
        """Whether this is a person who has not left, though they may be away."""
        return self.is_person and self.presence in (Presence.PRESENT, Presence.AWAY)


class Turn(Struct, frozen=True, gc=False):
    """The clock of the present turn."""

    number: int = 0
    """The turn began at this move number."""
    clock_revision: int = 0
    """The wait began at this revision. Only a later message can have told the player."""
    deadline: float | None = None
    remind_at: float | None = None
    reminders: int = 0
    """This counts the pings that the clock has called for in this turn."""
    timed_out: bool = False
    waiting_since: float | None = None
    """This is when the table began to wait for the person's next move."""
    is_idle: bool = False
    """The turn has no deadline, and has taken so long that others may start a clock."""
    is_unreached: bool = False
    """Neither a panel nor a ping has told the player of the turn, so its clock has not begun."""


class Title(Struct, frozen=True, gc=False):
    """What a feature calls a game. The catalogue words it as `game-<kind>`."""

    kind: str
    name: str = ""
    """This may be text that someone typed."""
    number: int = 0


def new_id() -> str:
    return secrets.token_hex(6)


class Table(Struct, frozen=True, gc=False):
    """Everything about a table except its cards. Times are seconds since 1970."""

    id: str
    location: Location
    options: Options
    players: tuple[Player, ...]
    active_at: float = 0
    """This is when a person last did something."""
    status: Status = Status.LOBBY
    revision: int = 0
    """The revision rises with every stored change."""
    turn: Turn = Turn()
    stop: Stop | None = None
    proposal: Proposal | None = None
    last_outage: int = 0
    """This is the number of the last outage whose time has been given back."""
    terms: Terms | None = None
    """The terms are None until the game starts."""
    plays_on: bool = False
    """The last person present has chosen to play on, which lets those who left come back."""
    ending: Ending | None = None
    rounds_played: int = 0
    """This is set with the ending, to the rounds that were complete when people stopped."""
    notices: tuple[Notice, ...] = ()
    invitations: tuple[Invitation, ...] = ()
    policy: Policy = Policy()
    origin: str = NO_FEATURE
    """The origin names the job that runs when the table closes, moves, stops or resumes."""
    origin_id: str = ""
    """The feature that opened the table may keep anything here. A rematch keeps its game's id."""
    title: Title | None = None
    """The title is not stored. The origin supplies it whenever the table is loaded."""
    par: int | None = None
    """If set, the player's score is compared with this one."""
    closes_at: float | None = None
    """If set, the game waits for its player until this time, and its replay opens then."""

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
        return tuple(player for player in self.players if player.is_present)

    @property
    def has_company(self) -> bool:
        return len(self.people) > 1

    @property
    def is_turn_a_day(self) -> bool:
        """Whether turns take a day, with a reserve. A solo game has no clock at any pace."""
        return self.options.pace is Pace.TURN_A_DAY and self.has_company

    @property
    def has_public_messages(self) -> bool:
        """Only a solo game that belongs to no channel has no public messages."""
        return bool(self.location.nearest_channel_id) or self.has_company

    @property
    def invited_ids(self) -> list[int]:
        """These people have yet to answer an invitation, and a seat is kept for each."""
        return [each.user_id for each in self.invitations if each.is_open and each.user_id]

    @property
    def awaits_rematch(self) -> bool:
        return any(e.is_open and e.kind is InvitationKind.REMATCH for e in self.invitations)

    @property
    def lobby_closes_at(self) -> float:
        """A lobby closes once it has been quiet for a while, which is longer if someone is due."""
        kinds = {each.kind for each in self.invitations if not each.is_cancelled}
        if self.options.pace is Pace.TURN_A_DAY:
            return self.active_at + (DAY + RESERVE if kinds or self.has_company else DAY)
        return self.active_at + (DAY if InvitationKind.TABLE in kinds else LOBBY_LIFE)

    @property
    def due_at(self) -> float | None:
        """The people whom the table is waiting for have until this time."""
        if self.status is Status.LOBBY:
            return self.lobby_closes_at
        if self.stop:
            return self.stop.closes_at
        return self.closes_at or (None if self.turn.is_unreached else self.turn.deadline)

    def expects(self, user_id: int) -> bool:
        return self.seat_of(user_id) is not None or user_id in self.invited_ids

    def admits(self, user_id: int | None) -> bool:
        kept = [*(each.user_id for each in self.people), *self.invited_ids]
        has_room = len(kept) < MAX_PLAYERS or user_id in kept
        return self.status is Status.LOBBY and has_room and not self.bars(user_id)

    def bars(self, user_id: int | None) -> bool:
        return any((e.kind, e.user_id) == (NoticeKind.UNSEATED, user_id) for e in self.notices)

    def is_news_to_its_origin(self, before: "Table") -> bool:
        has_changed = (self.stop, self.location) != (before.stop, before.location)
        return self.origin != NO_FEATURE and (has_changed or not self.status.is_open)

    @property
    def expected_ids(self) -> list[int]:
        return [each.user_id for each in self.players if each.is_expected and each.user_id]

    @property
    def undecided(self) -> list[int]:
        """List the seats whose people have yet to answer the proposal."""
        seats = enumerate(self.players if self.proposal and self.is_running else ())
        return [seat for seat, each in seats if each.is_present and not each.agrees]

    @property
    def proposers(self) -> list[int | None]:
        """List who made each proposal so far. Their count numbers the latest, for its buttons."""
        return [each.user_id for each in self.notices if each.kind is NoticeKind.PROPOSED]

    @property
    def is_given_up(self) -> bool:
        """Whether this is an attempt whose player has left it or ended it."""
        return bool(self.closes_at) and self.ending in (Ending.CONCEDED, Ending.BY_COMPUTERS)

    @property
    def abandoned(self) -> bool:
        return self.ending is Ending.BY_COMPUTERS

    @property
    def is_running(self) -> bool:
        """Whether the game is under way and has not been abandoned to computers."""
        return self.status is Status.PLAYING and self.ending is None

    @property
    def is_rated(self) -> bool:
        """Whether the game is rated or, in a lobby, would be if it started now."""
        if self.terms is None:
            return self.guild_id != NO_GUILD and len(self.people) > 1 and not self.options.casual
        return self.terms is Terms.RATED

    @property
    def has_hints(self) -> bool:
        return self.options.hints and not self.is_rated

    @property
    def last_stayer(self) -> int | None:
        """The seat of the one person who stayed while all others went, and so may take the win."""
        seats = [seat for seat, player in enumerate(self.players) if player.is_present]
        return seats[0] if len(seats) == 1 and self.is_running and self.has_company else None

    @property
    def awaits_the_stayer(self) -> bool:
        """Whether the last stayer has yet to choose between taking the win and playing on."""
        return self.last_stayer is not None and not self.plays_on

    @property
    def reveals_the_forgotten(self) -> bool:
        """Whether the table is closed and its private chat would identify a forgotten person."""
        is_private_and_over = self.guild_id == NO_GUILD and not self.status.is_open
        return is_private_and_over and any(player.user_id is None for player in self.people)

    @property
    def accepts_moves(self) -> bool:
        """Someone who plays alone resumes a stopped game simply by moving."""
        return self.stop is None or len(self.present) == 1

    @property
    def takes_proposals(self) -> bool:
        return self.is_running and self.policy.takes_proposals and len(self.present) > 1


class Scene(Struct, frozen=True):
    """A table as one person, or the public, may see it. Screens are drawn from this alone."""

    table: Table
    seat: int | None
    view: View | None
    may_move: bool = False
    may_join: bool = False
    dragged_out: bool = False
    """The round has passed the move limit, so computers play it out."""
    sources: tuple[MoveSource, ...] = ()
    """This says who made each move of the game."""
    draws: Mapping[int, Cards] = {}
    """This maps the numbers of the seat's latest draws to the cards that they gave."""
