"""The base class of cogs, with `@slash` for commands and `@clicked` for buttons and menus."""

import functools
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.opener import Opener
from bot.discord_io.controls import Control, Parts
from bot.discord_io.registration import worded
from bot.discord_io.reply import Reply
from bot.engine.moves import Move
from bot.table_ui.errors import explain
from bot.tables.model.location import NO_CHANNEL
from bot.tables.model.state import TableState
from bot.tables.model.table import Presence
from bot.tables.refusals import Refusal, RefusedError

Command = TypeVar("Command")


@dataclass(slots=True)
class PanelAnswer:
    """The table of a `Cog.panel` block, and what the handler wants added to the panel."""

    table_id: str
    note: str | None = None
    """The panel shows this line until the position changes."""
    nearest: Sequence[Move] = ()
    """The panel offers these moves beside the note, if there is a note."""


class Cog(commands.Cog):
    """A group of commands and clicks."""

    TOO_LATE: tuple[StrEnum, ...] = (
        Refusal.CLOSED,
        Refusal.ALREADY_STARTED,
        Refusal.ALREADY_LEFT,
        Refusal.NO_PROPOSAL,
    )
    """After these refusals, `show_present` answers a click whose id begins with its subject."""

    def __init__(self, bot: EasyPeasy) -> None:
        self.bot = bot
        self.tables = bot.tables
        self.display = bot.display
        self.opener = Opener(bot)

    async def cog_load(self) -> None:
        for _, method in inspect.getmembers(self, inspect.ismethod):
            if control := getattr(method, "control", None):
                assert control.action not in self.bot.router.routes
                self.bot.router.routes[control.action] = control, self._never_outdated(method)

    def _never_outdated(self, handler: Callable[..., Awaitable[None]]) -> Any:
        """Wrap a click's handler, so that a click that comes too late shows how things stand."""

        @functools.wraps(handler)
        async def handle(reply: Reply, *parts: Any) -> None:
            try:
                await handler(reply, *parts)
            except RefusedError as error:
                if error.refusal not in self.TOO_LATE:
                    raise
                await self.show_present(reply, parts[0], explain(reply.say, error))

        return handle

    async def show_present(self, reply: Reply, subject: str, why: str) -> None:
        """Show how the subject of a control stands now. Here that is a table."""
        async with self.panel(reply, subject, fresh=True) as panel:
            panel.note = why

    async def table_here(self, reply: Reply, table_id: str | None = None) -> TableState:
        """Return the table that a control names, or else the channel's.

        A table answers in any channel to its players, and a lobby to anyone who may join it.
        To anyone else it answers where its public messages are, and in a thread's channel.
        """
        if not (table_id := table_id or self.tables.id_in(reply.channel_id)):
            raise RefusedError(Refusal.NO_TABLE)
        table, user_id = (state := await self.tables.get(table_id)).table, reply.person.id
        has_board, seat = table.location.has_board, table.seat_of(user_id)
        if has_board and table.channel_id in (reply.channel_id, NO_CHANNEL):
            return state
        if has_board or table.guild_id != reply.guild_id:
            # Discord has reported the person's rights where they clicked, and not at the table.
            reply.person = replace(reply.person, is_moderator=False)
        if state.game is None:
            await self.require_member(reply, table.guild_id)
        if seat is not None and has_board and table.players[seat].presence is Presence.UNSEATED:
            is_allowed = await self._is_shown_to(reply, state)
        else:
            is_allowed = table.expects(user_id) or await self._is_shown_to(reply, state)
        if not is_allowed:
            raise RefusedError(Refusal.OUT_OF_SIGHT if seat is None else Refusal.UNSEATED)
        return state

    async def _is_shown_to(self, reply: Reply, state: TableState) -> bool:
        """Tell whether the table's public messages are where this person can read them."""
        table = state.table
        if not table.has_public_messages:
            return False
        if table.location.nearest_channel_id:
            is_near = reply.channel_id == table.location.parent_id
        else:  # A game that has lost its channels posts in any open one.
            is_near = (
                reply.channel_id == (await self.display.of(table.id)).channel_sender.channel_id
            )
        if is_near or state.game is not None:
            return is_near
        return await self.bot.visibility.of(reply).can_see(table.location)

    async def require_member(self, reply: Reply, guild_id: int) -> None:
        """Refuse a new game to someone who asks from elsewhere, and has left its server."""
        if guild_id != reply.guild_id and await self.bot.visibility.has_left(
            guild_id, reply.person.id
        ):
            raise RefusedError(Refusal.NO_MEMBER)

    @asynccontextmanager
    async def panel(
        self, reply: Reply, table_id: str | None = None, *, fresh: bool = False
    ) -> AsyncIterator[PanelAnswer]:
        """Answer with the person's panel after the block. An error becomes the panel's note.

        A `fresh` panel is a new message, even if a private one was clicked.
        """
        answer = PanelAnswer((await self.table_here(reply, table_id)).table.id)
        live = await self.display.visit(answer.table_id, reply)
        with live.answering(reply.person.id) as panel:
            try:
                yield answer
            except Exception as error:
                view = (await self.tables.get(answer.table_id)).scene(reply.person.id).view
                answer.note = f"⚠️ {explain(reply.say, error, view)}"
            was_clicked = panel.is_at(reply.clicked_id)
            await panel.answer(reply, answer.note, fresh=fresh, nearest=answer.nearest)
            # Two quick clicks on one list must not leave two tables writing to one message.
            is_moved_in = panel.is_at(reply.clicked_id) and not was_clicked
            if is_moved_in and await self.display.take_over(reply, answer.table_id):
                panel.redraw()

    async def show_panel(self, reply: Reply, table_id: str, *, fresh: bool = False) -> None:
        async with self.panel(reply, table_id, fresh=fresh):
            pass


def clicked(
    control: Control[*Parts],
) -> Callable[[Callable[[Any, Reply, *Parts], Awaitable[None]]], Callable[..., Awaitable[None]]]:
    """Handle a control. The handler takes a `reply`, and then each part of the control's id."""

    def decorate(handler: Any) -> Any:
        handler.control = control
        return handler

    return decorate


def slash(name: str) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    """Declare a command with the catalogue's texts `command-<name>` and `option-<parameter>`.

    The handler takes a `reply` first, as a click's handler does.
    """

    def decorate(handler: Any) -> app_commands.Command[Any, ..., None]:
        callback = _answered(handler)
        options = list(inspect.signature(callback).parameters)[2:]
        app_commands.rename(**{each: worded(f"option-{each}") for each in options})(callback)
        app_commands.describe(**{each: worded(f"option-{each}-about") for each in options})(
            callback
        )
        about = worded(f"command-{name}-about")
        return app_commands.command(name=worded(f"command-{name}"), description=about)(callback)

    return decorate


def _answered(handler: Any) -> Any:
    """Wrap a handler in `bot.answer`, and keep its `table_id` out of the command's options."""

    @functools.wraps(handler)
    async def callback(cog: Cog, interaction: discord.Interaction, /, **options: object) -> None:
        async with cog.bot.answer(interaction) as reply:
            await handler(cog, reply, **options)

    parameters = inspect.signature(handler).parameters.values()
    signature = inspect.Signature([each for each in parameters if each.name != "table_id"])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    return callback


def servers_only(command: Command) -> Command:
    """Limit a command to servers. discord.py's guild_only() would leave direct messages on."""
    app_commands.allowed_installs(guilds=True, users=False)(command)
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
