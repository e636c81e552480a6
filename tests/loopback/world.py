"""Users, guilds and channels, and how Discord describes them."""

from dataclasses import dataclass, field

from discord import ChannelType, Permissions

from tests.loopback.errors import ApiError, Refusal
from tests.loopback.limits import Bucket

LONG_AGO = "2020-01-01T00:00:00+00:00"
EVERYONE = Permissions(view_channel=True, send_messages=True, use_application_commands=True)
MODERATOR = EVERYONE | Permissions(
    manage_messages=True, manage_channels=True, manage_threads=True, manage_guild=True
)
BOT = EVERYONE | Permissions(
    attach_files=True, embed_links=True, send_messages_in_threads=True, create_public_threads=True
)
FOLLOW_UPS_WITHOUT_INSTALL = 5
VIEW = Permissions(view_channel=True)
OBFUSCATED = 1 << 17
BOT_IN_DM = Permissions(attach_files=True, embed_links=True, mention_everyone=True)


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    locale: str = "en-US"
    moderator: bool = False
    bot: bool = False

    def payload(self) -> dict:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member(self, channel: "Channel | None" = None) -> dict:
        """An interaction says what its members may do in its channel."""
        rights = MODERATOR if self.moderator else EVERYONE
        is_shut_out = channel is not None and not channel.is_read_by(self)
        return {
            "user": self.payload(),
            "roles": [str(self.id)] if self.bot else [],
            "joined_at": LONG_AGO,
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str(0 if is_shut_out else rights.value),
        }


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    name: str
    bot: User
    has_bot_user: bool = True
    has_commands: bool = True
    """Without them, only those who have installed the app for themselves can use it here."""
    allows_external_apps: bool = True
    has_removed_bot: bool = False
    """Its commands went with it, but the buttons on its old messages can still be pressed."""
    is_available: bool = True
    blocked_word: str | None = None
    """AutoMod refuses it in the public answers of an app that only the user has installed."""
    thread_bucket: Bucket = field(default_factory=lambda: Bucket("threads"), repr=False)
    channels: dict[int, "Channel"] = field(default_factory=dict, repr=False)

    def summary(self) -> dict:
        return {
            "id": str(self.id),
            "name": self.name,
            "icon": None,
            "owner": False,
            "features": [],
            "permissions": str(BOT.value),
        }

    def payload(self) -> dict:
        channels = self.channels.values()
        threads = (each for each in channels if each.parent and not each.is_hidden_from_bot)
        return self.summary() | {
            "owner_id": "1",
            "preferred_locale": "en-US",
            "member_count": 1,
            "members": [self.bot.member()],
            "roles": [_role(self.id, "@everyone", EVERYONE), _role(self.bot.id, "Bot", BOT)],
            "channels": [each.as_listed() for each in channels if not each.parent],
            "threads": [each.payload() for each in threads if not each.archived],
        }


def _role(role_id: int, name: str, permissions: Permissions) -> dict:
    return {"id": str(role_id), "name": name, "permissions": str(permissions.value)}


def _overwrite(whom: Guild | User, allow: int = 0, deny: int = 0) -> dict:
    """A server's id is also that of its role for everyone."""
    kind = int(isinstance(whom, User))
    return {"id": str(whom.id), "type": kind, "allow": str(allow), "deny": str(deny)}


@dataclass(eq=False, slots=True)
class Channel:
    """A text channel; with a parent, a thread; with a recipient, a direct message.

    With none of these it is a group's chat, of which the bot is no member.
    """

    id: int
    name: str
    guild: Guild | None = field(repr=False)
    parent: "Channel | None" = None
    recipient: User | None = None
    owner: User | None = None
    """Who opened the thread."""
    readers: tuple[User, ...] | None = None
    """If set, the only people who may view the channel."""
    archived: bool = False
    locked: bool = False
    shuts_bot_out: bool = False
    """Whatever `app_permissions` says, as in a private thread that the bot has not joined."""
    denied: Permissions = field(default_factory=Permissions.none, repr=False)
    messages: dict = field(default_factory=dict, repr=False)
    """The newest copy of each message by its id, oldest message first."""
    nonces: dict = field(default_factory=dict, repr=False)
    waiting: list = field(default_factory=list, repr=False)
    """Interactions whose first answer is still due."""
    bucket: Bucket = field(default_factory=lambda: Bucket("channel"), repr=False)

    @property
    def app_permissions(self) -> Permissions:
        if not (self.guild and self.guild.has_commands):
            return BOT_IN_DM
        return Permissions(BOT.value & ~(self.parent or self).denied.value)

    @property
    def has_bot(self) -> bool:
        is_member = self.guild.has_bot_user if self.guild else self.recipient is not None
        return is_member and not self.shuts_bot_out

    @property
    def is_hidden_from_bot(self) -> bool:
        return (self.parent or self).denied.view_channel

    def is_read_by(self, user: User) -> bool:
        readers = (self.parent or self).readers
        return readers is None or user in readers

    @property
    def needs_user_install(self) -> bool:
        return not self.guild.has_commands if self.guild else self.recipient is None

    @property
    def forces_ephemeral(self) -> bool:
        return self.needs_user_install and bool(self.guild) and not self.guild.allows_external_apps

    @property
    def place(self) -> dict:
        """The keys by which an event names this channel."""
        guild = {"guild_id": str(self.guild.id)} if self.guild else {}
        return {"channel_id": str(self.id), **guild}

    def demand(self, permission: str) -> None:
        if not self.has_bot:
            raise ApiError(Refusal.MISSING_ACCESS)
        if self.guild and not getattr(self.app_permissions, permission):
            hidden = permission == "view_channel"
            raise ApiError(Refusal.MISSING_ACCESS if hidden else Refusal.MISSING_PERMISSIONS)

    def payload(self) -> dict:
        if not (self.guild or self.recipient):
            group = {"type": ChannelType.group.value, "name": self.name, "owner_id": "1"}
            return {"id": str(self.id), **group}
        if not self.guild:
            recipients = [self.recipient.payload()]
            return {"id": str(self.id), "type": ChannelType.private.value, "recipients": recipients}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        return common | (self._as_thread() if self.parent else self._as_text_channel())

    def as_listed(self) -> dict:
        """The gateway obfuscates a channel that the bot may not view."""
        if self.parent or not self.is_hidden_from_bot:
            return self.payload()
        overwrites = [_overwrite(self.guild, deny=VIEW.value)]
        hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": overwrites}
        return self.payload() | hidden

    def _as_text_channel(self) -> dict:
        denied = self.denied.value
        overwrites = [_overwrite(self.guild.bot, allow=VIEW.value & ~denied, deny=denied)]
        if self.readers is not None:
            overwrites.append(_overwrite(self.guild, deny=VIEW.value))
            overwrites += (_overwrite(each, allow=VIEW.value) for each in self.readers)
        return {"type": ChannelType.text.value, "position": 0, "permission_overwrites": overwrites}

    def _as_thread(self) -> dict:
        return {
            "type": ChannelType.public_thread.value,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }
