"""The top of a panel: each rival's cards, and what has happened since the viewer's last turn."""

from collections.abc import Iterator, Sequence

from bot.discord_io.parts import small
from bot.engine.moves import Flip, Play, Point
from bot.engine.state import Step
from bot.engine.view import SeatView, View
from bot.infra.text.catalogue import Language
from bot.infra.text.names import SHORT_NAME, TINY_NAME
from bot.infra.text.symbols import arrow_text, card_text, face_down_text, row_text
from bot.table_ui.screens import phrases
from bot.tables.model.table import Table

MOST_SEATS_IN_WORDS = 4
"""With more seats than this, each rival gets one line, so their turn is shown in symbols."""
LONGEST_LAP = 90
HAND, PLAYED, FLIPPED = "✋", "▸", "↻"


def table_lines(say: Language, table: Table, view: View) -> Iterator[str | None]:
    """Yield the lines in turn order from the viewer on, which is also the order of events."""
    assert view.seat is not None
    count, latest = len(view.seats), _latest_turns(view)
    own = latest.get(view.seat)
    total = say("panel-own-total", total=view.own.total)
    header = phrases.dotted(phrases.round_text(say, view), total)
    if is_crowded(view):
        yield small(f"{header} {_in_signs(own)}" if own else header)
    else:
        yield small(header)
        yield _in_words(say, own)
        if view.results and not own:
            yield small(phrases.ending_line(say, table, view.results[-1], len(view.results)))
    for seat in ((view.seat + offset) % count for offset in range(1, count)):
        steps = latest.get(seat)
        line = _rival_line(say, table, view, seat)
        if is_crowded(view):
            yield f"{line} {_in_signs(steps)}" if steps else line
        else:
            yield line
            yield _in_words(say, steps)


def is_crowded(view: View) -> bool:
    return len(view.seats) > MOST_SEATS_IN_WORDS


def has_last_card(seen: SeatView) -> bool:
    """Tell whether the seat's hand or row is down to one card, whose play would end the round."""
    row = [stack for stack in seen.row if stack.size]
    return seen.hand_size == 1 or (len(row) == 1 and not row[0].has_down)


def _latest_turns(view: View) -> dict[int, Sequence[Step]]:
    """Map seats to their latest turns, from the viewer's last turn in this round onwards."""
    latest: dict[int, Sequence[Step]] = {}
    for steps in reversed(list(phrases.turns(view.log[-LONGEST_LAP:]))):
        seat = steps[0].seat
        latest.setdefault(seat, steps)
        if seat == view.seat and steps[-1].ends_turn:
            break
    return latest


def _rival_line(say: Language, table: Table, view: View, seat: int) -> str:
    seen = view.seats[seat]
    name = phrases.holder_name(say, table, seat, TINY_NAME if is_crowded(view) else SHORT_NAME)
    hand = f"{HAND}{seen.hand_size}"
    if has_last_card(seen):
        warning = say("panel-last" if is_crowded(view) else "panel-last-card")
        hand = warning if seen.hand_size == 1 else f"{hand} {warning}"
    return f"{row_text(seen.row)}  {name} {say('panel-total', total=seen.total)} {hand}"


def _in_words(say: Language, steps: Sequence[Step] | None) -> str | None:
    return small(f"↳ {phrases.actions(say, steps)}") if steps else None


def _in_signs(steps: Sequence[Step]) -> str:
    signs = "".join(f"+{step.drawn} " for step in steps if step.drawn) + PLAYED
    for step in steps:
        match step.move:
            case Point(arrow):
                signs += arrow_text(arrow)
            case Play(card):
                signs += card_text(card)
            case Flip():
                signs += FLIPPED + (
                    card_text(step.shown) if step.shown else face_down_text(step.hidden)
                )
    return signs.removesuffix(PLAYED).strip()
