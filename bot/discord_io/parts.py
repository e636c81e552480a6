"""The pieces that screens are built from.

They are Discord's JSON, as dictionaries. A move draws five screens, and discord.py's own objects
cost more to build and refer to each other, so that only the garbage collector can free them.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

import discord
import msgspec
from discord import ButtonStyle, ComponentType, ui

from bot.discord_io.controls import MENU, STYLES
from bot.discord_io.discord_internals import converted
from bot.discord_io.text_limits import in_blocks
from bot.infra.text.catalogue import Language

Item = dict[str, Any]
Button = Item

COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
SILENT = discord.MessageFlags(suppress_notifications=True).value
"""A silent message shows its mentions as unread, without a push or a sound."""
BUTTONS_PER_ROW = 4
"""A row of five buttons would wrap on a phone."""
OPTIONS_PER_SELECT = 25
MOST_COMPONENTS = 40

GREEN = 0x2ECC71
GOLD = 0xF1C40F
GREY = 0x80848E
BLURPLE = 0x5865F2


class Upload(NamedTuple):
    """A file, and the item that shows it."""

    name: str
    data: bytes
    item: Item
    instead: Item | None = None
    """This item takes the file's place if Discord refuses the file."""


class Screen:
    """One message. Parts that are None are left out."""

    def __init__(self, *parts: Item | Upload | None) -> None:
        self.parts = tuple(piece for part in parts if part for piece in _drawn_whole(part))
        self.items = [part.item if isinstance(part, Upload) else part for part in self.parts]
        self.uploads = {part.name: part.data for part in parts if isinstance(part, Upload)}

    @property
    def room(self) -> int:
        """Count how many more components fit in the message. The count is negative if overfull."""
        return MOST_COMPONENTS - sum(1 for each in walk(self.items) if "type" in each)

    def payload(self) -> dict[str, Any]:
        return {
            "flags": COMPONENTS_V2,
            "components": self.items,
            "attachments": [{"id": n, "filename": name} for n, name in enumerate(self.uploads)],
            "allowed_mentions": {"parse": []},
        }

    def with_items(self, items: list[Item]) -> "Screen":
        """Return a copy in which the given items replace the present ones, one for one."""
        new, others = copy(self), iter(items)
        new.items = items
        new.parts = tuple(
            part._replace(item=next(others)) if isinstance(part, Upload) else next(others)
            for part in self.parts
        )
        return new

    def without_uploads(self) -> "Screen":
        return Screen(*(part.instead if isinstance(part, Upload) else part for part in self.parts))

    def digest(self) -> int:
        """Return a hash that is equal for two screens that look the same."""
        return hash((msgspec.json.encode(self.items), *self.uploads.values()))


class Notification(Screen):
    """A message that pings. A phone shows only `content`, which Components V2 cannot have."""

    def __init__(
        self,
        sentence: str,
        user_ids: Sequence[int],
        *items: Item,
        role_id: int | None = None,
        is_silent: bool = False,
    ) -> None:
        super().__init__(*items)
        self.sentence = sentence
        self._user_ids = user_ids
        self._roles = [str(role_id)] if role_id else []
        self._flags = {"flags": SILENT} if is_silent else {}

    def payload(self) -> dict[str, Any]:
        mentions = {"parse": [], "users": [str(user_id) for user_id in self._user_ids]}
        mentions["roles"] = self._roles
        body = {"content": self.sentence, "components": self.items, "allowed_mentions": mentions}
        return {**body, **self._flags}


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Yield each item and everything nested in it, including the options of menus."""
    for item in items:
        yield item
        yield from walk(item.get("components") or item.get("options") or ())
        if "accessory" in item:
            yield item["accessory"]


def _item(kind: ComponentType, **fields: object) -> Item:
    return {"type": kind.value, **fields}


def _drawn_whole(part: Item | Upload) -> Sequence[Item | Upload]:
    """Split each text that has too many marks for a client to draw all of it."""
    if isinstance(part, Upload) or part["type"] == ComponentType.action_row.value:
        return [part]
    if "components" in part:
        inside = [piece for each in part["components"] for piece in _drawn_whole(each)]
        return [part | {"components": inside}]
    if "content" in part:
        return [part | {"content": block} for block in in_blocks(part["content"])]
    return [part]


def text(*lines: str | None) -> Item | None:
    content = "\n".join(line for line in lines if line)
    return _item(ComponentType.text_display, content=content) if content else None


def small(line: str | None) -> str | None:
    return f"-# {line}" if line else None


def box(colour: int, *lines: str | None) -> Item:
    return _item(ComponentType.container, accent_color=colour, components=[text(*lines)])


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Button:
    kind = ComponentType.button
    return _item(kind, style=style.value, label=label, custom_id=custom_id, disabled=not enabled)


def card(colour: int, control: Button, *lines: str | None) -> Item:
    """Build a box of text with one button, which the box ties to it however a phone wraps them."""
    section = _item(ComponentType.section, components=[text(*lines)], accessory=control)
    return _item(ComponentType.container, accent_color=colour, components=[section])


def link(label: str, url: str) -> Button:
    return converted(ui.Button(label=label, url=url))


def rows(*buttons: Button | None) -> list[Item]:
    present = [each for each in buttons if each is not None]
    starts = range(0, len(present), BUTTONS_PER_ROW)
    groups = (present[start : start + BUTTONS_PER_ROW] for start in starts)
    return [_item(ComponentType.action_row, components=group) for group in groups]


def usual(say: Language, custom_id: str) -> Button:
    """Build a control's standard button, labelled `button-<action>` in that action's style."""
    action = custom_id.partition(":")[0]
    return button(say(f"button-{action}"), custom_id, STYLES.get(action, ButtonStyle.secondary))


def offer(say: Language, *wanted: str | Button | None) -> list[Item]:
    """Lay out buttons in rows. A bare control id gets its `usual` button, and None is skipped."""
    return rows(*(usual(say, each) if isinstance(each, str) else each for each in wanted))


def select(
    name: str, placeholder: str, choices: Iterable[tuple[str, str]], chosen: str | None = None
) -> Item:
    """Build a menu of (label, control) pairs. The router treats a pick like a button's click."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for label, value in choices
    ]
    menu = ui.Select[Any](custom_id=MENU(name), placeholder=placeholder, options=options)
    return _item(ComponentType.action_row, components=[converted(menu)])


def picture(name: str, png: bytes | None, alt_text: str) -> Upload | None:
    shown = {"media": {"url": f"attachment://{name}"}, "description": alt_text}
    return Upload(name, png, _item(ComponentType.media_gallery, items=[shown])) if png else None


def file(say: Language, name: str, data: bytes) -> Upload:
    item = converted(ui.File(f"attachment://{name}"))
    return Upload(name, data, item, instead=text(say("file-refused")))


def notice(message: str, buttons: Sequence[Button | None] = ()) -> Screen:
    return Screen(text(message), *rows(*buttons))
