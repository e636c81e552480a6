"""Names and descriptions of slash commands, from the catalogues."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.text.catalogue import FALLBACK, language, languages


def worded(key: str) -> locale_str:
    """English now, and the other languages when the commands are registered."""
    return locale_str(language()(key), key=key)


def choices(name: str, values: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=worded(f"{name}-{value}"), value=str(value)) for value in values]


def language_choices() -> list[Choice[str]]:
    return [Choice(name=say("language-name"), value=code) for code, say in languages().items()]


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say, key = language(locale.value), string.extras.get("key")
        return say(key) if key and say.code != FALLBACK else None
