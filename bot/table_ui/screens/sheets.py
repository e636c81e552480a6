"""A round's score sheet. On a panel or a board it is short, and a copy shows every card."""

from collections.abc import Iterator

from bot.discord_io.parts import BLURPLE, Button, Item, Screen, box, button, small
from bot.engine import scoring
from bot.engine.scoring import RoundResult, SeatResult
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import cards_text, open_row_text
from bot.table_ui import controls
from bot.table_ui.screens import phrases
from bot.tables.model.table import Scene, Table
from bot.tables.rules import news

VERDICT_LINES = 2
"""A sheet begins with this many lines on who went out, and how that ended."""


def latest_sheet(say: Language, scene: Scene) -> Item | None:
    number = len(scene.view.results) if scene.view else 0
    return box(BLURPLE, *sheet_lines(say, scene, number, in_full=False)) if number else None


def all_cards(say: Language, table: Table, view: View) -> Button | None:
    """Return the button that shows the latest sheet in full."""
    copy = controls.PRIVATE_COPY(table.id, len(view.results))
    return (
        button(say("button-round-cards", round=len(view.results)), copy) if view.results else None
    )


def private_sheet(say: Language, scene: Scene, number: int) -> Screen:
    return Screen(box(BLURPLE, *sheet_lines(say, scene, number, in_full=True)))


def sheet_lines(say: Language, scene: Scene, number: int, *, in_full: bool) -> Iterator[str | None]:
    """Yield the lines that explain a round's scores, and mark the seats that a computer played."""
    assert scene.view is not None
    results, stand_ins = scene.view.results[:number], news.stand_ins(scene, number)
    names = phrases.player_names(say, scene.table)
    names = {seat: name + " 🤖" * (seat in stand_ins) for seat, name in names.items()}
    result = results[-1]
    totals = scoring.totals(results, len(result.seats))
    yield from _verdict(say, names, result)
    for seat, own in enumerate(result.seats):
        line = say("sheet-seat", name=names[seat], score=own.score, total=totals[seat])
        if in_full:
            yield line
            yield small(say("sheet-hand", cards=cards_text(own.hand), sum=_sum(own.hand_sum, own)))
            yield small(say("sheet-row", cards=open_row_text(own.row), sum=_sum(own.row_sum, own)))
        else:
            counted = cards_text(own.hand) if own.hand_sum == own.base else open_row_text(own.row)
            yield f"{line}  {counted}"
    yield small(say("sheet-footer", round=len(results)))


def _verdict(say: Language, names: dict[int, str], result: RoundResult) -> Iterator[str]:
    ender = result.seats[result.ender]
    others = (seat for seat in range(len(result.seats)) if seat != result.ender)
    rival = min(others, key=lambda seat: result.seats[seat].base)
    rival_score = result.seats[rival].base
    name = names[result.ender]
    yield say("sheet-zeroed" if result.zeroed else "sheet-doubled", name=name, score=ender.score)
    yield say(
        "verdict-zeroed"
        if result.zeroed
        else "verdict-tied"
        if rival_score == ender.base
        else "verdict-beaten",
        score=ender.base,
        rival=names[rival],
        rivalScore=rival_score,
    )


def _sum(value: int, own: SeatResult) -> str:
    return f"**{value}**" if value == own.base else str(value)
