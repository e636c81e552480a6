"""People's names as text that is inert, visible, and unlike any other name beside it."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import regex

from bot.infra.text.catalogue import Language, languages

SHORT_NAME = 12
LONG_NAME = 32
KEPT_ENDING = 3
LONGEST_LABEL = 36
"""Even if each character counts double, a label stays under Discord's limit of 80."""
A_PERSON = "👤"
A_COMPUTER = "🤖"
OUR_LABELS = (
    *("you", "forgotten-player", "unnamed-player"),
    *("computer-any", "computer-easy", "computer-normal", "computer-hard"),
)

_BLANK = regex.compile(r"[\p{Z}\p{Cc}\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]+")
_STEERING = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])\p{Cf}")
"""This matches invisible controls, except those that hold emoji and joined letters together."""
_LOOSE_MARKS = regex.compile(r"(?<=^| |\p{M}{3})[\p{M}\p{Default_Ignorable_Code_Point}]+")
_UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_MARKUP = regex.compile(r"[\\*_~|`>#\-\[\]()<:@]")
_ESCAPE = regex.compile(r"\\(.)")
_LINKING = regex.compile(r"@|\.(?=\w+/)")


class Label(NamedTuple):
    """One of `OUR_LABELS`, in place of a name."""

    key: str


def plain_name(name: str) -> str:
    """Strip invisible characters, for places without markup. The result may be empty."""
    name = _BLANK.sub(" ", _STEERING.sub("", name))
    return " ".join(_LOOSE_MARKS.sub("", name).split())


def safe_name(say: Language, name: str) -> str:
    return safe_names(say, [name], LONG_NAME)[0]


def safe_names(say: Language, names: Sequence[str | Label], length: int) -> list[str]:
    """Return names that cannot format, link, mention or reverse text, with duplicates numbered."""
    whole = [each if isinstance(each, Label) else _visible(each) for each in names]
    shown = [_shortened(say, each, length, 0) for each in whole]
    uses = Counter(map(_look, shown))
    shown = [
        _shortened(say, each, length, KEPT_ENDING) if uses[_look(text)] > 1 else text
        for each, text in zip(whole, shown, strict=True)
    ]
    uses = Counter(map(_look, shown))
    taken, safe = set(uses), []
    for each, text in zip(whole, shown, strict=True):
        number = ""
        if uses[_look(text)] > 1:
            number = next(f" {n}" for n in count(1) if _look(f"{text}{n}") not in taken)
            taken.add(_look(text + number))
        safe.append((text if isinstance(each, Label) else _inert(text)) + number)
    return safe


def as_label(text: str) -> str:
    """Unescape and shorten text that holds safe names for a button, which has no markup."""
    text = _ESCAPE.sub(r"\1", text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def _visible(name: str) -> str | Label:
    return plain_name(name) or Label("unnamed-player")


def _shortened(say: Language, name: str | Label, length: int, ending: int) -> str:
    """Shorten a name by graphemes rather than code points, so that no emoji is cut in half."""
    if isinstance(name, Label):
        return say(name.key)
    characters, text = regex.findall(r"\X", name), name
    # One grapheme can be many code points, and Discord's limits count those, some of them twice.
    for most in range(length, 0, -1):
        if len(characters) > most:
            kept = min(ending, most - 1)
            text = "".join(
                (*characters[: most - 1 - kept], "…", *characters[len(characters) - kept :])
            )
        if len(text.encode("utf-16-le")) <= 4 * length:
            break
    return A_PERSON + text if _letters(text) in _reserved() or A_COMPUTER in text else text


def _inert(name: str) -> str:
    name = _LINKING.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", name))
    return f"\u2068{name}\u2069" if _RIGHT_TO_LEFT.search(name) else name


def _look(text: str) -> str:
    """Return a key that is equal for names that a reader would take for the same."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text).casefold())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, _look(text)))


@cache
def _reserved() -> set[str]:
    return {_letters(say(key)) for say in languages().values() for key in OUR_LABELS}
