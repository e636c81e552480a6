"""A chat's id tells who its people are, so `tables` holds a negative number in its place."""

from collections.abc import Iterator

from bot.model.table import NO_GUILD
from bot.storage.statements import Lookup, Statement, insert

CHANNEL_COLUMNS = ("channel_id",)
"""Those of `tables` that may hold a chat. Each needs an index of its negative values."""


def stored_channel(channel_id: str) -> str:
    """SQL for the number that stands for this chat, or NULL if none does."""
    return f"(SELECT -chat FROM chats WHERE chat_id = {channel_id})"


def real_channel(column: str) -> str:
    """SQL for the id that a column of `tables` stands for, whether or not it is a chat's."""
    return f"coalesce((SELECT chat_id FROM chats WHERE chat = -{column}), {column})"


def is_chat(guild_id: int, channel_id: int | None) -> bool:
    """A private table's own number is none."""
    return guild_id == NO_GUILD and channel_id is not None and channel_id > 0


def keep_chat(guild_id: int, channel_id: int | None) -> Iterator[Statement]:
    if is_chat(guild_id, channel_id):
        yield insert("chats", {"chat_id": channel_id}, on_conflict="(chat_id) DO NOTHING")


def channel_lookup(column: str, guild_id: int, channel_id: int | None) -> Lookup:
    sql = stored_channel(f":{column}") if is_chat(guild_id, channel_id) else f":{column}"
    return Lookup(column, sql, {column: channel_id})
