"""Reading a move as people type it, in any language: `R7>L`, `red 7 left`, `赤７ 左`, `7`."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from itertools import product

from bot.engine.cards import VALUES, Card, Colour
from bot.engine.moves import Arrow, Draw, End, Flip, Move, Play, Point, Side
from bot.engine.state import Phase
from bot.engine.view import View
from bot.text.catalogue import languages
from bot.text.symbols import ARROWS, SYMBOLS

LABEL_SEPARATOR = " · "
"""Suggestions read `R7>L · description`, and some clients send all of that."""
MAX_WORDS = 8

Meaning = tuple[str, object]
"""A part of a move and its value, such as ("side", Side.LEFT)."""
Reading = dict[str, object]

_WORD_LISTS: dict[str, Meaning | None] = {
    **{colour.name.lower(): ("colour", colour) for colour in Colour},
    **{side.name.lower(): ("side", side) for side in Side},
    **{arrow.value: ("arrow", arrow) for arrow in Arrow},
    **{action: ("action", action) for action in ("draw", "flip", "end")},
    "filler": None,
}


class UnclearMoveError(Exception):
    """Text that names no single move. The catalogue words it as `unclear-<why>`."""

    def __init__(self, why: str, options: tuple[Move, ...] = ()) -> None:
        super().__init__(why)
        self.why = why
        self.options = options


def read_move(text: str, view: View) -> Move:
    """The one move that the text means. It may be illegal: the engine then says why."""
    readings = _readings(text)
    if not readings:
        raise UnclearMoveError("unreadable")
    fitting = tuple(move for move in view.legal_moves if _fits_any(move, readings))
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise UnclearMoveError("ambiguous", fitting)
    return _illegal_move_meant(readings, view)


def suggestions(text: str, view: View) -> list[Move]:
    """The legal moves that half-typed text could become."""
    words = _normalised(text)
    # The last word may be unfinished, so try with ever less of it.
    for length in range(len(words), 0, -1):
        readings = _readings(words[:length], loose=True)
        if readings:
            readings += [{**each, "value": 10} for each in readings if each.get("value") == 1]
            return [move for move in view.legal_moves if _fits_any(move, readings)]
    return list(view.legal_moves)


def _illegal_move_meant(readings: list[Reading], view: View) -> Move:
    for move in (Point(Arrow.UP), Point(Arrow.DOWN), Draw(), Flip(0), Flip(1), End()):
        if _fits_any(move, readings):
            return move
    cards = (*view.hand, *(stack.up for stack in view.own.row if stack.up))
    plays = [Play(card, side) for card in cards for side in Side]
    if meant := [play for play in plays if _fits_any(play, readings)]:
        if view.phase in (Phase.TURN, Phase.DRAWN) and len({play.side for play in meant}) > 1:
            raise UnclearMoveError("fits-nowhere")
        return next((play for play in meant if play.side is view.bonus_side), meant[0])
    for reading in readings:
        colour, value = reading.get("colour"), reading.get("value")
        if isinstance(colour, Colour) and isinstance(value, int) and value in VALUES:
            return Play(Card(colour, value), Side.LEFT)
    is_about_a_card = any(each.keys() <= {"colour", "value", "side"} for each in readings)
    raise UnclearMoveError("no-such-card" if is_about_a_card else "unreadable")


def _fits_any(move: Move, readings: list[Reading]) -> bool:
    parts = _parts(move)
    return any(
        reading.items() <= parts.items()
        # A bare number is a card, never a stack or the two of a draw.
        and ("action" in reading or "action" not in parts)
        for reading in readings
    )


def _parts(move: Move) -> Reading:
    match move:
        case Play(card, side):
            return {"colour": card.colour, "value": card.value, "side": side}
        case Point(arrow):
            return {"arrow": arrow}
        case Draw():
            return {"action": "draw", "value": 2}
        case Flip(stack):
            return {"action": "flip", "value": stack + 1}
        case End():
            return {"action": "end"}


def _readings(text: str, *, loose: bool = False) -> list[Reading]:
    """More than one where a word has two meanings, as `r` has in `7 r`."""
    vocabulary, pattern = _vocabulary()
    text = _normalised(text)
    if pattern.sub("", text).strip():
        return []
    words = [word for word in pattern.findall(text) if word.isdecimal() or vocabulary[word]]
    if not words or len(words) > MAX_WORDS:
        return []
    choices: list[list[Meaning]] = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        meanings: list[Meaning] = [("value", int(word))] if word.isdecimal() else vocabulary[word]
        if following.isdecimal() or (loose and len(words) == 1):
            meanings = [each for each in meanings if each[0] == "colour"] or meanings
        choices.append(meanings)
    return [dict(each) for each in product(*choices) if len(dict(each)) == len(each)]


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.partition(LABEL_SEPARATOR)[0]).casefold()
    return re.sub(r"[\u2060\ufe0f]", "", re.sub(r"[>→,.:;、。!/\-]", " ", text)).strip()[:100]


@cache
def _vocabulary() -> tuple[dict[str, list[Meaning]], re.Pattern[str]]:
    vocabulary: dict[str, list[Meaning]] = defaultdict(list)
    pairs = [
        (word, meaning)
        for say in languages().values()
        for key, meaning in _WORD_LISTS.items()
        for word in say(f"typed-{key}").split()
    ]
    pairs += [(symbol, ("colour", colour)) for colour, symbol in SYMBOLS.items()]
    pairs += [(symbol, ("arrow", arrow)) for arrow, symbol in ARROWS.items()]
    for word, meaning in pairs:
        meanings = vocabulary[_normalised(word)]
        if meaning and meaning not in meanings:
            meanings.append(meaning)
    # Latin words must stand whole, or `bro` would read as blue, red, orange.
    patterns = [
        rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() else re.escape(word)
        for word in sorted(vocabulary, key=len, reverse=True)
    ]
    return dict(vocabulary), re.compile("|".join([*patterns, "[0-9]+"]))
