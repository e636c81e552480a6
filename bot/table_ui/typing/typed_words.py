"""Splitting a typed move into words, in any language, and what each word can mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from bot.engine.cards import VALUES, Colour
from bot.engine.moves import Arrow, Side
from bot.infra.text.catalogue import languages
from bot.infra.text.symbols import ARROWS, SYMBOLS

LONGEST_TEXT = 200
KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
STACK_NUMBERS = (1, 2)


class Meaning(NamedTuple):
    """A word's part in a phrase. A value, as in ("side", Side.LEFT), must be true of the move."""

    kind: str
    value: object = None


class Word(NamedTuple):
    """One word or sign. It has no meanings if it is unknown."""

    text: str
    meanings: tuple[Meaning, ...]


UNSURE = Meaning("unsure")
"""A word with this among its meanings suggests a move, but is too common to make one."""

_PLAIN_KINDS = (
    *("play", "draw", "flip", "end", "turn", "point", "over", "do", "unsure"),
    *("card", "cards", "pile", "stack", "deck", "arrow", "the", "of", "object", "to", "from"),
)
_WORD_LISTS = {
    **{kind: Meaning(kind) for kind in _PLAIN_KINDS},
    **{colour.name.lower(): Meaning("colour", colour) for colour in Colour},
    **{side.name.lower(): Meaning("side", side) for side in Side},
    **{arrow.value: Meaning("way", arrow) for arrow in Arrow},
    **{place: Meaning("place", place) for place in ("hand", "row")},
    "show": Meaning("face", Arrow.UP),
    "hide": Meaning("face", Arrow.DOWN),
}
_SIGNS = {
    "red": f"{SYMBOLS[Colour.RED]} ♥ 🔴",
    "yellow": f"{SYMBOLS[Colour.YELLOW]} ★ 🟡",
    "green": f"{SYMBOLS[Colour.GREEN]} 🟢",
    "blue": f"{SYMBOLS[Colour.BLUE]} 🔵",
    "purple": f"{SYMBOLS[Colour.PURPLE]} 🟣",
    "orange": f"{SYMBOLS[Colour.ORANGE]} 🟠",
    "up": f"{ARROWS[Arrow.UP]} ↑",
    "down": f"{ARROWS[Arrow.DOWN]} ↓",
    "left": "⬅ ←",
    "right": "➡ →",
    "to": "> →",
}
_INVISIBLE = re.compile("[\u2060\u2063\ufe0e\ufe0f\u20e3]")
_QUOTES_AND_BRACKETS = re.compile("[\"'`“”‘’«»「」『』()]")
# Any sign but these separators is an unknown word, so `draw?` and `-7` make no move.
_SEPARATORS = re.compile(r"(?<=.)(?:[,、·・:–—-]|(?<!\.)[.。]$|!+$)")


@lru_cache(maxsize=512)
def words_in(text: str) -> tuple[Word, ...]:
    vocabulary, pattern = _vocabulary()
    text, words = normalised(text), []
    for found in pattern.finditer(text):
        meanings = vocabulary.get(found[0], ())
        if text[found.end() : found.end() + 1].isdecimal():
            # The `r` of `r7` is red, as in the notation, though that of `r 7` may be right.
            meanings = tuple(each for each in meanings if each.kind == "colour") or meanings
        words.append(Word(found[0], meanings))
    return tuple(words)


@lru_cache(maxsize=1024)
def spelling(text: str) -> str:
    """Spell the text so that `赤9 裏にする` equals the label `❤️9 裏にする`."""
    return " ".join(map(_spelled, words_in(text)))


def completions(text: str) -> Iterator[tuple[Word, ...]]:
    """Yield the words as they stand, and with each known word that the text may end in.

    A first word is never completed, as `hi` is more likely a greeting than the start of `hide`.
    """
    yield words_in(text)
    vocabulary, text = _vocabulary()[0], normalised(text)
    for start in range(0 if text.isdecimal() else 1, len(text)):
        # No word begins inside another, and a lone last kana is more likely a particle such as か.
        if not (start and re.match("[a-z]{2}|[0-9]{2}|.[ぁ-ん]$", text[start - 1 :])):
            for word, meanings in vocabulary.items():
                if word.startswith(text[start:]) and word != text[start:]:
                    yield (*words_in(text[:start]), Word(word, meanings))


def likely_meanings(text: str) -> set[Meaning]:
    """Collect all that any word can mean, taking a misspelt one for the closest known word."""
    vocabulary = _vocabulary()[0]
    return {
        meaning
        for word in words_in(text)
        for known in ([word.text] if word.meanings else _close_to(word.text))
        for meaning in word.meanings or vocabulary[known]
    }


def normalised(text: str) -> str:
    """Bring the text to one width, case and syllabary, with spaces for the signs between words."""
    text = unicodedata.normalize("NFKC", text[:LONGEST_TEXT]).casefold()
    text = _INVISIBLE.sub("", text).translate(KATAKANA_TO_HIRAGANA).replace("🔟", "10")
    text = _SEPARATORS.sub(" ", _QUOTES_AND_BRACKETS.sub(" ", text).strip())
    # An arrow that touches a card, as in `R7→`, is unfinished notation and not the right pile.
    return " ".join(re.sub(r"(?<=\S)→", ">", text).split())


def _spelled(word: Word) -> str:
    match word.meanings:
        case [Meaning("colour", Colour() as colour)]:
            return SYMBOLS[colour]
    return word.text


def _close_to(unknown: str) -> list[str]:
    is_long_enough = unknown.isalpha() and len(unknown) > 2
    return get_close_matches(unknown, _vocabulary()[0], 1, 0.7) if is_long_enough else []


def _number_meanings(kind: str, number: int) -> list[Meaning]:
    """A 1 or a 2 can also count stacks, or the cards of a draw."""
    return [Meaning(kind, number), *[Meaning("count", number)] * (number in STACK_NUMBERS)]


@cache
def _vocabulary() -> tuple[dict[str, tuple[Meaning, ...]], re.Pattern[str]]:
    found: dict[str, list[Meaning]] = defaultdict(list, {"🏁": [Meaning("flag", True)]})
    for number in VALUES:
        found[str(number)] += _number_meanings("digits", number)
    for say in languages().values():
        for key, meaning in _WORD_LISTS.items():
            for word in (*say(f"typed-{key}").split(), *_SIGNS.get(key, "").split()):
                found[normalised(word)].append(meaning)
        for number, word in enumerate(say("typed-numbers").split(), 1):
            found[normalised(word)] += _number_meanings("numeral", number)
    # Latin words and numbers are taken whole, or `bro` would read as blue, red, orange.
    others = sorted((word for word in found if not word.isascii()), key=len, reverse=True)
    pattern = re.compile("|".join(["[a-z]+", "[0-9]+", *map(re.escape, others), r"\S"]))
    return {word: tuple(dict.fromkeys(each)) for word, each in found.items()}, pattern
