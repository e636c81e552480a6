"""The Discord client, and the one function through which every interaction is answered."""

import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from random import Random
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.ai.players import Thinker
from bot.discord_io import faults
from bot.discord_io.announcer import Announcer
from bot.discord_io.direct import DirectMessages
from bot.discord_io.discord_internals import PatientBot
from bot.discord_io.faces import Faces
from bot.discord_io.gateway_monitor import GatewayMonitor
from bot.discord_io.metrics import Metrics
from bot.discord_io.pacer import Pacer
from bot.discord_io.parts import notice
from bot.discord_io.registration import register_commands
from bot.discord_io.reply import Reply
from bot.discord_io.router import Router
from bot.discord_io.sender import MessageSender
from bot.discord_io.threads import Threads
from bot.discord_io.timing import Timing
from bot.discord_io.visibility import Visibility
from bot.infra.background import Background, log_failure
from bot.infra.jobs import Jobs
from bot.infra.storage.errors import DamageError, WriteError
from bot.infra.text.catalogue import Language, language
from bot.table_ui.errors import explain
from bot.table_ui.live.display import Display
from bot.table_ui.live.message_state import MessageStateBuffer
from bot.table_ui.live.waiting_line import WaitingLine
from bot.table_ui.live.writer import Services
from bot.table_ui.slots import Unplayed
from bot.tables.model.location import NO_GUILD, Location, Surface
from bot.tables.model.options import ServerSettings
from bot.tables.nicknames import Nicknames
from bot.tables.retention import Retention
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Reach, Uptime

T = TypeVar("T")
SettingsListener = Callable[[int, ServerSettings, ServerSettings], Awaitable[None]]

log = logging.getLogger(__name__)


def now() -> float:
    """Return the time from discord.py's clock, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class EasyPeasy(PatientBot):
    """The Discord client, which holds every service that the cogs use."""

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        random: Random,
        timing: Timing,
        cog_modules: Sequence[str],
        shard_count: int | None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.now: Callable[[], float] = now
        self.store = store
        self.thinker = thinker
        self.random = random
        self.settings_listeners: list[SettingsListener] = []
        """Each listener gets a server's id and its old and new settings, before they are saved."""
        self.unplayed_games: dict[str, Callable[[Reply], Awaitable[list[Unplayed]]]] = {}
        """Each feature lists here, under its name, the games that a person has yet to begin."""
        self.timing = timing
        self.background = background = Background()
        self.metrics = Metrics()
        self.router = Router()
        self.faces = Faces(now)
        self.sender = MessageSender(self, self.faces, store.preferences, self.metrics, now)
        self.pacer = Pacer(background, timing.between_calls)
        self.message_state = MessageStateBuffer(store.messages, background, timing.bookkeeping)
        self.uptime = Uptime(now, lambda: self.shard_count or 1, timing.heartbeat)
        store.database.write_listeners.append(self.uptime.note_write)
        self.gateway = GatewayMonitor(self, self.uptime)
        self.uptime.reach_of = self._reach_of
        self.threads = Threads(self, self.pacer, now)
        self.announcer = Announcer(self.sender, self.pacer, store.announcements, now)
        self.visibility = Visibility(self, self.pacer)
        self.tables = Tables(
            store,
            thinker,
            background,
            self.uptime,
            self.gateway.check,
            random,
            timing.computer_pause,
        )
        self.retention = Retention(self.tables, store, background, now)
        self.jobs = Jobs(store.jobs, background, now)
        self.nicknames = Nicknames(self.tables, store)
        slow_pacer = Pacer(background, timing.between_direct_messages)
        self.direct = DirectMessages(self, self.sender, store.preferences, self.pacer, slow_pacer)
        services = Services(
            *(self, self.tables, self.sender, self.pacer, self.message_state),
            *(background, self.metrics, now, timing, self.is_guest_at),
            *(self.threads, store, self.direct),
            WaitingLine(background, now, timing.between_waiting_panels),
        )
        self.display = Display(services)
        self._cog_modules = cog_modules
        self._shared: dict[object, Any] = {}
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        for module in self._cog_modules:
            for cog in vars(import_module(module)).values():
                if isinstance(cog, commands.CogMeta) and cog.__module__ == module:
                    await self.add_cog(cog(self))
        await self.store.preferences.load()
        await register_commands(self)
        await self.retention.start_up()
        await self.tables.start_up()
        self.tables.job_listeners.append(self.jobs.poke)

    def shared(self, make: "Callable[[EasyPeasy], T]") -> T:
        """Return this bot's one object of a kind that several cogs use, making it if need be."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast("T", self._shared[make])

    def is_guest_at(self, location: Location) -> bool:
        """Tell whether the bot is no member there, and so can speak only through interactions."""
        if location.guild_id == NO_GUILD:
            return location.surface is not Surface.DIRECT
        return self.retention.has_only_commands(location.guild_id)

    def _reach_of(self, guild_id: int) -> Reach:
        if (guild := self.get_guild(guild_id)) is None:
            is_expected = guild_id == NO_GUILD or self.retention.has_only_commands(guild_id)
            return Reach.PRESENT if is_expected else Reach.ABSENT
        if not guild.unavailable:
            return Reach.PRESENT
        is_loading = self.gateway.is_loading(self.uptime.shard_of(guild_id))
        return Reach.LOADING if is_loading else Reach.ABSENT

    async def _note_visit(self, reply: Reply) -> None:
        """Record a commands-only server. Only a command proves it, as buttons outlive removal."""
        if not (reply.is_guest and reply.guild_id != NO_GUILD):
            return
        is_known = self.retention.has_only_commands(reply.guild_id)
        if is_known or reply.interaction.type is discord.InteractionType.application_command:
            with suppress(WriteError, DamageError):  # The handler will hit the same error.
                await self.retention.note_visit(reply.guild_id)
            if not is_known:
                self.uptime.announce()

    async def settings_of(self, guild_id: int) -> ServerSettings:
        """Return the settings minus deleted channels, which could otherwise block every table."""
        settings, guild = await self.store.guilds.settings(guild_id), self.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return settings
        return replace(settings, channels=tuple(filter(guild.get_channel, settings.channels)))

    def language_of(self, interaction: discord.Interaction) -> Language:
        chosen = self.store.preferences.of(interaction.user.id).language
        return language(chosen or interaction.locale.value)

    async def public_language(self, reply: Reply) -> Language:
        return language((await self.settings_of(reply.guild_id)).language or reply.say.code)

    async def on_message(self, message: discord.Message) -> None:
        """Skip discord.py's search for prefix commands, because the bot has none."""

    async def on_error(self, event: str, /, *arguments: object, **options: object) -> None:
        log_failure(f"The event {event}", sys.exception())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            async with self.answer(interaction) as reply:
                await self.router.dispatch(reply)

    @asynccontextmanager
    async def answer(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """Yield a Reply that defers if the block is slow. An error is explained in private."""
        reply = Reply(interaction, self.language_of(interaction), self.sender, self.metrics, now())
        self.background.set_timer(reply, self.timing.defer_after, reply.defer)
        try:
            await self._note_visit(reply)
            yield reply
        except Exception as error:
            explanation = notice(explain(reply.say, error))
            try:
                if not faults.is_shut_out(error):
                    await reply.private(explanation)
            except faults.DISCORD_ERRORS as failure:
                self.sender.report("A player could not be told what went wrong", failure)
        finally:
            self.background.cancel_timer(reply)
            self.display.saw_answer(reply)
            if reply.is_guest and reply.is_answered:
                self.dispatch("guest_answer", reply)  # Only its token can post there.
            if self.nicknames.is_news(reply.guild_id, reply.person):
                self.background.spawn(self.nicknames.follow(reply.guild_id, reply.person))

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handle errors raised before a command's `answer`, as for a command that is gone."""
        if interaction.type is discord.InteractionType.application_command:
            async with self.answer(interaction):
                raise error
        else:
            log.error("Autocomplete failed", exc_info=error)
