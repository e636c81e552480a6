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
class BoardRow:
    """The delivery state of a table's board message."""

    table_id: str
    delivery: Delivery = Delivery.ABSENT
    message_id: int | None = None
    """While a new board is being posted, this is still the id of the board that it replaces."""
    generation: int = 0
    """This counts the boards posted so far, and gives each one a distinct nonce."""
    revision: int = UNKNOWN


@dataclass(slots=True)
class PostsRow:
    """How many of the posts that a table owes its channel are sent."""

    table_id: str
    posts_sent: int = 0


@dataclass(slots=True)
class NoticesRow:
    """How many of a table's notices are sent."""

    table_id: str
    notices_sent: int = 0
    offers: dict[int, int] = field(default_factory=dict)
    """This maps the id of each posted message that offers something to its notice's number."""


@dataclass(slots=True)
class PingRow:
    """The last ping for a turn."""

    table_id: str
    ping_delivery: Delivery = Delivery.ABSENT
    ping_id: int | None = None
    ping_move: int = UNKNOWN
    """The game's move number when the ping was sent."""
    ping_clock: int = UNKNOWN
    """The `clock_revision` of the turn that the ping was for."""
    ping_level: int = 0
    """The level is 1 for a turn's first ping, 2 for its second, and so on."""


@dataclass(slots=True)
class ToldRow:
    """The latest revision that a panel or a ping has brought to the person on turn."""

    table_id: str
    told_revision: int = UNKNOWN


@dataclass(slots=True)
class PendingDeletionsRow:
    """The ids of public messages that are still to be deleted."""

    table_id: str
    leftovers: list[int] = field(default_factory=list)


@dataclass(slots=True)
class PermissionWarningRow:
    """Whether the host has been told that the bot's own token is refused here."""

    table_id: str
    is_advised: bool = False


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


@dataclass(slots=True)
class NoPanel:
    """A marker that deletes a seat's PanelRow when it is saved."""

    table_id: str
    user_id: int


@dataclass(slots=True)
class NoMessages:
    """A marker that, when saved, deletes the message rows of a table with nothing left to send."""

    table_id: str


PublicRow = (
    BoardRow
    | PostsRow
    | NoticesRow
    | PingRow
    | ToldRow
    | PendingDeletionsRow
    | PermissionWarningRow
)
MessageRow = PublicRow | TokenRow | PanelRow | NoPanel | NoMessages


@dataclass(slots=True)
class StoredMessages:
    """All stored message rows of one table."""

    board: BoardRow
    posts: PostsRow
    notices: NoticesRow
    ping: PingRow
    told: ToldRow
    leftovers: PendingDeletionsRow
    advice: PermissionWarningRow
    tokens: list[TokenRow]
    panels: list[PanelRow]
