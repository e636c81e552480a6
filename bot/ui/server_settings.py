"""The one way to change a server's settings. The caller checks who may."""

import asyncio
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.model import calendar
from bot.model.options import ServerSettings
from bot.seasons.service import NEWS
from bot.ui.client import EasyPeasy

_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def change_settings(bot: EasyPeasy, guild_id: int, **changes: object) -> ServerSettings:
    # Without the lock, one of two simultaneous changes would be lost.
    async with _locks.setdefault(guild_id, asyncio.Lock()):
        chosen = replace(await bot.settings_of(guild_id), **changes)
        if changes.keys() & {"news_channel", "timezone"}:
            # The job is stored first, since without the setting it does nothing, and ends.
            due = calendar.next_morning(bot.now(), chosen.timezone)
            await bot.jobs.schedule(NEWS, str(guild_id), due)
        if changes:
            await bot.store.guilds.save_settings(guild_id, chosen)
    return chosen
