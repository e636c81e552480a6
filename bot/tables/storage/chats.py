"""A chat's id identifies its people, so `tables` stores a negative number in its place."""

from collections.abc import Iterator
from typing import Any

from bot.infra.storage.statements import Lookup, Statement, insert
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Location, Surface

CHANNEL_COLUMNS = ("channel_id", "parent_id")
"""These columns of `tables` may hold a chat. Each needs an index of its negative values."""


def stored_channel(channel_id: str) -> str:
    """Return SQL for the number that stands for this chat, which is NULL if none does."""
    return f"(SELECT -chat FROM chats WHERE chat_id = {channel_id})"


def real_channel(column: str) -> str:
    """Return SQL for the real channel id behind a column of `tables`, chat or not."""
    return f"coalesce((SELECT chat_id FROM chats WHERE chat = -{column}), {column})"


LOCATION = "surface, tables.guild_id, " + ", ".join(
    f"{real_channel(column)} AS {column}" for column in CHANNEL_COLUMNS
)


def location_in(row: Any) -> Location:
    return Location(Surface(row["surface"]), row["guild_id"], row["channel_id"], row["parent_id"])


def is_chat(guild_id: int, channel_id: int) -> bool:
    return guild_id == NO_GUILD and channel_id != NO_CHANNEL


def keep_chat(guild_id: int, channel_id: int) -> Iterator[Statement]:
    if is_chat(guild_id, channel_id):
        yield insert("chats", {"chat_id": channel_id}, on_conflict="(chat_id) DO NOTHING")


def channel_lookup(column: str, guild_id: int, channel_id: int) -> Lookup:
    sql = stored_channel(f":{column}") if is_chat(guild_id, channel_id) else f":{column}"
    return Lookup(column, sql, {column: channel_id})
