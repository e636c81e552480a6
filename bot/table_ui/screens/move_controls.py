"""The buttons and menus through which a player moves. Only legal moves are offered."""

from collections.abc import Callable, Iterator, Sequence
from types import UnionType

from discord import ButtonStyle

from bot.discord_io.parts import (
    BUTTONS_PER_ROW,
    OPTIONS_PER_SELECT,
    Button,
    Item,
    button,
    rows,
    select,
    small,
    text,
)
from bot.engine.cards import in_order, points
from bot.engine.moves import Draw, End, Flip, Move, Play, Point, Side
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import SPOKEN, card_text, row_sum_text
from bot.table_ui.screens import phrases

MOST_BUTTONS_PER_PILE = 10
MOST_ROWS = 4
MOST_NEAREST = 8

MoveControl = Callable[[Move], str]


def move_items(
    say: Language,
    view: View,
    control_of: MoveControl,
    others: list[Button],
    nearest: Sequence[Move] = (),
    *,
    is_short: bool = False,
) -> Iterator[Item | None]:
    """Yield the controls for the legal moves, with `others` last, beside Draw or End turn.

    The moves that are `nearest` to something typed come first, worded in full. They leave their
    usual places, since a message can hold each control only once. If room `is_short`, a pile
    whose buttons would take more than a row gets a menu.
    """
    first = [move for move in nearest if move in view.legal_moves][:MOST_NEAREST]
    rest = [move for move in view.legal_moves if move not in first]

    def buttons(kind: type[Move] | UnionType) -> list[Button]:
        moves = (move for move in rest if isinstance(move, kind))
        return [button(phrases.move_text(say, move, view), control_of(move)) for move in moves]

    most = BUTTONS_PER_ROW if is_short else MOST_BUTTONS_PER_PILE
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    items = [row for each in buttons(Point) for row in rows(each)]
    for side in Side:
        fitting = [Play(card, side) for card in in_order(p.card for p in plays if p.side is side)]
        if shown := [play for play in fitting if play in rest]:
            heading = say(f"panel-on-{side.name.lower()}", card=card_text(view.top(side)))
            layout = _play_buttons if len(fitting) <= most else _play_menus
            items += filter(None, (text(small(heading)), *layout(say, view, shown, control_of)))
    items += rows(*buttons(Flip))
    yield from rows(
        *(button(_full_label(say, view, m), control_of(m), ButtonStyle.primary) for m in first)
    )
    yield text(small(_stakes(say, view, plays)))
    yield from _with_last_row(items, [*buttons(Draw | End), *others])


def _with_last_row(items: list[Item], buttons: list[Button]) -> list[Item]:
    """Add the buttons, sharing a fourth row if possible. A fifth pushes rivals off a phone."""
    is_tall = sum("components" in item for item in items) >= MOST_ROWS
    last = items[-1]["components"] if items else []
    if is_tall and len(last) == 1 and "options" not in last[0]:
        return [*items[:-1], *rows(*last, *buttons)]
    return [*items, *rows(*buttons)]


def _play_buttons(
    say: Language, view: View, plays: list[Play], control_of: MoveControl
) -> Iterator[Item]:
    styles = {True: ButtonStyle.success, False: ButtonStyle.secondary}
    yield from rows(
        *(
            button(spoken_label(say, view, p), control_of(p), styles[view.earns_bonus(p)])
            for p in plays
        )
    )


def _play_menus(
    say: Language, view: View, plays: list[Play], control_of: MoveControl
) -> Iterator[Item]:
    for start in range(0, len(plays), OPTIONS_PER_SELECT):
        some = plays[start : start + OPTIONS_PER_SELECT]
        span = say("panel-pick-card", first=some[0].card.value, last=some[-1].card.value)
        choices = ((menu_label(say, view, play), control_of(play)) for play in some)
        yield select(f"{some[0].side}{start}", span, choices)


def _full_label(say: Language, view: View, move: Move) -> str:
    if isinstance(move, Play):
        return menu_label(say, view, move)
    return phrases.move_text(say, move, view)


def menu_label(say: Language, view: View, play: Play) -> str:
    return phrases.dotted(phrases.move_text(say, play, view), *_traits(say, view, play))


def button_label(say: Language, view: View, play: Play) -> str:
    label = card_text(play.card)
    if play.card not in view.hand:
        label = say("label-from-row", card=label)
    return say("label-ends-round", card=label) if view.ends_round(play) else label


def spoken_label(say: Language, view: View, play: Play) -> str:
    """Add the pile and the bonus, which a screen reader gets from neither place nor colour."""
    bonus = say("label-bonus") if view.earns_bonus(play) else None
    more = phrases.dotted(phrases.side_name(say, play.side), bonus)
    return f"{button_label(say, view, play)}{SPOKEN} {more}"


def _traits(say: Language, view: View, play: Play) -> Iterator[str]:
    if play.card not in view.hand:
        yield say("label-from-row", card="").strip()
    if view.earns_bonus(play):
        yield say("label-bonus")
    if view.ends_round(play):
        yield say("label-ends-round", card="").strip()


def _stakes(say: Language, view: View, plays: list[Play]) -> str | None:
    """Say what going out would score. It empties the hand or the row, and the other one counts."""
    scores = {
        row_sum_text(view.own.row) if play.card in view.hand else str(points(view.hand))
        for play in plays
        if view.ends_round(play)
    }
    return say("panel-stakes", score=" / ".join(sorted(scores))) if scores else None
