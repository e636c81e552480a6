"""Public messages that notify people."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.discord_io.parts import Button, Notification, button, offer
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME
from bot.table_ui.controls import BLOCK, DECLINE, JOIN, MY_HAND, NEXT_LEVEL, START, UNINVITE
from bot.table_ui.screens import phrases, stops
from bot.tables.model.table import Ending, Notice, NoticeKind, Table
from bot.tables.rules import invitations

INVITING = (NoticeKind.INVITED, NoticeKind.REMINDED)
ABOUT_A_STOP = (NoticeKind.STOPPED, NoticeKind.CALLED_BACK, NoticeKind.CLOSING)
NEXT_STEPS = {
    NoticeKind.STARTED: MY_HAND,
    NoticeKind.ALONE: MY_HAND,
    NoticeKind.MOVED: MY_HAND,
    NoticeKind.TIMED_OUT: MY_HAND,
    NoticeKind.JOINED: START,
    NoticeKind.WITHDRAWN: BLOCK,
    NoticeKind.OUTGROWN: NEXT_LEVEL,
}


def turn_ping(
    say: Language, table: Table, user_id: int, *, is_silent: bool = False
) -> Notification:
    sentence = _with_deadline(say, table, say("ping-turn", mention=mentions([user_id])))
    return Notification(sentence, [user_id], *offer(say, MY_HAND(table.id)), is_silent=is_silent)


def direct_turn_ping(say: Language, table: Table, user_id: int, *, is_silent: bool) -> Notification:
    line = say("ping-direct", game=phrases.game_name(say, table, table.seat_of(user_id)))
    play = offer(say, button(say("button-play"), MY_HAND(table.id), ButtonStyle.success))
    return Notification(_with_deadline(say, table, line), [], *play, is_silent=is_silent)


def _with_deadline(say: Language, table: Table, line: str) -> str:
    is_last = table.is_turn_a_day and table.turn.reminders > 1
    last_call = say("ping-last-call") if is_last else None
    return phrases.dotted(line, last_call, phrases.deadline_text(say, table))


def notice_ping(
    say: Language, table: Table, notice: Notice, named: Sequence[int], notified: Sequence[int]
) -> Notification:
    """Build a notice that names some people, and notifies all or some of them."""
    why = ""
    if table.stop and notice.kind in ABOUT_A_STOP:
        why = stops.way_on(say, table, table.stop)
    elif table.ending not in (None, Ending.PLAYED_OUT) and notice.kind is NoticeKind.FINISHED:
        why = say(f"ending-{table.ending}")
    seat = table.seat_of(caller_of(table, notice))
    sentence = say(
        _key(table, notice),
        mentions=mentions(named),
        name="" if seat is None else phrases.player_name(say, table, seat, LONG_NAME),
        invitee=mentions([notice.user_id or 0]),
        sender=mentions([e.sender_id or 0 for e in invitations.named_by(table, notice)[:1]]),
        why=why,
        time=str(round(table.due_at or 0)),
    )
    return Notification(sentence.strip(), notified, *offer(say, *_next_steps(say, table, notice)))


def caller_of(table: Table, notice: Notice) -> int | None:
    """Return who is calling the notice's readers to come and play, if a person is."""
    if notice.kind in INVITING:
        return next((each.sender_id for each in invitations.named_by(table, notice)), None)
    return notice.user_id if notice.kind in (NoticeKind.CALLED_BACK, NoticeKind.PROPOSED) else None


def _key(table: Table, notice: Notice) -> str:
    match notice.kind:
        case NoticeKind.CALLED_OFF if table.host and table.host.user_id == notice.user_id:
            return "news-closed"
        case NoticeKind.INVITED if notice.user_id is None:
            return "news-rematch"
        case NoticeKind.DECLINED if notice.user_id is None:
            return "news-rematch-declined"
        case NoticeKind.CALLED_BACK if notice.user_id is None:
            return "news-hurried"
        case NoticeKind.PROPOSED:
            return f"news-{notice.detail}"
    return f"news-{notice.kind}"


def _next_steps(say: Language, table: Table, notice: Notice) -> Sequence[str | Button]:
    kind = notice.kind
    if kind in INVITING:
        return JOIN(table.id), DECLINE(table.id), UNINVITE(table.id, notice.user_id or 0)
    if kind is NoticeKind.PROPOSED:
        return *stops.answers(say, table, None), MY_HAND(table.id)
    if kind in ABOUT_A_STOP:
        return stops.ways_back(table, None) or [MY_HAND(table.id)]
    if kind is NoticeKind.TIMED_OUT and not table.awaits_the_stayer:
        return [button(say("button-take-back"), JOIN(table.id))]
    if kind is NoticeKind.FINISHED and not table.location.has_board:
        return [button(say("button-result"), MY_HAND(table.id))]
    return [NEXT_STEPS[kind](table.id)] if kind in NEXT_STEPS else []


def mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
