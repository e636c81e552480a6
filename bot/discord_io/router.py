"""Finds the handler of a click from its control, trusting nothing in it."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.discord_io.controls import MENU, SNOWFLAKE, YES, Control, UnknownControlError
from bot.discord_io.parts import OPTIONS_PER_SELECT
from bot.discord_io.reply import Reply


class Router:
    """Every click comes through here, since discord.py is given no views to keep."""

    def __init__(self) -> None:
        self.routes: dict[
            str, tuple[Control[*tuple[Any, ...]], Callable[..., Awaitable[None]]]
        ] = {}

    async def dispatch(self, reply: Reply) -> None:
        custom_id = str(dict(reply.interaction.data or {}).get("custom_id", ""))
        if custom_id.startswith(MENU("")) and len(values := selected(reply.interaction)) == 1:
            custom_id = values[0]
        if custom_id.startswith(f"{YES.action}:"):
            reply.agreed_to, _, custom_id = custom_id.partition(":")[2].partition(":")
        action, *parts = custom_id.split(":")
        if action not in self.routes:
            raise UnknownControlError
        control, handler = self.routes[action]
        await handler(reply, *control.parse(parts))


def selected(interaction: discord.Interaction) -> list[str]:
    values = dict(interaction.data or {}).get("values")
    return [str(value) for value in values] if isinstance(values, list) else []


def selected_ids(interaction: discord.Interaction) -> tuple[int, ...]:
    values = selected(interaction)
    if len(values) > OPTIONS_PER_SELECT or not all(map(SNOWFLAKE.fullmatch, values)):
        raise UnknownControlError
    return tuple(map(int, values))
