"""Which public posts that belong to no table have been made."""

from collections.abc import Collection
from typing import NamedTuple

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import insert
from bot.tables.storage.guilds import guild_statement

KEPT_FOR = 365 * 24 * 3600
"""Nothing asks about a post that has been neither made nor edited for this many seconds."""


class Key(NamedTuple):
    """A post's identity: its server, the id of what it is about, and its name there."""

    guild_id: int
    subject: str
    name: str


class Posted(NamedTuple):
    """What is known of a post. It has no edition before it is made, or once it is taken down."""

    edition: str | None = None
    message_id: int | None = None
    tries: int = 0
    """This goes into the nonce, as Discord refuses the nonce of a deleted message."""


class AnnouncementStore(Queries):
    """Reads and writes the `announcements` table."""

    async def load(self, key: Key) -> Posted:
        sql = "SELECT edition, message_id, tries FROM announcements"
        rows = await self._database.read(f"{sql} WHERE (guild_id, subject, name) = (?, ?, ?)", *key)
        return Posted(*rows[0]) if rows else Posted()

    async def save(self, key: Key, posted: Posted, now: float) -> None:
        row = insert("announcements", key._asdict() | posted._asdict() | {"at": now}, replace=True)
        await self._database.write(guild_statement(key.guild_id), row)

    async def subjects(self, name: str, message_ids: Collection[int]) -> list[str]:
        """Return what the posts of this name among these messages are about."""
        marks = ", ".join("?" * len(message_ids))
        sql = f"SELECT subject FROM announcements WHERE name = ? AND message_id IN ({marks})"
        return await self._column(sql, name, *message_ids)

    async def erase_expired(self, now: float) -> None:
        await self._commit("DELETE FROM announcements WHERE at < ?", now - KEPT_FOR)
