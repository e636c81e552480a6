"""The Discord client, and the one function through which every interaction is answered."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from random import Random

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.ai.thinker import Thinker
from bot.background import Background
from bot.model.options import ServerSettings
from bot.storage.errors import WriteError
from bot.storage.store import Store
from bot.tables.archive import Archive
from bot.tables.retention import Retention
from bot.tables.service import Tables
from bot.ui import faults, permissions
from bot.ui.gauges import Gauges
from bot.ui.live.display import Display
from bot.ui.live.panels import BURIED_UNDER
from bot.ui.reply import Reply
from bot.ui.router import Router
from bot.ui.screens.explanations import EXPECTED_ERRORS, explain
from bot.ui.screens.parts import notice
from bot.ui.timing import Timing
from bot.ui.translator import CatalogueTranslator

MOST_LAUNCHES = 100
LONGEST_LAUNCH_PAUSE = 120

log = logging.getLogger(__name__)


def now() -> float:
    """Through discord.py, whose clock a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class EasyPeasy(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        random: Random,
        timing: Timing,
        extensions: Sequence[str],
        shard_count: int | None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.now: Callable[[], float] = now
        self.store = store
        self.thinker = thinker
        self.timing = timing
        self.background = Background()
        self.gauges = Gauges()
        self.router = Router()
        self.tables = Tables(store, thinker, self.background, now, random, timing.computer_pause)
        self.archive = Archive(self.tables, store, thinker)
        self.retention = Retention(self.tables, store, now)
        self.display = Display(
            self, self.tables, store.messages, self.background, self.gauges, now, timing
        )
        self._extensions_to_load = extensions
        self._launches: Counter[int] = Counter()
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        for extension in self._extensions_to_load:
            await self.load_extension(extension)
        await self.tree.set_translator(CatalogueTranslator())
        await self.tree.sync()
        await self.tables.resume()
        await self.display.resume()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        """discord.py retries by calling this again every 5 s, until the stack overflows."""
        failures = self._launches[shard_id]
        self._launches[shard_id] += 1
        if failures == MOST_LAUNCHES:
            raise discord.GatewayNotFound
        if failures:
            await asyncio.sleep(min(2**failures - 2, LONGEST_LAUNCH_PAUSE))
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def settings_of(self, guild_id: int) -> ServerSettings:
        """Without channels that have been deleted since, which would shut out every table."""
        settings, guild = await self.store.guilds.settings(guild_id), self.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return settings
        return replace(settings, channels=tuple(filter(guild.get_channel, settings.channels)))

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            async with self.answer(interaction) as reply:
                await self.router.dispatch(reply)

    @asynccontextmanager
    async def answer(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """Defers if the body is slow, and explains or apologises if it raises."""
        reply = Reply(interaction, self.gauges)
        self.background.set_timer(("defer", interaction.id), self.timing.defer_after, reply.defer)
        self._note_permissions(reply)
        try:
            try:
                yield reply
            except EXPECTED_ERRORS as error:
                if isinstance(error, WriteError):
                    log.warning("The database refused a write: %s", error)
                await reply.private(notice(explain(reply.say, error)))
        except Exception as error:
            await self._apologise(reply, error)
        finally:
            self.background.cancel_timer(("defer", interaction.id))
            if reply.posted_privately and (table_id := self.tables.id_in(reply.channel_id)):
                self.display.panels.bury(table_id, BURIED_UNDER, reply.person.id)

    def _note_permissions(self, reply: Reply) -> None:
        interaction = reply.interaction
        to_post = permissions.needed_to_post(
            in_thread=isinstance(interaction.channel, discord.Thread)
        )
        self.display.saw_permissions(
            reply.channel_id,
            may_post=not permissions.missing_for(interaction, to_post),
            may_upload=not permissions.missing_for(interaction, ("attach_files",)),
        )

    async def _apologise(self, reply: Reply, error: Exception) -> None:
        incident = secrets.token_hex(4)
        if isinstance(error, faults.DISCORD_ERRORS) and not isinstance(error, OSError):
            log.warning("Incident %s: Discord answered %s", incident, faults.describe(error))
            if isinstance(error, discord.HTTPException) and error.status in (401, 404):
                return  # The interaction has lapsed, so nothing can be said through it.
        else:
            log.error("Incident %s", incident, exc_info=error)
        try:
            await reply.private(notice(reply.say("error-unexpected", id=incident)))
        except faults.DISCORD_ERRORS as failure:
            log.warning("Incident %s could not be told: %s", incident, faults.describe(failure))

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Errors from before a command's own `answer`, such as one that Discord still lists."""
        if interaction.type is discord.InteractionType.application_command:
            await self._apologise(Reply(interaction, self.gauges), error)
        else:
            log.error("Autocomplete failed", exc_info=error)
