"""The screens that list finished games and step through one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.deals.model import APART, SEAT
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    GREY,
    Screen,
    box,
    button,
    file,
    offer,
    picture,
    rows,
    select,
    small,
    text,
)
from bot.features.history import controls
from bot.features.history.archive import FinishedGame, OpenPosition
from bot.features.history.store import PastGame
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.infra.text.names import safe_name
from bot.infra.text.symbols import cards_text, open_row_text
from bot.table_ui import slots
from bot.table_ui.screens import phrases, standings
from bot.table_ui.screens.rivals import HAND
from bot.table_ui.screens.sheets import sheet_lines
from bot.tables.model.table import Table
from bot.tables.rules import news


class Listing(NamedTuple):
    """One person's latest games."""

    user_id: int
    name: str
    """This is the raw display name, which must go through `safe_name` before it is shown."""
    games: Sequence[PastGame]
    zone: str
    hidden: int = 0
    """This many games were left out, because the viewer cannot see where they were played."""


def games(say: Language, game: FinishedGame | None, listing: Listing, viewer_id: int) -> Screen:
    """Show one game with its record attached, and a menu of the person's other games."""
    name = safe_name(say, listing.name)
    choices = [
        (
            _past_game_label(say, past, listing.zone),
            controls.GAME_OF(listing.user_id, past.table_id),
        )
        for past in listing.games
    ]
    menu = (
        text(
            say(
                "replay-games-of" if choices or listing.hidden else "replay-no-games-of", name=name
            ),
            small(say("games-hidden", count=listing.hidden) if listing.hidden else None),
        ),
        select("past", say("replay-recent"), choices) if choices else None,
    )
    if game is None:
        return Screen(
            text(say("replay-none-here") if listing.user_id == viewer_id else None), *menu
        )
    table, date = game.table, f"<t:{round(game.finished_at)}:f>"
    review_ = review_for(table, table.seat_of(viewer_id))
    whose = f"**{phrases.player_name(say, table, SEAT)}**", phrases.game_name(say, table, SEAT)
    heading = phrases.dotted(*whose) if table.closes_at else None
    compare = None if game.ranked_in is None else controls.COMPARE_GAME(table.id)
    return Screen(
        box(GOLD, heading, *standings.standing_lines(say, table, game.last_view), small(date)),
        *offer(say, controls.STEP(table.id, 0, ""), review_, compare),
        *(menu if choices or listing.hidden else ()),
        file(say, f"easy-peasy-{table.id}.json", game.as_file()),
    )


def position(say: Language, game: FinishedGame, at: OpenPosition, image: bytes | None) -> Screen:
    table, view, last = at.scene.table, at.view, at.stops[-1]
    targets = {
        "⏮️": max((each for each in at.round_starts if each < at.index), default=0),
        "◀️": max((each for each in at.stops if each < at.index), default=0),
        "▶️": min((each for each in at.stops if each > at.index), default=last),
        "⏭️": min((each for each in at.round_starts if each > at.index), default=last),
    }
    # The slot number keeps the custom ids distinct when two buttons have the same target.
    steps = (
        button(symbol, controls.STEP(table.id, target, str(slot)), enabled=target != at.index)
        for slot, (symbol, target) in enumerate(targets.items())
    )
    turns = news.turns_in(at.scene, view.round_number)
    number = 1 + sum(step.ends_turn for step in view.log[:-1]) if turns else 0
    is_scored = len(view.results) == view.round_number
    return Screen(
        text(
            small(f"<t:{round(game.finished_at)}:f>"),
            phrases.dotted(f"**{phrases.round_text(say, view)}**", say("replay-turn", turn=number)),
            phrases.turn_line(say, at.scene, turns[-1]) if turns else say("board-new-deal"),
            small(phrases.piles_line(say, view)),
        ),
        picture("table.png", image, say("alt-replay")),
        box(BLURPLE, *sheet_lines(say, at.scene, len(view.results), in_full=True))
        if is_scored
        else box(GREY, *_open_seats(say, at)),
        text(standings.winners_line(say, game.table, game.last_view) if at.index == last else None),
        *rows(*steps),
    )


def _open_seats(say: Language, at: OpenPosition) -> Iterator[str | None]:
    for seat, (hand, row) in enumerate(zip(at.hands, at.rows, strict=True)):
        key = "replay-seat-on-turn" if seat == at.view.turn else "replay-seat"
        yield say(
            key, name=phrases.seat_name(say, at.scene.table, seat), total=at.view.seats[seat].total
        )
        yield f"{open_row_text(row)}  {HAND} {cards_text(hand)}"


def _past_game_label(say: Language, past: PastGame, zone: str) -> str:
    return phrases.dotted(
        f"{calendar.local(past.finished_at, zone):%Y-%m-%d %H:%M %Z}",
        say(f"kind-{past.origin}") if past.origin in APART else None,
        say("replay-place", place=past.place, players=past.players) if past.players else None,
        say("replay-no-score") if past.points is None else say("replay-points", points=past.points),
    )


def review_for(table: Table, seat: int | None) -> str | None:
    return controls.REVIEW(table.id) if seat is not None and table.players[seat].has_moved else None


def _replay_for(table: Table) -> str | None:
    return (
        controls.RECORD(table.id) if table.policy.is_listed and not table.status.is_open else None
    )


slots.BOARD_BUTTONS.add(20, _replay_for)
slots.MORE_BUTTONS.add(20, controls.PAST_GAMES)
slots.RESULT_BUTTONS.add(
    10, lambda table, seat: review_for(table, seat) if table.policy.is_listed else None
)
slots.RESULT_BUTTONS.add(20, lambda table, seat: _replay_for(table))
