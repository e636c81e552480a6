"""A chat's id tells who its people are, so `tables` holds a negative number in its place."""

from collections.abc import Iterator
from typing import Any

from bot.infra.storage.statements import Lookup, Statement, insert
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Location, Surface

CHANNEL_COLUMNS = ("channel_id", "parent_id")
"""Those of `tables` that may hold a chat. Each needs an index of its negative values."""


def stored_channel(channel_id: str) -> str:
    """SQL for the number that stands for this chat, or NULL if none does."""
    return f"(SELECT -chat FROM chats WHERE chat_id = {channel_id})"


def real_channel(column: str) -> str:
    """SQL for the id that a column of `tables` stands for, whether or not it is a chat's."""
    return f"coalesce((SELECT chat_id FROM chats WHERE chat = -{column}), {column})"


LOCATION = "surface, tables.guild_id, " + ", ".join(
    f"{real_channel(column)} AS {column}" for column in CHANNEL_COLUMNS
)


def location_in(row: Any) -> Location:
    """Read the columns that `LOCATION` selects."""
    return Location(Surface(row["surface"]), row["guild_id"], row["channel_id"], row["parent_id"])


def is_chat(guild_id: int, channel_id: int) -> bool:
    return guild_id == NO_GUILD and channel_id != NO_CHANNEL


def keep_chat(guild_id: int, channel_id: int) -> Iterator[Statement]:
    if is_chat(guild_id, channel_id):
        yield insert("chats", {"chat_id": channel_id}, on_conflict="(chat_id) DO NOTHING")


def channel_lookup(column: str, guild_id: int, channel_id: int) -> Lookup:
    sql = stored_channel(f":{column}") if is_chat(guild_id, channel_id) else f":{column}"
    return Lookup(column, sql, {column: channel_id})
