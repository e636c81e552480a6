"""Lines that several screens share."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.ai.levels import Level
from bot.engine.moves import Draw, Flip, Move, Play, Point, Side
from bot.engine.state import Step
from bot.engine.view import StackView, View
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, SHORT_NAME, Label, safe_names
from bot.infra.text.symbols import (
    BADGES,
    SYMBOL,
    arrow_text,
    card_text,
    cards_text,
    face_down_text,
    row_text,
)
from bot.table_ui import slots
from bot.tables.model.table import Ending, Table


def player_name(say: Language, table: Table, seat: int, length: int = SHORT_NAME) -> str:
    return player_names(say, table, length)[seat]


def player_names(say: Language, table: Table, length: int = SHORT_NAME) -> dict[int, str]:
    who = tuple([(player.user_id, player.name, player.level) for player in table.players])
    return _names(say, who, length)


@lru_cache(maxsize=4096)
def _names(
    say: Language, who: tuple[tuple[int | None, str, Level | None], ...], length: int
) -> dict[int, str]:
    # Sort by user id, so that namesakes keep their numbers when the seats are shuffled.
    seats = sorted(range(len(who)), key=lambda seat: who[seat][0] or 0)
    names = [
        name if user_id else Label(f"computer-{level}" if level else "forgotten-player")
        for user_id, name, level in (who[seat] for seat in seats)
    ]
    return dict(zip(seats, safe_names(say, names, length), strict=True))


def host_name(say: Language, table: Table) -> str:
    seat = next((seat for seat, player in enumerate(table.players) if player.is_host), None)
    return say("forgotten-player") if seat is None else player_name(say, table, seat, LONG_NAME)


def closed_line(say: Language, table: Table) -> str:
    """Say why a table has closed without a result."""
    if table.closes_at:
        return say(
            "attempt-unfinished" if table.ending is Ending.LAPSED else f"attempt-{table.ending}"
        )
    return say("table-lapsed" if table.ending is Ending.LAPSED else f"table-{table.status}")


def game_name(say: Language, table: Table, seat: int | None) -> str:
    """Return a name that tells this game from the person's other games."""
    names = player_names(say, table)
    others = (names[n] for n, each in enumerate(table.players) if each.is_person and n != seat)
    rivals = say("list-comma").join(others)
    if table.location.has_board and not rivals:
        return say("game-own-table")
    usual = (
        say("game-with", names=rivals)
        if table.has_company or table.location.has_board
        else say("game-solo")
    )
    return next(iter(slots.GAME_NAME.filled(say, table, rivals)), usual)


def terms_name(say: Language, table: Table) -> str:
    return say("terms-rated" if table.is_rated else "terms-casual")


def seat_name(say: Language, table: Table, seat: int, length: int = SHORT_NAME) -> str:
    """Name a seat with the badge that the picture repeats, and a mark if a computer stands in."""
    return f"{BADGES[seat]} {holder_name(say, table, seat, length)}"


def holder_name(say: Language, table: Table, seat: int, length: int = SHORT_NAME) -> str:
    player = table.players[seat]
    stand_in = " 🤖" if player.is_person and not player.is_present else ""
    return f"**{player_name(say, table, seat, length)}**{stand_in}"


def seat_line(say: Language, table: Table, view: View, seat: int) -> str:
    seen = view.seats[seat]
    figures = say("seat-figures", total=seen.total, hand=seen.hand_size)
    return dotted(f"{seat_name(say, table, seat)} {figures}", row_text(seen.row))


def round_text(say: Language, view: View) -> str:
    key = "round-of-rounds" if view.length.counts_rounds else "round-of-points"
    return say(key, round=view.round_number, target=view.length.target)


def round_and_deck(say: Language, view: View) -> str:
    return dotted(round_text(say, view), say("board-deck", deck=view.deck_size))


def side_name(say: Language, side: Side) -> str:
    return say("side-left" if side is Side.LEFT else "side-right")


def piles_line(say: Language, view: View) -> str:
    arrow = " ".join((arrow_text(view.arrow), say(f"arrow-{view.arrow or 'none'}")))
    left, right = card_text(view.left[-1]), card_text(view.right[-1])
    return say("piles-line", left=left, right=right, arrow=arrow)


def deadline_time(table: Table) -> str | None:
    deadline = None if table.turn.timed_out or table.turn.is_unreached else table.turn.deadline
    return f"⏱️ <t:{round(deadline)}:R>" if deadline else None


def deadline_text(say: Language, table: Table) -> str | None:
    deadline = None if table.turn.timed_out or table.turn.is_unreached else table.turn.deadline
    return say("deadline", time=f"<t:{round(deadline)}:R>") if deadline else None


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def move_text(say: Language, move: Move, view: View) -> str:
    match move:
        case Point(arrow):
            return say(f"move-point-{arrow}", arrow=arrow_text(arrow))
        case Play(card, side):
            return say("move-play", card=card_text(card), side=side_name(say, side))
        case Draw():
            assert view.arrow is not None
            return say("move-draw", arrow=arrow_text(view.arrow.turned))
        case Flip(index):
            labels = [_flip_text(say, stack) if stack.size else "" for stack in view.own.row]
            # A card face moves out of the label, so the words alone must tell the stacks apart.
            if len({SYMBOL.sub("", label) for label in labels}) == 1:
                return say("move-of-stack", move=labels[index], stack=index + 1)
            return labels[index]
    return say("move-end")


def _flip_text(say: Language, stack: StackView) -> str:
    """Word a flip with only one card symbol, since a button has room for one face."""
    if stack.up is None:
        return say("move-show", card=face_down_text(stack.down))
    if stack.down:
        return say("move-swap-known", card=card_text(stack.up), value=stack.down.value)
    return say("move-swap" if stack.has_down else "move-hide", card=card_text(stack.up))


def turns(log: Sequence[Step]) -> Iterator[Sequence[Step]]:
    start = 0
    for index, step in enumerate(log, 1):
        if step.ends_turn or index == len(log):
            yield log[start:index]
            start = index


def turn_line(say: Language, table: Table, steps: Sequence[Step], viewer: int | None) -> str:
    seat = steps[0].seat
    name = say("you") if seat == viewer else f"{BADGES[seat]} {player_name(say, table, seat)}"
    return say("turn-line", name=name, actions=actions(say, steps))


def actions(say: Language, steps: Sequence[Step], *, in_full: bool = True) -> str:
    """Word a turn. In brief it names no pile, no reshuffle, and only one card of a flip."""
    return say("list-comma").join(_actions(say, steps, in_full))


def _actions(say: Language, steps: Sequence[Step], in_full: bool) -> Iterator[str]:
    plays = [step.move for step in steps if isinstance(step.move, Play)]
    for step in steps:
        match step.move:
            case Point(arrow):
                yield say("did-point", arrow=arrow_text(arrow))
            case Draw():
                if step.reshuffled and in_full:
                    yield say("did-reshuffle")
                yield say("did-draw", count=step.drawn)
                if step.ends_turn:
                    yield say("did-nothing-fits")
            case Play(side=side) if step.move is plays[0]:
                cards = cards_text(play.card for play in plays)
                key = "did-play" if step is steps[0] else "did-then-play"
                yield say(
                    key if in_full else "did-play-briefly", cards=cards, side=side_name(say, side)
                )
            case Flip():
                if step.hidden and (in_full or not step.shown):
                    yield say("did-hide", card=card_text(step.hidden))
                if step.shown:
                    yield say("did-show", card=card_text(step.shown))
