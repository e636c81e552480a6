"""The pieces that screens are built from.

They are Discord's JSON, as dictionaries. A move draws five screens, and discord.py's own objects
cost more to build and refer to each other, so that only the garbage collector can free them.
"""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import discord
import msgspec
from discord import ButtonStyle, ComponentType, ui

Item = dict[str, Any]
Button = Item

BUTTONS_PER_ROW = 4
"""Five wrap on a phone."""
OPTIONS_PER_SELECT = 25

GREEN = 0x2ECC71
GOLD = 0xF1C40F
GREY = 0x80848E
BLURPLE = 0x5865F2


class Screen:
    """One message. Items that are None are left out."""

    def __init__(self, *items: Item | None, uploads: dict[str, bytes] | None = None) -> None:
        self.items = [item for item in items if item is not None]
        self.uploads = uploads or {}

    def view(self) -> ui.LayoutView:
        return _Layout(self.items)

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.uploads.items()]

    def without_uploads(self) -> "Screen":
        uploaded = (ComponentType.media_gallery.value, ComponentType.file.value)
        return Screen(*(item for item in self.items if item["type"] not in uploaded))

    def digest(self) -> int:
        """Equal for two screens that look the same."""
        return hash((msgspec.json.encode(self.items), *self.uploads.values()))


class _Layout(ui.LayoutView):
    """Hands finished items to discord.py."""

    def __init__(self, items: list[Item]) -> None:
        super().__init__(timeout=None)
        self._finished_items = items
        # A stopped view is not kept by discord.py. Every click comes through our router instead.
        self.stop()

    def to_components(self) -> list[Item]:
        return self._finished_items

    def has_components_v2(self) -> bool:
        return True


def _item(kind: ComponentType, **fields: object) -> Item:
    return {"type": kind.value, **fields}


def converted(item: ui.Item[Any]) -> Item:
    """Any of discord.py's components, for the kinds that have no function here."""
    return item.to_component_dict()


def control(action: str, *arguments: object) -> str:
    """A `custom_id` or a select value. Old messages keep theirs, so these are a stored format."""
    return ":".join((action, *map(str, arguments)))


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


def link(label: str, url: str) -> Button:
    return converted(ui.Button(label=label, url=url))


def rows(*buttons: Button | None) -> list[Item]:
    present = [each for each in buttons if each is not None]
    starts = range(0, len(present), BUTTONS_PER_ROW)
    groups = (present[start : start + BUTTONS_PER_ROW] for start in starts)
    return [_item(ComponentType.action_row, components=group) for group in groups]


def select(
    name: str, placeholder: str, choices: Iterable[tuple[str, str]], chosen: str | None = None
) -> Item:
    """Choices are (label, control): the router treats the value picked like a button's id."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for label, value in choices
    ]
    menu = ui.Select[Any](custom_id=control("pick", name), placeholder=placeholder, options=options)
    return _item(ComponentType.action_row, components=[converted(menu)])


def picture(name: str, alt_text: str) -> Item:
    shown = {"media": {"url": f"attachment://{name}"}, "description": alt_text}
    return _item(ComponentType.media_gallery, items=[shown])


def notice(message: str, buttons: Sequence[Button | None] = ()) -> Screen:
    return Screen(text(message), *rows(*buttons))
