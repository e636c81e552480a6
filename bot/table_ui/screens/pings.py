"""Public messages that notify people."""

from collections.abc import Container, Sequence

from discord import ButtonStyle

from bot.discord_io.parts import Button, Notification, button, offer, small
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.controls import JOIN, MY_HAND, NEXT_LEVEL, RESUME, START
from bot.table_ui.screens import phrases
from bot.tables.model.table import Ending, Notice, NoticeKind, Table

ABOUT_A_HOLD = (NoticeKind.HELD, NoticeKind.CALLED_BACK)
NEXT_STEPS = {
    NoticeKind.STARTED: MY_HAND,
    NoticeKind.ALONE: MY_HAND,
    NoticeKind.MOVED: MY_HAND,
    NoticeKind.HELD: RESUME,
    NoticeKind.CALLED_BACK: RESUME,
    NoticeKind.JOINED: START,
    NoticeKind.INVITED: JOIN,
    NoticeKind.REMATCH: JOIN,
    NoticeKind.OUTGROWN: NEXT_LEVEL,
}


def turn_ping(say: Language, table: Table, user_id: int, *, has_more: bool = False) -> Notification:
    line = say("ping-turn", mention=mentions([user_id]))
    return _of_a_turn(say, table, line, [user_id], MY_HAND(table.id), has_more)


def direct_turn_ping(say: Language, table: Table, user_id: int, *, has_more: bool) -> Notification:
    line = say("ping-direct", game=phrases.game_name(say, table, table.seat_of(user_id)))
    play = button(say("button-play"), MY_HAND(table.id), ButtonStyle.success)
    return _of_a_turn(say, table, line, [], play, has_more)


def _of_a_turn(
    say: Language, table: Table, line: str, user_ids: list[int], play: str | Button, has_more: bool
) -> Notification:
    is_last = table.is_correspondence and table.turn.reminders > 1
    sentence = phrases.dotted(
        line,
        say("ping-last-call") if is_last else None,
        phrases.deadline_text(say, table),
        say("ping-more-games") if has_more else None,
    )
    more = slots.OTHER_GAMES.filled() if has_more else ()
    return Notification(sentence, user_ids, *offer(say, play, *more))


def notice_ping(
    say: Language,
    table: Table,
    notice: Notice,
    user_ids: Sequence[int],
    now: float,
    spared: Container[int] = (),
) -> Notification:
    """Build a notice that names these people, and notifies those who are not `spared`."""
    kind = notice.kind
    by_host = kind is NoticeKind.CALLED_OFF and table.host and table.host.user_id == notice.user_id
    key, host = "news-closed" if by_host else f"news-{kind}", phrases.host_name(say, table)
    hold, why, time = table.hold, "", ""
    if hold:
        why = say(f"hold-{hold.reason}")
        time = str(round(now + hold.patience if hold.patience else hold.runs_out_at or 0))
    elif table.ending not in (None, Ending.PLAYED_OUT) and kind is NoticeKind.FINISHED:
        why = say(f"ending-{table.ending}")
    sentence = say(key, mentions=mentions(user_ids), host=host, why=why, time=time).strip()
    more = slots.OTHER_GAMES.filled() if speaks_for_all_games(table, notice) else []
    sentence += f"\n{small(say('news-all-held'))}" if more else ""
    notified = [each for each in user_ids if each not in spared]
    return Notification(sentence, notified, *offer(say, _next_step(say, table, kind), *more))


def speaks_for_all_games(table: Table, notice: Notice) -> bool:
    """An outage holds all of a person's slow games at once, and one ping will do for them."""
    return table.is_correspondence and notice.kind in ABOUT_A_HOLD


def _next_step(say: Language, table: Table, kind: NoticeKind) -> str | Button | None:
    if kind is NoticeKind.TIMED_OUT:
        return button(say("button-take-back"), JOIN(table.id))
    if kind is NoticeKind.FINISHED and not table.location.has_board:
        return button(say("button-result"), MY_HAND(table.id))
    return NEXT_STEPS[kind](table.id) if kind in NEXT_STEPS else None


def mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
