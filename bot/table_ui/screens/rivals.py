"""The top of a panel: each rival's cards, and their latest turn."""

from collections.abc import Iterator

from bot.discord_io.parts import small
from bot.engine.view import SeatView, View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import row_text
from bot.table_ui.screens import phrases
from bot.tables.model.table import Scene
from bot.tables.rules import news

MOST_SEATS_WITH_ROOM = 4
HAND = "✋"


def table_lines(
    say: Language, scene: Scene, latest: news.News, *, is_short: bool
) -> Iterator[str | None]:
    """Yield the lines in turn order from the viewer on, which is also the order of events."""
    table, view = scene.table, scene.view
    assert view is not None
    assert view.seat is not None
    rivals = [(view.seat + offset) % len(view.seats) for offset in range(1, len(view.seats))]
    total = say("panel-own-total", total=view.own.total)
    yield small(phrases.dotted(phrases.round_text(say, view), total))
    for seat in rivals:
        seen, turn = view.seats[seat], latest.turns.get(seat)
        yield turn_line(say, scene, turn) if turn else phrases.holder_name(say, table, seat)
        # The cards stay out of the message, which can then come from the cache.
        figures = say("panel-rival", total=seen.total, hand=seen.hand_size)
        yield None if is_short else small(f"{figures} {row_text(seen.row)}")
    if close := [seat for seat in rivals if has_last_card(view.seats[seat])]:
        names = (phrases.player_name(say, table, seat) for seat in close)
        yield say("panel-last-card", names=say("list-comma").join(names))


def is_crowded(view: View) -> bool:
    """Tell whether the rivals take so much of a phone's screen that the rest must be compact."""
    return len(view.seats) > MOST_SEATS_WITH_ROOM


def has_last_card(seen: SeatView) -> bool:
    """Tell whether the seat's hand or row is down to one card, whose play would end the round."""
    return seen.hand_size == 1 or seen.row_size == len(seen.face_up) == 1


def turn_line(say: Language, scene: Scene, turn: news.PastTurn) -> str:
    """Word a rival's turn in brief, with a mark if a computer played it for them."""
    mark = " 🤖" * news.is_stood_in(scene, turn.seat, turn.source)
    name = f"**{phrases.player_name(say, scene.table, turn.seat)}**{mark}"
    return say("panel-turn", name=name, actions=phrases.actions(say, turn.steps, in_full=False))
