"""Run the real bot on simcord, a simulated Discord."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord

from bot.app import open_bot
from bot.cli import simcord_internals as internals
from bot.cli.common import fail
from bot.cli.stand_ins import StandIns
from bot.discord_io.timing import NO_PAUSES
from bot.tables.model.options import ServerSettings
from bot.tables.model.table import Person

PEOPLE = ("Ann", "Bo", "Christopher", "Dana", "Eli", "さくら")
POLL_SECONDS = 0.15
PATIENCE_SECONDS = 9
"""The bot may work this long on a click. In tests simcord also waits out any timer due within this
time, so it must stay under the 10 s to the first reminder of a fast game."""


@dataclass
class Demo:
    """A demo is a simulated server with the bot and some people, and the page that shows it."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]
    preview: Any
    pages: internals.Pages
    stand_ins: StandIns
    _looked_at: object = None

    @property
    def url(self) -> str:
        return str(self.preview.url)

    async def open_solo_lobby(self) -> None:
        await self.people[0].slash(self.channel, "easypeasy", computers=1)
        await self.preview.refresh()

    async def keep_page_fresh(self) -> None:
        """Keep the page up to date and the clock running until the page is closed."""
        closed = asyncio.ensure_future(self.preview.wait_closed())
        try:
            while not closed.done():
                await asyncio.sleep(POLL_SECONDS)
                await self.tick()
        finally:
            closed.cancel()

    async def tick(self) -> None:
        """Let the stand-ins move, and bring the simulated clock and the pages up to date."""
        with internals.as_the_bot(self.env):
            # Looking for new games takes many queries, so it waits until something has happened.
            news = len(self.env.http_requests), self.stand_ins.all_but, self.pages.skipped
            if news != self._looked_at:
                self._looked_at = news
                await self.stand_ins.begin_own_time_games()
            await self.stand_ins.take_turns()
        self.pages.catch_up(max(time.time() + self.pages.skipped - self.env.now().timestamp(), 0))


@asynccontextmanager
async def open_simulation(
    language: str, port: int = 0, random: Random | None = None
) -> AsyncIterator[Demo]:
    locale = "en-US" if language == "en" else language
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(internals.locales(lambda user_id: locale))
        bot = await stack.enter_async_context(
            open_bot(folder / "demo.db", NO_PAUSES, random=random, shard_count=1)
        )
        env = simcord.Env(bot, shard_count=1, settle_timeout=PATIENCE_SECONDS)
        stack.enter_context(internals.in_real_time(env))
        stack.enter_context(internals.honouring_nonces())
        internals.name_the_bot(env)
        internals.install_faces(env)
        internals.draw_faces(env)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.enter_context(internals.page_like_discord(folder, env, locale))
        guild = env.create_guild("Demo")
        # The page shows one channel, so a table in a thread could not be reached.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel(
            "card-table", overwrites={guild.default_role: no_threads}
        )
        await bot.store.guilds.save_settings(guild.id, ServerSettings(threads=False))
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        people = [
            guild.add_member(env.create_user(name), roles=[managers] if name == PEOPLE[0] else [])
            for name in PEOPLE
        ]
        await env.settle()
        page = env.preview(
            channel, viewers=people, layout="channel", locale=locale, port=port or None
        )
        try:
            preview = await stack.enter_async_context(page)
        except (OSError, simcord.SetupError):
            if not port:
                raise
            fail(f"Port {port} is not free. Choose another with --port.")
        stand_ins = StandIns(
            bot, random or Random(), guild.id, [Person(e.id, e.name) for e in people]
        )
        pages = internals.Pages(env, preview, stand_ins)
        yield Demo(env, channel, people, preview, pages, stand_ins)
