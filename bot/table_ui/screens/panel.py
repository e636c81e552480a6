"""The panel: a player's private message, with all that they need to play."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.discord_io.parts import (
    BLURPLE,
    BUTTONS_PER_ROW,
    GOLD,
    GREEN,
    GREY,
    Button,
    Item,
    Screen,
    box,
    button,
    offer,
    rows,
    small,
    text,
    usual,
)
from bot.engine.cards import points
from bot.engine.moves import Move
from bot.engine.state import Phase
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import arrow_text, card_text, cards_text, row_sum_text, row_text
from bot.table_ui import controls, slots
from bot.table_ui.screens import menus, move_controls, phrases, rivals, sheets, standings, stops
from bot.table_ui.screens.board import start_clock, table_lines, take_back, turn_status
from bot.table_ui.screens.move_controls import MoveControl
from bot.table_ui.screens.news import news_lines
from bot.tables.model.table import Ending, Presence, Scene, Status, Table
from bot.tables.rules import news, questions

LAPS_WITH_LEGEND = 3


def panel(
    say: Language, scene: Scene, note: str | None = None, nearest: Sequence[Move] = ()
) -> Screen:
    """Build a panel. It always has Refresh: phones miss edits, and a removed button is refused."""
    table, view = scene.table, scene.view
    refresh = controls.REFRESH(table.id)
    if table.status is Status.FINISHED and view and not table.is_given_up:
        return _games_end(say, scene, view, note)
    if not table.status.is_open or table.is_given_up:
        return Screen(
            text(_heading(say, scene), note),
            box(GREY, phrases.closed_line(say, table)),
            *offer(say, *slots.RESULT_BUTTONS.filled(table, scene.seat) if table.closes_at else ()),
            *offer(say, refresh, *_onward(scene)),
        )
    if scene.seat is None:
        return _onlooker(say, scene, note, refresh)
    if view is None:
        return _in_lobby(say, scene, scene.seat, note, refresh)
    player = table.players[scene.seat]
    if player.is_present and player.rounds_read < len(view.results) and not nearest:
        return _rounds_end(say, scene, scene.seat, view, note)
    return _in_play(say, scene, scene.seat, view, note, nearest)


def _in_play(
    say: Language, scene: Scene, seat: int, view: View, note: str | None, nearest: Sequence[Move]
) -> Screen:
    """Show the position. Where rivals and moves fill a phone's screen, the rest is compact."""
    table, latest = scene.table, news.since_last_move(scene, view.round_number)
    is_tight = scene.may_move and rivals.is_crowded(view)
    if is_tight and latest.own and not latest.own.steps[-1].ends_turn:
        latest = latest._replace(own=None)  # The cards of a draw are in the hand below.
    told = [small(e) if is_tight else e for e in news_lines(say, scene, latest) if e]
    remark = text(
        None if is_tight else _reserve(say, table, seat),
        _legend(say, scene, view),
        stops.stop_sentence(say, table, table.stop) if table.stop and scene.may_move else None,
        note,
    )
    control_of = partial(controls.MOVE, table.id, view.move_number)
    # With much news as well, the rivals' cards are left to More, and long rows become menus.
    is_short = is_tight and (len(told) > 1 or bool(table.proposal))
    buttons = list(_buttons(say, scene, view))
    moves = move_controls.move_items(say, view, control_of, buttons, nearest, is_short=is_short)
    items = [
        text(_heading(say, scene), *told),
        *position_items(say, scene, latest, is_short=is_short),
        remark,
        *(moves if scene.may_move else offer(say, *buttons)),
    ]
    items = _with_next_game(say, scene, items, is_tight=is_tight, is_short=is_short)
    whole = Screen(*items, *_choices(say, table, view, seat))
    # A huge hand leaves no room for these choices, which remain under More or on the board.
    screen = whole if whole.room >= 0 else Screen(*items)
    # A panel is this full only when no play is in a menu, so the nearest are buttons anyway.
    return panel(say, scene, note) if nearest and screen.room < 0 else screen


def _with_next_game(
    say: Language, scene: Scene, items: list[Item | None], *, is_tight: bool, is_short: bool
) -> list[Item | None]:
    """Let the player on turn leave the position for later. More offers that too."""
    if not (scene.may_move and (onward := _onward(scene)) and (last := items[-1])):
        return items
    rows_of_buttons = sum(1 for each in items if each and each["type"] == last["type"])
    needs_a_row = len(last["components"]) == BUTTONS_PER_ROW
    if is_tight and needs_a_row and (is_short or rows_of_buttons >= move_controls.MOST_ROWS):
        return items
    longer = [*items[:-1], *rows(*last["components"], button(say("button-next-game"), onward[0]))]
    return longer if Screen(*longer).room >= 0 else items


def _heading(say: Language, scene: Scene) -> str | None:
    """Name the game, since a person can have several panels in one channel."""
    table, name = scene.table, phrases.game_name(say, scene.table, scene.seat)
    if not (table.closes_at and table.is_running):
        return small(name)
    # Par tells how good the cards are, so a sealed game hides it until the attempt is over.
    key = "attempt-deadline" if table.policy.is_sealed else "attempt-goal"
    return small(say(key, name=name, par=table.par or 0, time=str(round(table.closes_at))))


def _opening(say: Language, scene: Scene, round_number: int, note: str | None) -> Item | None:
    """Begin a panel that shows scores, and so has no rivals' rows to put their turns beside."""
    latest = news.since_last_move(scene, round_number)
    turns = (rivals.turn_line(say, scene, each) for each in latest.turns.values())
    return text(_heading(say, scene), *news_lines(say, scene, latest), *turns, note)


def _games_end(say: Language, scene: Scene, view: View, note: str | None) -> Screen:
    """Show the last turns, the last round and the standings."""
    table, is_played_out = scene.table, scene.table.ending is Ending.PLAYED_OUT
    is_crowded = rivals.is_crowded(view)
    # With many seats, the last round's scores give way to the standings, and keep their button.
    sheet = (
        list(sheets.sheet_lines(say, scene, len(view.results), in_full=False))
        if is_played_out
        else []
    )
    return Screen(
        _opening(say, scene, view.round_number, note),
        box(BLURPLE, *sheet[: sheets.VERDICT_LINES if is_crowded else None]) if sheet else None,
        box(GOLD, *standings.standing_lines(say, table, view, brief=is_crowded)),
        *offer(say, *standings.after_game(table, scene.seat)),
        *offer(
            say, sheets.all_cards(say, table, view), controls.REFRESH(table.id), *_onward(scene)
        ),
    )


def _rounds_end(say: Language, scene: Scene, seat: int, view: View, note: str | None) -> Screen:
    """Show the scores. The others' moves change nothing here until the reader's turn comes."""
    table = scene.table
    status = _status(say, scene, view) if table.turn.timed_out else None
    status = stops.stop_sentence(say, table, table.stop) if table.stop else status
    if scene.may_move and not status and table.has_company:
        status = phrases.dotted(say("panel-your-turn"), phrases.deadline_time(table))
    onward = (button(say("button-next-game"), each) for each in _onward(scene))
    return Screen(
        _opening(say, scene, len(view.results), None),
        sheets.latest_sheet(say, scene),
        text(status, note),
        *offer(
            say,
            controls.NEXT_ROUND(table.id, len(view.results)),
            sheets.all_cards(say, table, view),
        ),
        *offer(say, controls.REFRESH(table.id), controls.MORE(table.id), *onward),
        *_choices(say, table, view, seat),
    )


def _onward(scene: Scene) -> list[str]:
    return [] if scene.seat is None else slots.ONWARD.filled(scene.table)[:1]


def _choices(say: Language, table: Table, view: View, seat: int) -> list[Item]:
    """Offer what the person can do about rivals who have gone, are slow, or wish to stop."""
    if seat == table.last_stayer and not table.plays_on:
        question = questions.to_take_win(table, len(view.results))
        win = menus.win_or_play_on(say, table.id, question)
        return [*offer(say, *stops.ways_back(table, seat)), *win.items]
    is_waiting = seat != view.turn and table.players[seat].is_present
    clock = start_clock(table, view) if is_waiting else None
    return offer(say, *stops.ways_back(table, seat), *stops.answers(say, table, seat), clock)


def game_items(
    say: Language, scene: Scene, control_of: MoveControl, buttons: list[Button], remark: Item | None
) -> Iterator[Item | None]:
    """Yield a position to practise on, with `remark` above its moves."""
    assert scene.view is not None
    yield from position_items(say, scene, news.since_last_move(scene, scene.view.round_number))
    yield remark
    yield from move_controls.move_items(say, scene.view, control_of, buttons)


def position_items(
    say: Language, scene: Scene, latest: news.News, *, is_short: bool = False
) -> Iterator[Item | None]:
    """Yield the rivals, the piles and the player's own cards."""
    view = scene.view
    assert view is not None
    piles = f"## {card_text(view.left[-1])} {arrow_text(view.arrow)} {card_text(view.right[-1])}"
    yield text(*rivals.table_lines(say, scene, latest, is_short=is_short), piles)
    colour = GREY if not scene.may_move else GOLD if view.phase is Phase.BONUS else GREEN
    large = "###" if rivals.is_crowded(view) else "##"
    yield box(
        colour,
        _status(say, scene, view),
        f"{large} {rivals.HAND} {cards_text(view.hand)}",
        f"{large} {row_text(view.own.row)}",
        None
        if is_short
        else small(say("panel-sums", hand=points(view.hand), row=row_sum_text(view.own.row))),
    )


def _buttons(say: Language, scene: Scene, view: View) -> Iterator[Button]:
    table = scene.table
    refresh, more = controls.REFRESH(table.id), controls.MORE(table.id)
    assert scene.seat is not None
    has_gone = table.players[scene.seat].presence in (Presence.AWAY, Presence.LEFT)
    if has_gone and not (table.abandoned or table.awaits_the_stayer or table.stop):
        yield take_back(say, table)
    if not scene.may_move:
        yield from (usual(say, each) for each in (refresh, more, *_onward(scene)))
        return
    if table.has_hints:
        yield button(say("button-hint"), controls.HINT(table.id, view.move_number))
    # On turn, Refresh and More share a row with a move, which leaves no room for words.
    yield from (button("🔄", refresh), button("⋯", more))


def _legend(say: Language, scene: Scene, view: View) -> str | None:
    """Return the legend early in a game, if there is room. More always shows it."""
    is_early = view.move_number < LAPS_WITH_LEGEND * len(view.seats)
    if not is_early or (scene.may_move and rivals.is_crowded(view)):
        return None
    return small(say("legend-brief"))


def _reserve(say: Language, table: Table, seat: int) -> str | None:
    if not (table.is_turn_a_day and table.players[seat].is_present):
        return None
    days, hours = divmod(int(table.players[seat].reserve // 3600), 24)
    return small(say("panel-reserve", days=days, hours=hours))


def _status(say: Language, scene: Scene, view: View) -> str:
    if not scene.may_move or scene.table.turn.timed_out:
        return turn_status(say, scene, view, phrases.holder_name(say, scene.table, view.turn))
    return phrases.dotted(say(f"panel-phase-{view.phase}"), phrases.deadline_time(scene.table))


def _in_lobby(say: Language, scene: Scene, seat: int, note: str | None, refresh: str) -> Screen:
    table = scene.table
    is_host = table.players[seat].is_host
    start = controls.START(table.id) if is_host else None
    key = "panel-lobby-host" if is_host else "panel-lobby"
    key = "panel-rematch" if table.awaits_rematch else key
    has_invited = any(
        e.is_open and e.sender_id == table.players[seat].user_id for e in table.invitations
    )
    return Screen(
        text(_heading(say, scene), note),
        box(GREY, say(key, count=len(table.players))),
        *offer(say, start, refresh, controls.LEAVE(table.id)),
        *offer(say, controls.UNINVITE(table.id, 0) if has_invited else None),
    )


def _onlooker(say: Language, scene: Scene, note: str | None, refresh: str) -> Screen:
    seen = box(GREY, *table_lines(say, scene, scene.view)) if scene.view else None
    join = controls.JOIN(scene.table.id) if scene.may_join else None
    return Screen(
        text(_heading(say, scene), note or say("refusal-not-seated")),
        seen,
        *offer(say, join, refresh),
    )
