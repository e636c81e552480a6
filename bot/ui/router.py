"""Finds the handler of a click from its control, trusting nothing in it."""

import re
from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.ui.reply import Reply
from bot.ui.screens.parts import notice

Converter = Callable[[str], object]
"""Raises ValueError for text that no control of ours holds."""
ClickHandler = Callable[..., Awaitable[None]]


def table_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{12}", text):
        raise ValueError("not a table id")
    return text


def number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise ValueError("not a small number")
    return int(text)


class Router:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[Sequence[Converter], ClickHandler]] = {}

    def add(self, action: str, converters: Sequence[Converter], handler: ClickHandler) -> None:
        assert action not in self._routes
        self._routes[action] = (converters, handler)

    async def dispatch(self, reply: Reply) -> None:
        action, *parts = _control(reply.interaction).split(":")
        try:
            converters, handler = self._routes[action]
            arguments = [convert(part) for convert, part in zip(converters, parts, strict=True)]
        except (KeyError, ValueError):
            await unknown_control(reply)
        else:
            await handler(reply, *arguments)


async def unknown_control(reply: Reply) -> None:
    await reply.private(notice(reply.say("error-unknown-control")))


def selected(interaction: discord.Interaction) -> list[str]:
    values = dict(interaction.data or {}).get("values")
    return [str(value) for value in values] if isinstance(values, list) else []


def _control(interaction: discord.Interaction) -> str:
    custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
    if custom_id.startswith("pick:"):
        values = selected(interaction)
        return values[0] if len(values) == 1 else ""
    return custom_id
