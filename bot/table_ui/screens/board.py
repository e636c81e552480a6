"""The board: a table's one public message. It never shows a hand."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.discord_io.parts import Button, Screen, button, offer, picture, small, text
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import card_text
from bot.table_ui import controls, slots
from bot.table_ui.screens import phrases, sheets, standings, stops
from bot.table_ui.screens.lobby import lobby
from bot.tables.model.table import Scene, Status, Table
from bot.tables.rules import news

PICTURE = "table.png"
MOVES_WITH_SHEET = 3
"""The last round's scores show for this many moves a seat. A post would push the panels away."""


def board(say: Language, scene: Scene, image: bytes | None = None) -> Screen:
    assert scene.seat is None
    table, view = scene.table, scene.view
    if table.status is Status.LOBBY:
        return lobby(say, table)
    if view is None or table.status not in (Status.PLAYING, Status.FINISHED):
        return Screen(text(f"**{say('game-name')}**", phrases.closed_line(say, table)))
    wanted = slots.BOARD_BUTTONS.filled(table)
    if table.status is not Status.FINISHED:
        wanted = [controls.MY_HAND(table.id), *wanted, controls.MORE(table.id)]
    host = say("board-host", name=phrases.host_name(say, table)) if table.is_running else None
    is_fresh = not table.status.is_open or len(view.log) < MOVES_WITH_SHEET * len(view.seats)
    return Screen(
        sheets.latest_sheet(say, scene) if is_fresh else None,
        text(
            *table_lines(say, scene, view),
            small(phrases.dotted(phrases.terms_name(say, table), host)),
        ),
        picture(PICTURE, image, _alt_text(say, view)),
        *offer(say, *wanted),
        *offer(
            say,
            sheets.all_cards(say, table, view),
            *stops.ways_back(table, None),
            start_clock(table, view),
        ),
    )


def paused(say: Language, screen: Screen) -> Screen:
    return Screen(text(say("board-paused")), *screen.parts)


def take_back(say: Language, table: Table) -> Button:
    return button(say("button-take-back"), controls.JOIN(table.id), ButtonStyle.primary)


def start_clock(table: Table, view: View) -> str | None:
    is_idle = table.turn.is_idle and table.players[view.turn].is_present
    is_wanted = is_idle and len(table.present) > 1
    return controls.START_CLOCK(table.id, view.move_number) if is_wanted else None


def table_lines(say: Language, scene: Scene, view: View) -> Iterator[str | None]:
    """Yield enough text to follow the game without the picture."""
    table = scene.table
    yield turn_status(say, scene, view, phrases.seat_name(say, table, view.turn))
    yield phrases.piles_line(say, view)
    yield small(phrases.round_and_deck(say, view))
    for seat in range(len(view.seats)):
        yield small(phrases.seat_line(say, table, view, seat))
    last_turn = next(news.latest_turns(scene, view.round_number), None)
    line = phrases.turn_line(say, scene, last_turn) if last_turn else say("board-new-deal")
    yield small(f"↳ {line}")


def turn_status(say: Language, scene: Scene, view: View, name: str) -> str:
    """Word the board's status line. `name` is the name of the seat on turn."""
    table = scene.table
    if table.status is Status.FINISHED:
        return standings.winners_line(say, table, view)
    if table.stop:
        whose = small(say("status-turn", name=name))
        return f"{stops.stop_sentence(say, table, table.stop)}\n{whose}"
    if table.abandoned:
        return say("status-abandoned")
    if scene.dragged_out:
        return say("status-dragged-out")
    key = "status-timed-out" if table.turn.timed_out else "status-turn"
    key = "status-unreached" if table.turn.is_unreached else key
    key = "status-idle" if start_clock(table, view) else key
    return phrases.dotted(say(key, name=name), phrases.deadline_time(table))


def _alt_text(say: Language, view: View) -> str:
    return say(
        "alt-table",
        left=card_text(view.left[-1]),
        right=card_text(view.right[-1]),
        arrow=say(f"arrow-{view.arrow or 'none'}"),
        deck=view.deck_size,
    )
