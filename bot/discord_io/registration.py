"""Slash commands as Discord lists them: worded from the catalogues, and registered at start."""

import logging

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.discord_io import faults
from bot.discord_io.discord_internals import Route, command_payloads, request
from bot.discord_io.options import Option
from bot.infra.text.catalogue import FALLBACK, language

ENTRY_POINT = 4
"""Discord itself adds a command of this type to an application with Activities."""

log = logging.getLogger(__name__)


class CommandsRefusedError(Exception):
    """Discord will not register the commands, and has none from before."""


def worded(key: str) -> locale_str:
    """Return the key's English text, which is translated when the commands are registered."""
    return locale_str(language()(key), words=lambda say: say(key))


def choices(option: Option) -> list[Choice[str]]:
    def choice(text: str) -> Choice[str]:
        name = locale_str(option.label(language(), text), words=lambda say: option.label(say, text))
        return Choice(name=name, value=text)

    return [choice(text) for text in option.values]


def allows_user_install(client: discord.Client) -> bool:
    return bool(client.application and client.application.user_integration_config)


async def register_commands(bot: commands.AutoShardedBot) -> None:
    # Naming a kind of install that the application has turned off would fail the whole list.
    anywhere = allows_user_install(bot)
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=anywhere
    )
    await bot.tree.set_translator(_CatalogueTranslator())
    path, earlier = f"/applications/{bot.application_id}/commands", []
    try:
        earlier = await request(bot, Route("GET", path), with_localizations="true")
        kept = [command for command in earlier if command.get("type") == ENTRY_POINT]
        await request(bot, Route("PUT", path), [*await command_payloads(bot), *kept])
    except discord.HTTPException as error:
        if faults.is_transient(error):
            raise
        refusal = f"Discord refused to register the slash commands: {faults.describe(error)}."
        if all(command.get("type") == ENTRY_POINT for command in earlier):
            raise CommandsRefusedError(refusal) from None
        log.error("%s The bot goes on with those that it registered before.", refusal)


class _CatalogueTranslator(app_commands.Translator):
    """Gives the words of each `worded` string in each language that has a catalogue."""

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say, words = language(locale.value), string.extras.get("words")
        return str(words(say)) if words and say.code != FALLBACK else None
