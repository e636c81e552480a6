"""How much text Discord takes in a message, and how much of it a client draws."""

import re
import string
from collections.abc import Callable, Iterable

import regex

MOST_CHARACTERS = 4000
MOST_BYTES = 10_170 - 12 * 40
"""Discord charges 12 bytes for each text. Past this limit it answers 500, and no retry helps."""
LONGEST_PING = 2000
MOST_MARKS = 199
"""A client stops drawing a text at its 200th piece of markup."""

_MARK = regex.compile(
    r"<[^<>\s]{1,60}>"  # A mention, a time or a custom emoji.
    r"|^(?:-#|#+|[->]|\d+\.) |\]\(|\*\*|[*`]"  # A bold run counts twice, which errs safely.
    r"|\u2060\?"  # An unknown card becomes a custom emoji when the message is sent.
    r"|\p{Regional_Indicator}{2}|[\p{Extended_Pictographic}\u20e3]",
    regex.MULTILINE,
)
_ESCAPED = re.compile(r"\\.")
_PLAIN = (string.ascii_letters + string.digits + " ").encode() + bytes(range(0x80, 0xC0))
"""Without these bytes, UTF-8 has one left for each character that could be part of a mark."""


def marks(content: str) -> int:
    return len(_MARK.findall(_ESCAPED.sub("", content)))


def fullest_ping(lines: Callable[[int], Iterable[str | None]], most: int) -> str:
    """Join the lines of a ping, which is one text. `lines` takes how many people it may name."""
    for named in range(most, 0, -1):
        content = "\n".join(filter(None, lines(named)))
        # Discord may count an emoji as two characters.
        if len(content.encode("utf-16-le")) <= 2 * LONGEST_PING and marks(content) <= MOST_MARKS:
            break
    return content


def in_blocks(content: str) -> list[str]:
    """Split a text between its lines, or else at a list's commas, until each block is drawn."""
    if len(content.encode().translate(None, _PLAIN)) <= MOST_MARKS or marks(content) <= MOST_MARKS:
        return [content]
    for place in (r"\n", r", |、", r" "):
        if ends := [found.end() for found in regex.finditer(place, content.rstrip())]:
            cut = min(ends, key=lambda end: abs(2 * end - len(content)))
            return in_blocks(content[:cut].rstrip()) + in_blocks(content[cut:])
    return [content]
