"""What cogs are written with: `@slash` for commands, `@clicked` for buttons and menus."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.ui.client import EasyPeasy
from bot.ui.router import Converter
from bot.ui.translator import worded

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

# discord.py's guild_only() adds to the client's contexts, and so leaves direct messages on.
servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


class Cog(commands.Cog):
    def __init__(self, bot: EasyPeasy) -> None:
        self.bot = bot
        self.tables = bot.tables
        self.display = bot.display

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            if route := getattr(method, "route", None):
                action, converters = route
                self.bot.router.add(action, converters, method)


def clicked(action: str, *converters: Converter) -> Callable[[Handler], Handler]:
    """Handle the control `action:first:second`, with a converter for each part after the action."""

    def decorate(handler: Handler) -> Handler:
        handler.route = (action, converters)  # type: ignore[attr-defined]
        return handler

    return decorate


def slash(name: str) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    """A command worded by `command-<name>`, and each of its options by `option-<parameter>`."""

    def decorate(callback: Any) -> app_commands.Command[Any, ..., None]:
        options = list(inspect.signature(callback).parameters)[2:]
        app_commands.rename(**{each: worded(f"option-{each}") for each in options})(callback)
        app_commands.describe(**{each: worded(f"option-{each}-about") for each in options})(
            callback
        )
        about = worded(f"command-{name}-about")
        return app_commands.command(name=worded(f"command-{name}"), description=about)(callback)

    return decorate
