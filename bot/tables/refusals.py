"""Refusals are codes. The catalogue words each one as `refusal-<code>`."""

from enum import StrEnum

from bot.tables.model.table import Table


class Refusal(StrEnum):
    """Why a request was turned down."""

    NO_TABLE = "no-table"
    OUT_OF_SIGHT = "out-of-sight"
    WRONG_CHANNEL = "wrong-channel"
    CHANNEL_TAKEN = "channel-taken"
    CLOSED = "closed"
    NOT_STARTED = "not-started"
    ALREADY_STARTED = "already-started"
    NOT_FINISHED = "not-finished"
    NO_MOVES = "no-moves"
    TABLE_FULL = "table-full"
    TOO_FEW_PLAYERS = "too-few-players"
    NO_COMPUTER = "no-computer"
    NOT_SEATED = "not-seated"
    TARGET_NOT_SEATED = "target-not-seated"
    ALREADY_LEFT = "already-left"
    UNSEATED = "unseated"
    BARRED = "barred"
    HOST_ONLY = "host-only"
    HOST_STARTS = "host-starts"
    HOST_ENDS = "host-ends"
    MODERATOR_ONLY = "moderator-only"
    NOT_YOUR_TURN = "not-your-turn"
    STALE = "stale"
    COMPUTER_PLAYS = "computer-plays"
    HINTS_OFF = "hints-off"
    HINTS_RATED = "hints-rated"
    HINTS_BANNED = "hints-banned"
    NOT_ALONE = "not-alone"
    NOT_IDLE = "not-idle"
    STOPPED = "stopped"
    OUT_OF_REACH = "out-of-reach"
    STAYER_CHOOSES = "stayer-chooses"
    BACK_AFTER_STOP = "back-after-stop"
    OWN_GAME = "own-game"
    NO_PROPOSAL = "no-proposal"
    PROPOSAL_OVER = "proposal-over"
    CHANGED = "changed"
    TOO_MANY_TABLES = "too-many-tables"
    SERVER_FULL = "server-full"
    TOO_OFTEN = "too-often"
    NO_MEMBER = "no-member"
    NO_INVITEE = "no-invitee"
    ALREADY_SEATED = "already-seated"
    ALREADY_INVITED = "already-invited"
    NOT_INVITABLE = "not-invitable"
    NO_ROOM_TO_INVITE = "no-room-to-invite"
    INVITATION_OVER = "invitation-over"
    NOT_YOUR_INVITATION = "not-your-invitation"
    NOT_THE_SENDER = "not-the-sender"
    NOWHERE_TO_CALL = "nowhere-to-call"
    CALLED_LATELY = "called-lately"
    CALLED_ALREADY = "called-already"


class RefusedError(Exception):
    """A request was refused and changed nothing. The user should be told the reason."""

    def __init__(self, refusal: StrEnum, at: Table | None = None, /, **details: int | str) -> None:
        """Pass the table as `at` if the refusal's text names its host."""
        super().__init__(refusal)
        self.refusal = refusal
        self.table = at
        self.details = details
