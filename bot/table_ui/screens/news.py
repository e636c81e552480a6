"""The lines with which a panel begins: what has happened to its reader since their last move."""

from collections.abc import Iterator

from bot.engine.moves import Draw
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import cards_text
from bot.table_ui.screens import phrases, stops
from bot.tables.model.table import MoveSource, Notice, NoticeKind, Player, Presence, Scene, Table
from bot.tables.rules.news import ABOUT_A_SEAT, News, PastTurn


def news_lines(say: Language, scene: Scene, news: News) -> Iterator[str | None]:
    """Yield all the news but the rivals' turns, which each kind of panel places for itself."""
    if (seat := scene.seat) is None:
        return
    table, player = scene.table, scene.table.players[seat]
    if news.own:
        yield _own_turn(say, scene, news.own)
    if news.forced is not None:
        yield say("since-forced", cards=cards_text(news.forced))
    if turn := news.stood_in:
        is_missed = turn.source is MoveSource.TIMEOUT and player.is_present
        actions = phrases.actions(say, turn.steps, in_full=False)
        line = say("since-missed" if is_missed else "since-stood-in", actions=actions)
        is_ahead = turn.round_number > news.round_number
        yield say("since-in-round", round=turn.round_number, line=line) if is_ahead else line
    if not player.is_present:
        yield _seat_lost(say, table, player)
    if table.is_running:
        yield _next_miss(say, table, seat)
        yield from _notice_lines(say, scene, news)
        yield stops.proposal_line(say, table, seat)


def _own_turn(say: Language, scene: Scene, turn: PastTurn) -> str:
    last = turn.steps[-1]
    if not isinstance(last.move, Draw):
        return say("since-own", actions=phrases.actions(say, turn.steps, in_full=False))
    cards = cards_text(scene.draws.get(turn.number + len(turn.steps) - 1, ()))
    return say("since-drew-in-vain" if last.ends_turn else "since-drew", cards=cards)


def _seat_lost(say: Language, table: Table, player: Player) -> str:
    """Say why a computer has the reader's seat, and what follows from that."""
    parts = [say(f"seat-{player.presence}")]
    if table.is_running and player.presence is not Presence.UNSEATED:
        if table.awaits_the_stayer:
            stayer = phrases.player_name(say, table, table.last_stayer or 0)
            parts.append(say("seat-stayer-chooses", name=stayer))
        elif table.stop:
            parts.append(say("refusal-back-after-stop"))
        else:
            parts.append(say("seat-come-back-rated" if table.is_rated else "seat-come-back"))
    if table.policy.drops_no_shows and player.presence is not Presence.UNSEATED:
        parts.append(say("seat-sits-out"))
    return " ".join(parts)


def _next_miss(say: Language, table: Table, seat: int) -> str | None:
    player = table.players[seat]
    if not (player.timeouts and player.is_present) or seat == table.last_stayer:
        return None
    return say("since-next-miss-rated" if table.is_rated else "since-next-miss")


def _notice_lines(say: Language, scene: Scene, news: News) -> Iterator[str]:
    """Yield a line for each notice. People to whom the same has happened share one."""
    names: dict[Notice, list[str]] = {}
    for notice, seat in news.notices:
        is_own = seat is not None and seat == scene.seat
        if is_own and notice.kind in ABOUT_A_SEAT and notice.kind is not NoticeKind.CAME_BACK:
            continue  # `_seat_lost` has told this.
        detail = "" if notice.kind in ABOUT_A_SEAT else notice.detail
        if is_own:
            yield _notice_line(say, f"since-own-{notice.kind}", detail, [])
        else:
            name = phrases.player_name(say, scene.table, seat) if seat is not None else None
            names.setdefault(Notice(notice.kind, None, detail), []).append(
                name or say("forgotten-player")
            )
    for notice, people in names.items():
        yield _notice_line(say, f"since-{notice.kind}", notice.detail, people)


def _notice_line(say: Language, key: str, proposal: str, names: list[str]) -> str:
    offer = say(f"offer-{proposal}") if proposal else ""
    return say(key, names=say("list-comma").join(names), count=len(names), offer=offer)
