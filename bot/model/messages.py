"""What we remember of the Discord messages that show a table."""

from dataclasses import dataclass, field

UNKNOWN = -1
"""The revision of a message that may show anything."""


@dataclass(slots=True)
class Board:
    """A table's public messages."""

    table_id: str
    message_id: int | None = None
    generation: int = 0
    """How many boards have been posted. It makes each one's nonce."""
    revision: int = UNKNOWN
    posts_sent: int = 0
    ping_id: int | None = None
    ping_move: int = UNKNOWN
    """The move number at which the last ping was sent."""
    ping_level: int = 0


@dataclass(slots=True)
class Panel:
    """A seat's live private message, and the token through which it is edited."""

    table_id: str
    user_id: int
    message_id: int
    token: str = field(repr=False)
    expires_at: float
    language: str
    revision: int = UNKNOWN
