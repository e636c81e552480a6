"""The top of a panel: each rival's cards, and what has happened since the viewer's last turn."""

from collections.abc import Iterator, Sequence

from bot.discord_io.parts import small
from bot.engine.state import Step
from bot.engine.view import SeatView, View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import row_text
from bot.table_ui.screens import phrases
from bot.tables.model.table import Table

MOST_SEATS_WITH_ROOM = 4
LONGEST_LAP = 90
HAND = "✋"


def table_lines(say: Language, table: Table, view: View) -> Iterator[str | None]:
    """Yield the lines in turn order from the viewer on, which is also the order of events."""
    assert view.seat is not None
    count, latest = len(view.seats), _latest_turns(view)
    rivals = [(view.seat + offset) % count for offset in range(1, count)]
    total = say("panel-own-total", total=view.own.total)
    yield small(phrases.dotted(phrases.round_text(say, view), total))
    own, player = latest.get(view.seat), table.players[view.seat]
    # People know their own last turn, unless a computer played it for them.
    if own and (player.timeouts or not player.is_present):
        yield _turn_line(say, f"**{say('you')}**", own)
    for seat in rivals:
        seen = view.seats[seat]
        yield _turn_line(say, phrases.holder_name(say, table, seat), latest.get(seat))
        # The cards stay out of the message, which can then come from the cache.
        figures = say("panel-rival", total=seen.total, hand=seen.hand_size)
        yield small(f"{figures} {row_text(seen.row)}")
    if close := [seat for seat in rivals if has_last_card(view.seats[seat])]:
        names = (phrases.player_name(say, table, seat) for seat in close)
        yield say("panel-last-card", names=say("list-comma").join(names))


def is_crowded(view: View) -> bool:
    """Tell whether the rivals take so much of a phone's screen that the rest must be compact."""
    return len(view.seats) > MOST_SEATS_WITH_ROOM


def has_last_card(seen: SeatView) -> bool:
    """Tell whether the seat's hand or row is down to one card, whose play would end the round."""
    return seen.hand_size == 1 or seen.row_size == len(seen.face_up) == 1


def _latest_turns(view: View) -> dict[int, Sequence[Step]]:
    """Map seats to their latest turns, from the viewer's last turn in this round onwards."""
    latest: dict[int, Sequence[Step]] = {}
    for steps in reversed(list(phrases.turns(view.log[-LONGEST_LAP:]))):
        seat = steps[0].seat
        latest.setdefault(seat, steps)
        if seat == view.seat and steps[-1].ends_turn:
            break
    return latest


def _turn_line(say: Language, name: str, steps: Sequence[Step] | None) -> str:
    if not steps:
        return name
    return say("panel-turn", name=name, actions=phrases.actions(say, steps, in_full=False))
