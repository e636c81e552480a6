"""Every change to a channel or a message, told to the bot and to whoever watches."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from tests.loopback.clock import Clock, timestamp
from tests.loopback.counters import Counters
from tests.loopback.errors import ApiError, Refusal, require
from tests.loopback.gateway import Gateway
from tests.loopback.message_rules import check_mentions, check_message
from tests.loopback.messages import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    MENTION,
    Attachment,
    Message,
    pinged,
    walk,
)
from tests.loopback.world import Channel, User


class Change(StrEnum):
    CREATE = "CREATE"
    UPDATE = "UPDATE"
    DELETE = "DELETE"


class Draft(NamedTuple):
    """What a request carries: its JSON, and its files by the index that the JSON knows them by."""

    body: dict
    uploads: dict[str, tuple[str, bytes]]


class Store:
    def __init__(self, bot: User, clock: Clock, gateway: Gateway, counters: Counters) -> None:
        self.channels: dict[int, Channel] = {}
        self.emojis: dict[int, str] = {}
        self.watchers: list[Callable[[Change, Message], None]] = []
        self.bot = bot
        self._clock = clock
        self._gateway = gateway
        self._counters = counters

    def channel(self, channel_id: int) -> Channel:
        if channel_id not in self.channels:
            raise ApiError(Refusal.UNKNOWN_CHANNEL)
        return self.channels[channel_id]

    def message(self, channel_id: int, message_id: int | None) -> Message:
        if message := self.channel(channel_id).messages.get(message_id):
            return message
        raise ApiError(Refusal.UNKNOWN_MESSAGE)

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels[channel.id] = channel
        self.announce(Change.CREATE, channel)
        return channel

    def delete_channel(self, channel: Channel) -> None:
        siblings = channel.guild.channels
        for gone in [each for each in siblings.values() if channel in (each, each.parent)]:
            del self.channels[gone.id], siblings[gone.id]
            gone.messages.clear()
        self.announce(Change.DELETE, channel)

    def announce(self, change: Change, channel: Channel) -> None:
        if channel.guild and channel.guild.has_bot_user:
            event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            data = channel.as_listed() | {"newly_created": change is Change.CREATE}
            self._gateway.dispatch(channel.guild, event, data, "guilds")

    def say(self, user: User, channel: Channel, text: str) -> Message:
        return self._post(Message(self._clock.snowflake(), channel, user, timestamp(), None, text))

    def send(
        self, channel: Channel, draft: Draft, extras: dict, invoker: User | None = None
    ) -> Message:
        """`invoker` is the user whose interaction this answers, if there is one."""
        flags = draft.body.get("flags") or 0
        require(invoker or not flags & EPHEMERAL, "only an interaction's message can be ephemeral")
        _refuse_if_locked(channel)
        flags |= EPHEMERAL * channel.forces_ephemeral
        owner = invoker if flags & EPHEMERAL else None
        blank = Message(self._clock.snowflake(), channel, self.bot, timestamp(), owner)
        message = self._written(blank, draft, flags)
        if not owner:
            _refuse_blocked_word(message)
        unguarded = {"parse": ["users"] if invoker else ["users", "roles", "everyone"]}
        allowed = draft.body.get("allowed_mentions")
        pings = pinged(message.prose, unguarded if allowed is None else allowed)
        if owner:
            pings &= {owner.id}
        return self._post(replace(message, pings=pings, extras=extras))

    def edit(self, old: Message, draft: Draft) -> Message:
        _refuse_if_locked(old.channel)
        if old.channel.archived and not old.owner:
            raise ApiError(Refusal.THREAD_ARCHIVED)
        # An edit can turn V2 on but never off, and cannot change who sees the message.
        flags = old.flags & ~LOADING | (draft.body.get("flags") or 0) & COMPONENTS_V2
        new = self._written(old, draft, flags)
        new = replace(new, revision=old.revision + 1, edited_at=timestamp())
        old.channel.messages[old.id] = new
        self._tell(Change.UPDATE, new)
        return new

    def delete(self, message: Message) -> None:
        self._tell(Change.DELETE, message.channel.messages.pop(message.id))

    def _written(self, old: Message, draft: Draft, flags: int) -> Message:
        """The message with the draft's fields in place of its own, if Discord allows that."""
        body = draft.body
        blanks = {"content": "", "components": [], "embeds": []}
        fields = {key: body[key] or blank for key, blank in blanks.items() if key in body}
        new = replace(old, flags=flags, attachments=self._attachments(old, draft), **fields)
        check_message(new)
        for part in walk(new.components):
            for emoji in filter(None, (each.get("emoji") for each in part.get("options", [part]))):
                if "id" in emoji and int(emoji["id"]) not in self.emojis:
                    raise ApiError(Refusal.INVALID_FORM_BODY, field="components.0.emoji.id")
        if (allowed := body.get("allowed_mentions")) is not None:
            check_mentions(allowed)
        elif MENTION.search(new.prose):
            self._counters.unguarded_mentions += 1
        return new

    def _attachments(self, old: Message, draft: Draft) -> tuple[Attachment, ...]:
        available = {str(each.id): each for each in old.attachments}
        for index, (filename, data) in draft.uploads.items():
            available[index] = Attachment(self._clock.snowflake(), filename, data)
        if "attachments" not in draft.body:
            return tuple(available.values())
        listed = [str(each["id"]) for each in draft.body["attachments"] or ()]
        require(available.keys() >= set(listed), "attachments lists a file that is not there")
        return tuple(available[key] for key in listed)

    def _post(self, message: Message) -> Message:
        channel = message.channel
        if channel.archived and not message.owner:
            channel.archived = False
            self.announce(Change.UPDATE, channel)
        channel.messages[message.id] = message
        self._tell(Change.CREATE, message)
        return message

    def _tell(self, change: Change, message: Message) -> None:
        if not message.owner and message.channel.has_bot:
            guild = message.channel.guild
            data = {"id": str(message.id)} if change is Change.DELETE else message.payload()
            intent = "guild_messages" if guild else "dm_messages"
            self._gateway.dispatch(guild, f"MESSAGE_{change}", data | message.channel.place, intent)
        for watcher in self.watchers:
            watcher(change, message)


def _refuse_if_locked(channel: Channel) -> None:
    if channel.locked:
        raise ApiError(Refusal.THREAD_LOCKED)


def _refuse_blocked_word(message: Message) -> None:
    channel = message.channel
    word = channel.guild and channel.needs_user_install and channel.guild.blocked_word
    if word and word in message.text:
        raise ApiError(Refusal.BLOCKED_BY_AUTOMOD)
