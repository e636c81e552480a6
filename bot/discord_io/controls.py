"""Ids of buttons and menu options, spelled `action:first:second`. Old messages keep theirs."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVarTuple, cast

from discord import ButtonStyle

SNOWFLAKE = re.compile("[0-9]{1,19}")
Parts = TypeVarTuple("Parts")
Converter = Callable[[str], object]
"""A converter reads one part of an id, and raises ValueError if the bot never writes such text."""


STYLES: dict[str, ButtonStyle] = {}
"""This gives the usual style of each declared control's button, by its action."""


class UnknownControlError(Exception):
    """The clicked id or value is not one that the bot gives out."""


class Control(Generic[*Parts]):
    """One kind of button or option. Call it with its parts to get an id."""

    def __init__(
        self, action: str, *converters: Converter, style: ButtonStyle = ButtonStyle.secondary
    ) -> None:
        STYLES[action] = style
        self.action = action
        self._converters = converters

    def __call__(self, *parts: *Parts) -> str:
        return control(self.action, *parts)

    def parse(self, texts: Sequence[str]) -> tuple[*Parts]:
        try:
            pairs = zip(self._converters, texts, strict=True)
            return cast("tuple[*Parts]", tuple(convert(text) for convert, text in pairs))
        except ValueError:
            raise UnknownControlError from None


def control(action: str, *parts: object) -> str:
    return ":".join((action, *map(str, parts)))


def matching(pattern: str | re.Pattern[str], convert: Converter = str) -> Converter:
    """Make a converter that takes only text of this pattern."""

    def read(text: str) -> object:
        if not re.fullmatch(pattern, text):
            raise ValueError("not a part of an id that the bot gives out")
        return convert(text)

    return read


number = matching("[0-9]{1,6}", int)
snowflake = matching(SNOWFLAKE, int)
table_id = matching("[0-9a-f]{12}")

MENU = Control[str]("pick", str)
"""This control is a menu of other controls. The router follows the option that was picked."""
YES = Control[str, str]("yes", str, str)
"""This control answers a question, and then acts as the control whose id it ends with."""
