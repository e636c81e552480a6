"""Builds the bot from its parts, and saves what is pending when it closes."""

import pkgutil
import runpy
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom

if __name__ == "__main__":  # Some hosts run this file directly, without installing the package.
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    runpy.run_module("bot")

import cogs
from bot.ai.players import Thinker
from bot.core.client import EasyPeasy
from bot.discord_io.timing import Timing
from bot.infra.storage.errors import DamageError, WriteError
from bot.tables.storage.store import open_store


@asynccontextmanager
async def open_bot(
    database: Path,
    timing: Timing,
    *,
    thinker: Thinker | None = None,
    random: Random | None = None,
    shard_count: int | None = None,
) -> AsyncIterator[EasyPeasy]:
    """Yield a bot that is ready to log in. By default the operating system supplies shuffles."""
    cog_modules = [module.name for module in pkgutil.iter_modules(cogs.__path__, "cogs.")]
    async with open_store(database) as store:
        thinker, random = thinker or Thinker(), random or SystemRandom()
        bot = EasyPeasy(store, thinker, random, timing, cog_modules, shard_count)
        try:
            yield bot
        finally:
            await bot.background.close()
            await bot.message_state.save()
            with suppress(WriteError, DamageError):  # The last heartbeat serves if this fails.
                await bot.tables.save_uptime()
