"""The definition of a setting, from which its command choices, menus and parsing are made."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.discord_io.controls import UnknownControlError
from bot.infra.text.catalogue import Language, languages

SWITCH = {"on": True, "off": False}


class Option(NamedTuple):
    """A field of `Options`, `ServerSettings` or `Preferences`, and its values by their text."""

    name: str
    values: Mapping[str, object]

    def text_of(self, value: object) -> str:
        return next(text for text, each in self.values.items() if each == value)

    def label(self, say: Language, text: str) -> str:
        if text in languages():
            return languages()[text]("language-name")
        return say(f"switch-{text}" if text in SWITCH else f"{self.name}-{text}")


def parse(options: tuple[Option, ...], name: str, text: str) -> object:
    for option in options:
        if option.name == name and text in option.values:
            return option.values[text]
    raise UnknownControlError
