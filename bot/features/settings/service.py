"""The one way to change a server's settings. The caller checks who may."""

from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.infra.locks import Locks
from bot.tables.model.options import ServerSettings

_lock = Locks()


async def change_settings(bot: EasyPeasy, guild_id: int, **changes: object) -> ServerSettings:
    # Without the lock, one of two simultaneous changes would be lost.
    async with _lock(guild_id):
        old = await bot.settings_of(guild_id)
        chosen = replace(old, **changes)
        if chosen.timezone != old.timezone:
            chosen = replace(chosen, earlier_zones=(*old.earlier_zones, (bot.now(), old.timezone)))
        for listener in bot.settings_listeners:
            await listener(guild_id, old, chosen)
        if changes:
            await bot.store.guilds.save_settings(guild_id, chosen)
    return chosen
