"""Lines that several screens share."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from bot.ai.levels import Level
from bot.engine.moves import Draw, Flip, Move, Play, Point, Side
from bot.engine.state import Step
from bot.engine.view import StackView, View
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, SHORT_NAME, Label, as_label, safe_names
from bot.infra.text.symbols import (
    BADGES,
    SYMBOL,
    arrow_text,
    card_text,
    cards_text,
    face_down_text,
    row_text,
)
from bot.tables.model.table import Ending, MoveSource, NoticeKind, Scene, Table, Title
from bot.tables.rules import news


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
    """Say why a table has closed without a result, or an attempt without a score."""
    if table.is_given_up:
        return say("attempt-given-up")
    if table.closes_at:
        is_late = table.ending in (Ending.LAPSED, Ending.PLAYED_OUT)
        return say("attempt-unfinished" if is_late else f"attempt-{table.ending}")
    why = "lapsed" if table.ending is Ending.LAPSED else str(table.status)
    for notice in table.notices:
        if notice.kind is NoticeKind.AGREED_OFF:
            why = "agreed-off"
        elif notice.kind is NoticeKind.CALLED_OFF:
            why = "closed" if table.host and table.host.user_id == notice.user_id else "called-off"
    return say(f"table-{why}")


def game_name(say: Language, table: Table, seat: int | None, *, is_label: bool = False) -> str:
    """Return a name that tells this game from the person's other games."""
    names = player_names(say, table)
    others = (names[n] for n, each in enumerate(table.players) if each.is_person and n != seat)
    if table.title:
        name = title_text(say, table.title)
    elif rivals := say("list-comma").join(others):
        name = say("game-with", names=rivals)
    else:
        name = say("game-own-table" if table.location.has_board else "game-solo")
    number = 0 if seat is None else table.players[seat].game_number
    return (as_label(name) if is_label else name) + f" ({number})" * (number > 1)


def title_text(say: Language, title: Title) -> str:
    if title.kind == "daily":
        return say("game-daily", day=title.name)
    [name] = safe_names(say, [title.name or Label("forgotten-player")], LONG_NAME)
    return say(f"game-{title.kind}", name=name, number=title.number)


def told_apart(names: Sequence[str]) -> list[str]:
    """Number each name that an earlier one in the list has already."""
    taken, result = set(names), list[str]()
    for name in names:
        if name in result:
            name = next(each for n in count(2) if (each := f"{name} ({n})") not in taken)
            taken.add(name)
        result.append(name)
    return result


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


def turn_line(say: Language, scene: Scene, turn: news.PastTurn) -> str:
    seat = turn.seat
    name = f"{BADGES[seat]} {player_name(say, scene.table, seat)}"
    if seat == scene.seat:
        name = say("you" if turn.source is MoveSource.PERSON else "for-you")
    elif news.is_stood_in(scene, seat, turn.source):
        name += " 🤖"
    return say("turn-line", name=name, actions=actions(say, turn.steps))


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
