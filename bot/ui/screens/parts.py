"""The pieces that screens are built from."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

Item = ui.Item[Any]
Button = ui.Button[Any]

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
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # A stopped view is not kept by discord.py. Every click comes through our router instead.
        view.stop()
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.uploads.items()]

    def without_uploads(self) -> "Screen":
        return Screen(*(i for i in self.items if not isinstance(i, ui.MediaGallery | ui.File)))

    def digest(self) -> int:
        """Equal for two screens that look the same."""
        components = repr([item.to_component_dict() for item in self.items])
        return hash((components, *self.uploads.values()))


def control(action: str, *arguments: object) -> str:
    """A `custom_id` or a select value. Old messages keep theirs, so these are a stored format."""
    return ":".join((action, *map(str, arguments)))


def text(*lines: str | None) -> Item | None:
    content = "\n".join(line for line in lines if line)
    return ui.TextDisplay(content) if content else None


def small(line: str | None) -> str | None:
    return f"-# {line}" if line else None


def box(colour: int, *lines: str | None) -> Item:
    return ui.Container(ui.TextDisplay("\n".join(filter(None, lines))), accent_colour=colour)


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Button:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=not enabled)


def link(label: str, url: str) -> Button:
    return ui.Button(label=label, url=url)


def rows(*buttons: Button | None) -> list[Item]:
    present = [each for each in buttons if each is not None]
    starts = range(0, len(present), BUTTONS_PER_ROW)
    return [ui.ActionRow(*present[start : start + BUTTONS_PER_ROW]) for start in starts]


def select(
    name: str, placeholder: str, choices: Iterable[tuple[str, str]], chosen: str | None = None
) -> Item:
    """Choices are (label, control): the router treats the value picked like a button's id."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for label, value in choices
    ]
    menu = ui.Select[Any](custom_id=control("pick", name), placeholder=placeholder, options=options)
    return ui.ActionRow(menu)


def picture(name: str, alt_text: str) -> Item:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=alt_text))


def notice(message: str, buttons: Sequence[Button | None] = ()) -> Screen:
    return Screen(text(message), *rows(*buttons))
