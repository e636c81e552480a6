"""Card faces: the application's emoji, which take the place of symbols as a message is sent."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import msgspec

from bot.discord_io.parts import Item, Screen, walk
from bot.discord_io.text_limits import MOST_BYTES, MOST_CHARACTERS
from bot.engine.cards import ALL_CARDS
from bot.engine.moves import Arrow
from bot.infra.text.symbols import (
    SPOKEN,
    SYMBOL,
    WORD_JOINER,
    arrow_text,
    card_text,
    face_down_text,
)
from bot.render import faces as art

ART_VERSION = 1
"""Raise this number when the pictures change, so that they are uploaded again."""
REFUSALS_TOLERATED = 3
SYMBOLS_AFTER_REFUSALS = 10 * 60


class Face(NamedTuple):
    """One emoji, and the symbols that it stands for."""

    stem: str
    symbols: str
    draw: Callable[[], bytes]

    @property
    def name(self) -> str:
        return f"{self.stem}_ep{ART_VERSION}"


def _all_faces() -> Iterator[Face]:
    for card in ALL_CARDS:
        yield Face(str(card), card_text(card), partial(art.draw_face_up, card))
    yield Face("back", face_down_text(None), partial(art.draw_face_down, None))
    for arrow in (*Arrow, None):
        yield Face(f"arrow_{arrow or 'unset'}", arrow_text(arrow), partial(art.draw_arrow, arrow))
    for card in ALL_CARDS:
        yield Face(f"{card}_down", face_down_text(card), partial(art.draw_face_down, card))


FACES = tuple(_all_faces())
"""The faces are listed with the most needed first."""


class Faces:
    """Knows which faces Discord has. A message gets either all of its faces or none."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.on_refusal: Callable[[], None] = lambda: None
        self._now = now
        self._emoji: dict[str, dict[str, str]] = {}
        self._markup: dict[str, str] = {}
        self._refusals = 0
        self._symbols_until = 0.0

    def learn(self, ids_by_name: Mapping[str, int]) -> None:
        self._emoji = {
            face.symbols: {"id": str(ids_by_name[face.name]), "name": face.name}
            for face in FACES
            if face.name in ids_by_name
        }
        self._markup = {key: "<:{name}:{id}>".format(**each) for key, each in self._emoji.items()}

    @property
    def missing(self) -> int:
        return len(FACES) - len(self._emoji)

    def dress(self, screen: Screen) -> Screen | None:
        """Return the screen with emoji for its symbols, or None if it must be sent unchanged."""
        if self._now() < self._symbols_until:
            return None
        try:
            items = [self._dressed(item) for item in screen.items]
        except KeyError:
            return None
        return screen.with_items(items) if items != screen.items and _fits(items) else None

    def note_delivery(self, *, was_refused: bool) -> None:
        """Tolerate a few refusals: Discord refuses deleted emoji, but now and then a good one."""
        self._refusals = self._refusals + 1 if was_refused else 0
        if self._refusals >= REFUSALS_TOLERATED:
            self._refusals, self._symbols_until = 0, self._now() + SYMBOLS_AFTER_REFUSALS
        if was_refused:
            self.on_refusal()

    def _dressed(self, item: Item) -> Item:
        for key in ("components", "options"):
            if key in item:
                return item | {key: [self._dressed(each) for each in item[key]]}
        if WORD_JOINER in item.get("content", ""):
            content = SYMBOL.sub(lambda found: self._markup[found[0]], item["content"])
            return item | {"content": content}
        if WORD_JOINER in item.get("label", ""):
            return self._with_emoji(item)
        return item

    def _with_emoji(self, control: Item) -> Item:
        """Move the label's one symbol to the `emoji` field, as labels cannot hold custom emoji."""
        [symbols] = SYMBOL.findall(control["label"])
        dressed = control | {"emoji": self._emoji[symbols]}
        dressed["label"] = " ".join(
            control["label"].partition(SPOKEN)[0].replace(symbols, "").split()
        )
        if not dressed["label"]:
            del dressed["label"]
        return dressed


def _fits(items: list[Item]) -> bool:
    if len(msgspec.json.encode(items)) <= MOST_CHARACTERS:
        return True  # The JSON is longer than its text, and much quicker to measure.
    words = "".join(each.get("content") or each.get("label") or "" for each in walk(items))
    characters = len(words.encode("utf-16-le")) // 2
    return characters <= MOST_CHARACTERS and len(words.encode()) <= MOST_BYTES
