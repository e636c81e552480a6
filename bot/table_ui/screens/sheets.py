"""A round's score sheet. On a panel or a board it is short, and a copy shows every card."""

from collections.abc import Iterator, Sequence

from bot.discord_io.parts import BLURPLE, Button, Item, Screen, box, button, small
from bot.engine import scoring
from bot.engine.scoring import RoundResult, SeatResult
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import cards_text, open_row_text
from bot.table_ui import controls
from bot.table_ui.screens import phrases
from bot.tables.model.table import Table


def latest_sheet(say: Language, table: Table, view: View) -> Item | None:
    if not view.results:
        return None
    return box(BLURPLE, *sheet_lines(say, table, view.results, in_full=False))


def all_cards(say: Language, table: Table, view: View) -> Button | None:
    """Return the button that shows the latest sheet in full."""
    copy = controls.PRIVATE_COPY(table.id, len(view.results))
    return (
        button(say("button-round-cards", round=len(view.results)), copy) if view.results else None
    )


def private_sheet(say: Language, table: Table, view: View, number: int) -> Screen:
    return Screen(box(BLURPLE, *sheet_lines(say, table, view.results[:number], in_full=True)))


def sheet_lines(
    say: Language, table: Table, results: Sequence[RoundResult], *, in_full: bool
) -> Iterator[str | None]:
    """Yield the lines that explain the last of the results."""
    result = results[-1]
    totals = scoring.totals(results, len(result.seats))
    yield from _verdict(say, table, result)
    for seat, own in enumerate(result.seats):
        name = phrases.player_name(say, table, seat)
        line = say("sheet-seat", name=name, score=own.score, total=totals[seat])
        if in_full:
            yield line
            yield small(say("sheet-hand", cards=cards_text(own.hand), sum=_sum(own.hand_sum, own)))
            yield small(say("sheet-row", cards=open_row_text(own.row), sum=_sum(own.row_sum, own)))
        else:
            counted = cards_text(own.hand) if own.hand_sum == own.base else open_row_text(own.row)
            yield f"{line}  {counted}"
    yield small(say("sheet-footer", round=len(results)))


def _verdict(say: Language, table: Table, result: RoundResult) -> Iterator[str]:
    ender = result.seats[result.ender]
    others = (seat for seat in range(len(result.seats)) if seat != result.ender)
    rival = min(others, key=lambda seat: result.seats[seat].base)
    rival_score = result.seats[rival].base
    name = phrases.player_name(say, table, result.ender)
    yield say("sheet-zeroed" if result.zeroed else "sheet-doubled", name=name, score=ender.score)
    yield say(
        "verdict-zeroed"
        if result.zeroed
        else "verdict-tied"
        if rival_score == ender.base
        else "verdict-beaten",
        score=ender.base,
        rival=phrases.player_name(say, table, rival),
        rivalScore=rival_score,
    )


def _sum(value: int, own: SeatResult) -> str:
    return f"**{value}**" if value == own.base else str(value)
