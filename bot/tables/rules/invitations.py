"""A lobby's invitations. Pure functions."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables.model.invitation import (
    Invitation,
    InvitationKind,
    InvitationStatus,
    reminder_time,
)
from bot.tables.model.table import Notice, NoticeKind, Status, Table
from bot.tables.refusals import Refusal, RefusedError

Chosen = Callable[[Invitation], bool]


def invite(table: Table, sender_id: int, user_id: int) -> Table:
    if table.status is not Status.LOBBY or table.seat_of(sender_id) is None:
        raise RefusedError(Refusal.CHANGED)
    if table.seat_of(user_id) is not None:
        raise RefusedError(Refusal.ALREADY_SEATED)
    if user_id in table.invited_ids:
        raise RefusedError(Refusal.ALREADY_INVITED)
    if not table.admits(user_id):
        raise RefusedError(Refusal.NO_ROOM_TO_INVITE)
    invitation = Invitation(InvitationKind.TABLE, sender_id, user_id)
    notices = *table.notices, Notice(NoticeKind.INVITED, user_id)
    return replace(table, invitations=(*table.invitations, invitation), notices=notices)


def accept(table: Table, user_id: int) -> Table:
    return _changed(table, lambda each: each.user_id == user_id, status=InvitationStatus.ACCEPTED)


def decline(table: Table, user_id: int) -> Table:
    if user_id not in table.invited_ids:
        raise RefusedError(Refusal.INVITATION_OVER)
    status = InvitationStatus.DECLINED
    return _changed(table, lambda each: each.user_id == user_id, NoticeKind.DECLINED, status=status)


def withdraw(table: Table, sender_id: int | None, user_id: int | None = None) -> Table:
    """Withdraw the sender's invitation to this person, or all of their invitations."""

    def is_meant(each: Invitation) -> bool:
        return each.sender_id == sender_id and user_id in (None, each.user_id)

    return _changed(table, is_meant, NoticeKind.WITHDRAWN, status=InvitationStatus.WITHDRAWN)


def lapse(table: Table, user_id: int | None = None) -> Table:
    """End this person's invitation, or everyone's, without a word."""
    status = InvitationStatus.LAPSED
    return _changed(table, lambda each: user_id in (None, each.user_id), status=status)


def remind_at(table: Table) -> float | None:
    is_owed = any(each.is_open and not each.is_reminded for each in table.invitations)
    return reminder_time(table.active_at, table.lobby_closes_at) if is_owed else None


def remind(table: Table) -> Table:
    return _changed(table, lambda each: not each.is_reminded, NoticeKind.REMINDED, is_reminded=True)


def named_by(table: Table, notice: Notice) -> list[Invitation]:
    """Return the invitations that a notice is about: its person's latest, or a rematch's."""
    if notice.user_id is None:
        return [each for each in table.invitations if each.kind is InvitationKind.REMATCH]
    return [each for each in table.invitations if each.user_id == notice.user_id][-1:]


def people_in(table: Table, notice: Notice, status: InvitationStatus) -> list[int]:
    """List the people whose invitations the notice is about, and have this status."""
    return [e.user_id for e in named_by(table, notice) if e.status is status and e.user_id]


def _changed(
    table: Table, is_chosen: Chosen, news: NoticeKind | None = None, **changes: object
) -> Table:
    """Change the chosen invitations that are open. Those of a rematch share one notice."""
    chosen = [each for each in table.invitations if each.is_open and is_chosen(each)]
    named = (None if each.kind is InvitationKind.REMATCH else each.user_id for each in chosen)
    notices = [Notice(news, user_id) for user_id in dict.fromkeys(named)] if news else []
    invitations = (replace(e, **changes) if e in chosen else e for e in table.invitations)
    return replace(table, invitations=tuple(invitations), notices=(*table.notices, *notices))
