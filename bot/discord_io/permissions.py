"""The permissions that the bot needs, and no more."""

from collections.abc import Collection

import discord

from bot.infra.text.catalogue import Language
from bot.tables.model.location import NO_CHANNEL

FOR_PICTURES = ("attach_files", "embed_links")
"""Without these permissions the board has no picture."""
FOR_A_THREAD = ("view_channel", "send_messages_in_threads", "create_public_threads")
ALL = ("send_messages", *FOR_A_THREAD, *FOR_PICTURES)


def missing(granted: discord.Permissions, names: tuple[str, ...]) -> list[str]:
    return [] if granted.administrator else [name for name in names if not getattr(granted, name)]


def missing_for(interaction: discord.Interaction, names: tuple[str, ...]) -> list[str]:
    # Where the bot is no member, as in a direct message, nobody can grant it permissions.
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return missing(interaction.app_permissions, names) if is_member else []


def missing_to_post(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    to_send = "send_messages_in_threads" if in_thread else "send_messages"
    return missing_for(interaction, ("view_channel", to_send))


def public_parent(channel: object) -> int:
    """Return the id of a public thread's parent, all of whose readers can read the thread."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return NO_CHANNEL


def may_post_in(channel: discord.TextChannel) -> bool:
    return not missing(channel.permissions_for(channel.guild.me), ("view_channel", "send_messages"))


def first_open_channel(
    guild: discord.Guild, allowed: Collection[int] = ()
) -> discord.TextChannel | None:
    """Find a channel in which everyone, the bot included, can read and write."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        rights = channel.permissions_for(guild.me), channel.permissions_for(guild.default_role)
        is_allowed = channel.id in allowed or not allowed
        if is_allowed and all(each.view_channel and each.send_messages for each in rights):
            return channel
    return None


def named(say: Language, names: list[str]) -> str:
    return say("list-comma").join(say(f"permission-{name.replace('_', '-')}") for name in names)


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(ALL, True))
    return discord.utils.oauth_url(application_id, permissions=wanted)


def user_install_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"
