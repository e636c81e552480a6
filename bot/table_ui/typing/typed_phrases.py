"""The shapes of a full phrase for each kind of move. No position is needed to match them.

A shape is a regular expression over the kinds of words in `typed_words`. A word that has no place
in it spoils the phrase, so chat, questions and negations need no list of their own.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex

from bot.engine.moves import Draw, End, Flip, Move, Play, Point
from bot.table_ui.typing.typed_words import UNSURE, Meaning, Word

_WHOLE_CARD = "(the? colour of? (digits|numeral) (of? card)? | digits colour)"
_CARD = f"(place (of|from))? ({_WHOLE_CARD} | digits) (object (?=.))? (from the? place)?"
_PILE = "(to? the? side (of? pile)? to? | to the pile | pile to)"
_STACK = "(place of)? (the? stack count? | count of? stack)"
_IN_ROW = f"({_STACK} | (place of)? {_WHOLE_CARD} (of? stack)?) object?"
_FLIPPED = f"({_IN_ROW} | (count|digits|numeral) object?)"
_TWO_CARDS = "(count cards? | cards)"

_SHAPES: dict[type[Move], tuple[str, ...]] = {
    Play: (
        f"(play the?)? {_CARD} {_PILE}? flag?",
        f"({_CARD} {_PILE}? | {_PILE} {_CARD}) play do?",
        f"play? {_PILE} {_CARD}",
    ),
    Draw: (
        f"way? draw {_TWO_CARDS}? (from the? deck)?",
        f"(deck (from|object))? (card object)? ({_TWO_CARDS} object?)? draw do?",
    ),
    Flip: (
        f"flip over? {_FLIPPED}? over?",
        f"{_FLIPPED}? flip do?",
        f"(face | turn (way|over)?) {_IN_ROW}",
        f"turn {_IN_ROW} (way|over)",
        f"{_IN_ROW} (face do? | turn (way|over))",
        "turn over",
    ),
    # `turn over` is listed for a flip too, so that it always asks.
    End: ("end (the? turn)?", "(turn object?)? end do?", "turn over"),
    Point: ("point? (the? arrow object?)? way (to? (do|point))?",),
}


class Phrase(NamedTuple):
    """One way to read the words: a kind of move, and all that they claim about it."""

    kind: type[Move]
    claims: frozenset[Meaning]


def phrases(words: Sequence[Word], *, unfinished: bool = False) -> set[Phrase]:
    """Find each phrase in which every word takes part, or that the words are the beginning of."""
    if any(UNSURE in word.meanings for word in words):
        return set()
    return {
        Phrase(kind, frozenset(each for each in meanings if each.value is not None))
        for kind in _SHAPES
        for meanings in _beginnings(kind, words)
        if unfinished or _pattern(kind).fullmatch(_kinds(meanings))
    }


def _beginnings(kind: type[Move], words: Sequence[Word]) -> Iterator[tuple[Meaning, ...]]:
    """Choose a meaning for each word in turn, and drop a choice as soon as it fits no shape."""
    if not words:
        yield ()
        return
    for before in _beginnings(kind, words[:-1]):
        for meaning in words[-1].meanings:
            if _pattern(kind).fullmatch(_kinds((*before, meaning)), partial=True):
                yield (*before, meaning)


def _kinds(meanings: Sequence[Meaning]) -> str:
    return "".join(f"{each.kind}," for each in meanings)


@cache
def _pattern(kind: type[Move]) -> regex.Pattern[str]:
    shapes = "|".join(_SHAPES[kind])
    return regex.compile(regex.sub("[a-z]+", r"(?:\g<0>,)", shapes), regex.VERBOSE)
