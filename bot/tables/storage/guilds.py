"""Servers: their settings, and whether the bot is still in them."""

from typing import NamedTuple

import msgspec

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert, update
from bot.tables.model.location import NO_GUILD
from bot.tables.model.options import ServerSettings


class Membership(NamedTuple):
    """The bot's standing in a server. Both times are None while it is a member."""

    removed_at: float | None = None
    visited_at: float | None = None
    """This is when a server that has only the commands last used them."""


def guild_statement(guild_id: int) -> Statement:
    """Register a server. Commit this with its first data, so that retention can erase it later."""
    return insert("guilds", {"id": guild_id}, on_conflict="DO NOTHING")


class GuildStore(Queries):
    """Reads and writes the `guilds` table."""

    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._database.read(
            "SELECT settings FROM guilds WHERE id = ? AND settings IS NOT NULL", guild_id
        )
        return msgspec.json.decode(rows[0][0], type=ServerSettings) if rows else ServerSettings()

    async def save_settings(self, guild_id: int, settings: ServerSettings) -> None:
        await self._commit(
            "INSERT INTO guilds (id, settings) VALUES (?1, ?2)"
            " ON CONFLICT (id) DO UPDATE SET settings = ?2",
            *(guild_id, msgspec.json.encode(settings).decode()),
        )

    async def known(self) -> dict[int, Membership]:
        """Return each server of which anything is stored."""
        sql = "SELECT id, removed_at, visited_at FROM guilds WHERE id != ?"
        return {id_: Membership(*times) for id_, *times in await self._database.read(sql, NO_GUILD)}

    async def note(self, guild_id: int, membership: Membership) -> None:
        values = {"id": guild_id, **membership._asdict()}
        await self._database.write(guild_statement(guild_id), update("guilds", "id", values))
