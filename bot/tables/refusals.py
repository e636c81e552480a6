"""Refusals are codes. The catalogue words each one as `refusal-<code>`."""

from enum import StrEnum

from bot.tables.model.table import Table


class Refusal(StrEnum):
    """Why a request was turned down."""

    NO_TABLE = "no-table"
    WRONG_CHANNEL = "wrong-channel"
    CHANNEL_TAKEN = "channel-taken"
    CLOSED = "closed"
    NOT_STARTED = "not-started"
    ALREADY_STARTED = "already-started"
    NOT_FINISHED = "not-finished"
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
    OTHERS_PLAYING = "others-playing"
    NOT_YOUR_TURN = "not-your-turn"
    STALE = "stale"
    COMPUTER_PLAYS = "computer-plays"
    HINTS_OFF = "hints-off"
    HINTS_RATED = "hints-rated"
    HINTS_BANNED = "hints-banned"
    NOT_ALONE = "not-alone"
    NOT_IDLE = "not-idle"
    ON_HOLD = "on-hold"
    NO_OFFER = "no-offer"
    CHANGED = "changed"
    TOO_MANY_TABLES = "too-many-tables"
    SERVER_FULL = "server-full"
    TOO_OFTEN = "too-often"
    NO_MEMBER = "no-member"
    NO_GUEST = "no-guest"
    ALREADY_SEATED = "already-seated"
    CANNOT_BE_ENDED = "cannot-be-ended"


class RefusedError(Exception):
    """A request was refused and changed nothing. The user should be told the reason."""

    def __init__(self, refusal: StrEnum, at: Table | None = None, /, **details: int | str) -> None:
        """Pass the table as `at` if the refusal's text names its host."""
        super().__init__(refusal)
        self.refusal = refusal
        self.table = at
        self.details = details
