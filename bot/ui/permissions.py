"""The permissions that the bot needs, and no more."""

import discord

from bot.text.catalogue import Language

FOR_PICTURES = ("attach_files", "embed_links")
"""Without these the board is text alone."""
ALL = (
    "view_channel",
    "send_messages",
    "send_messages_in_threads",
    "create_public_threads",
    *FOR_PICTURES,
)


def needed_to_post(*, in_thread: bool, new_thread: bool = False) -> tuple[str, ...]:
    if new_thread:
        return ("view_channel", "create_public_threads", "send_messages_in_threads")
    return ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")


def missing(granted: discord.Permissions, names: tuple[str, ...]) -> list[str]:
    return [] if granted.administrator else [name for name in names if not getattr(granted, name)]


def missing_for(interaction: discord.Interaction, names: tuple[str, ...]) -> list[str]:
    # In a direct message Discord lists too few permissions, and the bot needs none.
    return missing(interaction.app_permissions, names) if interaction.guild_id else []


def named(say: Language, names: list[str]) -> str:
    return say("list-comma").join(say(f"permission-{name.replace('_', '-')}") for name in names)


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(ALL, True))
    return discord.utils.oauth_url(application_id, permissions=wanted)
