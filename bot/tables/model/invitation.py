"""An invitation to a table, to a rematch or to a challenge.

All have one life. An invitation pings its person once, reminds them once, and is open until it is
answered or withdrawn, or until its lobby or challenge closes.
"""

from enum import StrEnum

from msgspec import Struct

REMINDER_BEFORE = 24 * 3600


class InvitationKind(StrEnum):
    """What someone is invited to."""

    TABLE = "table"
    REMATCH = "rematch"
    DUEL = "duel"
    OPEN_CHALLENGE = "open-challenge"
    """This kind invites a whole channel, so it has no person."""


class InvitationStatus(StrEnum):
    """Where an invitation is in its life."""

    OPEN = "open"
    ACCEPTED = "accepted"
    LAPSED = "lapsed"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    TAKEN_DOWN = "taken-down"
    """A moderator ended the challenge."""
    VOID = "void"
    """A restore of the database ended the challenge."""


class Invitation(Struct, frozen=True, gc=False):
    """Who has invited whom. A person who asked to be forgotten has no id."""

    kind: InvitationKind
    sender_id: int | None
    user_id: int | None
    status: InvitationStatus = InvitationStatus.OPEN
    is_reminded: bool = False

    @property
    def is_open(self) -> bool:
        return self.status is InvitationStatus.OPEN

    @property
    def is_cancelled(self) -> bool:
        """Whether someone or something ended the invitation before its time."""
        usual = InvitationStatus.OPEN, InvitationStatus.ACCEPTED, InvitationStatus.LAPSED
        return self.status not in usual


def reminder_time(opened_at: float, closes_at: float) -> float:
    """Remind people a day before something closes, or halfway if it is open for under two days."""
    return closes_at - min(REMINDER_BEFORE, (closes_at - opened_at) / 2)
