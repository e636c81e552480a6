"""What is stored of the Discord messages that show a table. Each field is a column."""

from dataclasses import dataclass, field
from enum import StrEnum

UNKNOWN = -1
"""This stands in for the revision of a message whose content is not known."""


class Delivery(StrEnum):
    """How far a public message has got."""

    ABSENT = "absent"
    """The message has not been posted yet, or must be posted again."""
    POSTING = "posting"
    """The post may have arrived without a confirmation. Its nonce will find it again."""
    SHOWN = "shown"


@dataclass(slots=True)
class PublicRow:
    """How far each of a table's public messages has got. Each writer has its own fields."""

    table_id: str
    delivery: Delivery = Delivery.ABSENT
    """This field and the next three are the board's."""
    message_id: int | None = None
    """While a new board is being posted, this is still the id of the board that it replaces."""
    generation: int = 0
    """This counts the boards posted so far, and gives each one a distinct nonce."""
    revision: int = UNKNOWN
    notices_sent: int = 0
    temporary: dict[int, int] = field(default_factory=dict)
    """This maps the id of each post that is deleted once it is untrue to its notice's number."""
    ping_delivery: Delivery = Delivery.ABSENT
    ping_id: int | None = None
    ping_move: int = UNKNOWN
    """This was the game's move number when the last ping for a turn was sent."""
    ping_clock: int = UNKNOWN
    """This is the `clock_revision` of the turn that the ping was for."""
    ping_level: int = 0
    """The level is 1 for a turn's first ping, 2 for its second, and so on."""
    pinged_at: float = 0
    """This is when the last ping for a turn of a day was sent."""
    told_revision: int = UNKNOWN
    """This is the latest revision that a panel or a ping has brought to the person on turn."""
    to_delete: list[int] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    """This lists the pings about a proposal since the last move, so that none is repeated."""
    line_id: int | None = None
    """This is the message that stands for a thread's table in the thread's channel."""
    line_shows: str | None = None
    """This is the status that the line shows. It is empty if a line is owed, and None if not."""
    is_warned: bool = False
    """The host has been told that the bot's own token is refused here."""


@dataclass(slots=True)
class TokenRow:
    """The interaction token that can change one public message."""

    table_id: str
    message_id: int
    token: str = field(repr=False)
    expires_at: float
    is_original: bool


@dataclass(slots=True)
class PanelRow:
    """A seat's live panel, and the interaction token that can change it."""

    table_id: str
    user_id: int
    message_id: int
    token: str = field(repr=False)
    expires_at: float
    is_original: bool
    language: str
    revision: int
    note: str | None = field(repr=False)
    note_position: str | None
    is_elsewhere: bool = False
    """The panel is outside the board's channel, so its token cannot post for the table."""


@dataclass(slots=True)
class NoPanel:
    """A marker that deletes a seat's PanelRow when it is saved."""

    table_id: str
    user_id: int


@dataclass(slots=True)
class NoMessages:
    """A marker that, when saved, deletes the message rows of a table with nothing left to send."""

    table_id: str


MessageRow = PublicRow | TokenRow | PanelRow | NoPanel | NoMessages


@dataclass(slots=True)
class StoredMessages:
    """All stored message rows of one table."""

    public: PublicRow
    tokens: list[TokenRow]
    panels: list[PanelRow]
