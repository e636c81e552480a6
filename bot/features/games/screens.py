"""The list of games."""

from collections.abc import Iterator
from itertools import groupby

from discord import ButtonStyle

from bot.discord_io.parts import (
    BLURPLE,
    GREEN,
    GREY,
    Item,
    Screen,
    box,
    button,
    card,
    link,
    offer,
    small,
    text,
    usual,
)
from bot.engine.cards import MAX_PLAYERS
from bot.engine.view import View
from bot.features.games import controls
from bot.features.games.model import OwnGame, Page
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME
from bot.table_ui import slots
from bot.table_ui.controls import DECLINE
from bot.table_ui.options import PACE
from bot.table_ui.screens import phrases
from bot.table_ui.screens.menus import url_of
from bot.table_ui.slots import Unplayed
from bot.tables.model.table import Scene, Table


def games(say: Language, page: Page) -> Screen:
    items = [] if page.own or page.number else [text(say("games-none"))]
    names = iter(phrases.told_apart([_name(say, each) for each in page.own]))
    for waits, own in groupby(page.own, lambda e: (e.entry if isinstance(e, OwnGame) else e).waits):
        items.append(text(say("games-waiting" if waits else "games-own", count=page.waiting)))
        for each in own:
            name = next(names)
            items += (
                _unplayed(say, each, name) if isinstance(each, Unplayed) else _own(say, each, name)
            )
    for is_lobby, others in groupby(page.others, lambda e: isinstance(e, Scene) and not e.view):
        items.append(text(say("games-lobbies" if is_lobby else "games-running")))
        items += (text(f"<#{e}>") if isinstance(e, int) else _other(say, e) for e in others)
    return Screen(*items, *_pager(say, page))


def _name(say: Language, game: OwnGame | Unplayed) -> str:
    if isinstance(game, Unplayed):
        return phrases.title_text(say, game.title)
    if (table := game.scene.table).seat_of(game.user_id) is not None:
        return phrases.game_name(say, table, game.scene.seat)
    key = "games-rematch" if table.awaits_rematch else "games-invited"
    return say(key, host=_sender(say, table, game.user_id))


def _unplayed(say: Language, game: Unplayed, name: str) -> list[Item | None]:
    style = ButtonStyle.success if game.waits else ButtonStyle.secondary
    go = button(say(f"games-{game.state}-go"), game.control, style)
    details = small(phrases.dotted(say(f"games-{game.state}"), _time_left(game.closes_at)))
    if game.aside:
        return [text(f"**{name}**", details), *offer(say, go, game.aside)]
    return [card(GREEN if game.waits else GREY, go, f"**{name}**", details)]


def _own(say: Language, game: OwnGame, name: str) -> list[Item | None]:
    scene, waits, due_at = game.scene, game.entry.waits, game.entry.due_at
    table, seat, view = scene.table, scene.seat, scene.view
    if seat is None:
        details = phrases.dotted(PACE.label(say, table.options.pace), _time_left(due_at))
        answers = offer(say, controls.SIT_DOWN(table.id), DECLINE(table.id))
        return [text(f"**{name}**", small(details)), *answers]
    label = say("button-play" if waits and view else "button-open-game")
    style = ButtonStyle.success if waits else ButtonStyle.secondary
    progress = phrases.round_text(say, view) if view else _seats(say, table)
    lines = (
        f"**{name}**",
        small(_scores(say, table, view) if view else None),
        small(phrases.dotted(progress, _status(say, scene, seat), _time_left(due_at))),
    )
    go = button(label, controls.OPEN(table.id), style)
    if aside := slots.ASIDE.filled(table):
        return [text(*lines), *offer(say, go, aside[0])]
    return [card(GREEN if waits else GREY, go, *lines)]


def _sender(say: Language, table: Table, user_id: int) -> str:
    senders = (each.sender_id for each in reversed(table.invitations) if each.user_id == user_id)
    return phrases.player_name(say, table, table.seat_of(next(senders, None)) or 0, LONG_NAME)


def _status(say: Language, scene: Scene, seat: int) -> str | None:
    if seat in scene.table.undecided:
        return say("games-offer", offer=say(f"offer-{scene.table.proposal}"))
    if scene.view is None or scene.may_move:
        return None
    if scene.table.stop:
        return say("games-stopped")
    if not scene.table.players[seat].is_present:
        return say("games-away")
    return say("status-turn", name=phrases.player_name(say, scene.table, scene.view.turn))


def _other(say: Language, scene: Scene) -> Item:
    table, view, place = scene.table, scene.view, f"<#{scene.table.channel_id}>"
    if view:
        watch = link(say("button-watch"), url_of(table.guild_id, table.channel_id))
        details = phrases.dotted(phrases.round_text(say, view), place)
        return card(GREY, watch, _scores(say, table, view), small(details))
    seats = range(len(table.players))
    names = say("list-comma").join(phrases.player_name(say, table, seat) for seat in seats)
    details = phrases.dotted(_seats(say, table), PACE.label(say, table.options.pace), place)
    lines = f"**{names}**", small(details)
    join = usual(say, controls.SIT_DOWN(table.id))
    return card(BLURPLE, join, *lines) if scene.may_join else box(BLURPLE, *lines)


def _scores(say: Language, table: Table, view: View) -> str:
    """List the totals, with the reader's first. In an attempt, the computers are not the rivals."""
    parts = []
    seats = sorted(range(len(view.seats)), key=lambda seat: seat != view.seat)
    for seat in seats[:1] if table.closes_at else seats:
        name = say("you") if seat == view.seat else phrases.player_name(say, table, seat)
        parts.append(say("games-score", name=name, total=view.seats[seat].total))
    return phrases.dotted(*parts)


def _seats(say: Language, table: Table) -> str:
    return say("games-seats", count=len(table.players), most=MAX_PLAYERS)


def _time_left(due_at: float | None) -> str | None:
    return f"⏱️ <t:{round(due_at)}:R>" if due_at else None


def _pager(say: Language, page: Page) -> Iterator[Item]:
    """Yield the last row. Its Refresh is on every page, as the list is never edited unasked."""
    number, has_pages = page.number, page.pages > 1
    label = f"🔄 {number + 1}/{page.pages}" if has_pages else say("button-refresh")
    yield from offer(
        say,
        button(say("button-back"), controls.GAMES(number - 1)) if number else None,
        button(label, controls.GAMES(number)),
        button(say("button-next"), controls.GAMES(number + 1)) if number + 1 < page.pages else None,
    )


def _next_game(table: Table) -> str | None:
    """Lead nobody away from a game whose clock runs in seconds."""
    is_live = table.has_company and table.options.pace.is_in_seconds
    return None if is_live and table.is_running else controls.NEXT_GAME(table.id)


slots.OTHER_GAMES.add(10, lambda: controls.GAMES(0))
slots.ONWARD.add(10, _next_game)
