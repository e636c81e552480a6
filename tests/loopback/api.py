"""What each route does. No method awaits, so a request takes effect whole or not at all."""

import re
from base64 import b64decode
from dataclasses import dataclass, field

from tests.loopback.clock import Clock
from tests.loopback.commands import check_commands
from tests.loopback.counters import Counters
from tests.loopback.errors import ApiError, Refusal, require, require_length
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Answer, Callback, Interaction, Interactions, Kind, Token
from tests.loopback.message_rules import check_choices
from tests.loopback.messages import EPHEMERAL, LOADING, Message
from tests.loopback.store import Change, Draft, Store
from tests.loopback.world import FOLLOW_UPS_WITHOUT_INSTALL, Channel, Guild, User

NONCE_LIFE = 120.0
"""Discord promises "a few minutes"; this is the short end of that."""
ENTRY_POINT = 4
CALLBACKS = {
    Kind.COMMAND: {Callback.MESSAGE, Callback.DEFERRED_MESSAGE},
    Kind.COMPONENT: set(Callback) - {Callback.CHOICES},
    Kind.AUTOCOMPLETE: {Callback.CHOICES},
}


@dataclass(slots=True)
class Call:
    """A request, with whichever of the last three its path names."""

    path: dict[str, str]
    query: dict[str, str]
    draft: Draft
    channel: Channel | None = None
    token: Token | None = None
    interaction: Interaction | None = None


@dataclass
class Api:
    bot: User
    guilds: dict[int, Guild]
    clock: Clock
    store: Store
    interactions: Interactions
    gateway: Gateway
    counters: Counters
    user_install: bool
    commands: list[dict] = field(default_factory=list)
    application: dict = field(default_factory=dict)
    """What the Developer Portal has been told, beyond the defaults."""

    @property
    def _integration_types(self) -> set[int]:
        return {0, 1} if self.user_install else {0}

    def get_user(self, call: Call) -> dict:
        return self.bot.payload()

    def get_application(self, call: Call) -> dict:
        return {
            "id": str(self.bot.id),
            "name": self.bot.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": User(1, "Owner").payload(),
            "verify_key": "",
            "flags": 0,
            "integration_types_config": {str(each): {} for each in self._integration_types},
            **self.application,
        }

    def get_gateway(self, call: Call) -> dict:
        logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        logins["remaining"] -= self.counters.identifies
        limit = {"session_start_limit": logins}
        return {"url": self.gateway.url, "shards": self.gateway.shards, **limit}

    def get_guilds(self, call: Call) -> list[dict]:
        after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 200))
        page = [guild_id for guild_id in sorted(self.guilds) if guild_id > after][:limit]
        return [self.guilds[guild_id].summary() for guild_id in page]

    def get_commands(self, call: Call) -> list[dict]:
        return self.commands

    def put_commands(self, call: Call) -> list[dict]:
        check_commands(call.draft.body)
        for command in call.draft.body:
            named = set(command.get("integration_types") or ())
            require(named <= self._integration_types, "an installation context that is turned off")
        if _has_entry_point(self.commands) and not _has_entry_point(call.draft.body):
            raise ApiError(Refusal.ENTRY_POINT_REMOVED)
        usual = {"application_id": str(self.bot.id), "description": ""}
        self.commands[:] = [
            usual | command | {"id": str(self.clock.snowflake())} for command in call.draft.body
        ]
        return self.commands

    def get_emojis(self, call: Call) -> dict:
        return {"items": [_emoji(*each) for each in self.store.emojis.items()]}

    def create_emoji(self, call: Call) -> dict:
        name, (kind, _, data) = call.draft.body["name"], call.draft.body["image"].partition(",")
        require(re.fullmatch(r"\w{2,32}", name, re.ASCII), f"{name} is no name for an emoji")
        require(kind == "data:image/png;base64", "an emoji that is no PNG")
        require_length("bytes of an emoji", b64decode(data), 256 * 1024)
        if name in self.store.emojis.values():
            raise ApiError(Refusal.INVALID_FORM_BODY, field="name")
        self.store.emojis[emoji_id := self.clock.snowflake()] = name
        return _emoji(emoji_id, name)

    def delete_emoji(self, call: Call) -> None:
        del self.store.emojis[int(call.path["emoji"])]

    # Through the bot's token.

    def get_channel(self, call: Call) -> dict:
        return call.channel.payload()

    def open_direct(self, call: Call) -> dict:
        user_id, channels = int(call.draft.body["recipient_id"]), self.store.channels.values()
        own = (each for each in channels if each.recipient and each.recipient.id == user_id)
        new = Channel(self.clock.snowflake(), "", None, recipient=User(user_id, "Someone"))
        return (next(own, None) or self.store.add_channel(new)).payload()

    def create_thread(self, call: Call) -> dict:
        parent, name = call.channel, call.draft.body.get("name")
        if parent.parent or not parent.guild:
            raise ApiError(Refusal.WRONG_CHANNEL_TYPE)
        parent.demand("create_public_threads")
        require_length("thread name", name, 100)
        thread = Channel(self.clock.snowflake(), name, parent.guild, parent, owner=self.bot)
        return self.store.add_channel(thread).payload()

    def edit_channel(self, call: Call) -> dict:
        thread, body = call.channel, call.draft.body
        require(thread.parent and body.keys() <= {"archived", "name"}, "not an edit of a thread")
        if "name" in body:
            require_length("thread name", body["name"], 100)
            if thread.owner != self.bot:
                thread.demand("manage_threads")
        thread.archived, thread.name = (
            body.get("archived", thread.archived),
            body.get("name", thread.name),
        )
        self.store.announce(Change.UPDATE, call.channel)
        return call.channel.payload()

    def delete_channel(self, call: Call) -> dict:
        call.channel.demand("manage_threads")
        self.store.delete_channel(call.channel)
        return call.channel.payload()

    def send(self, call: Call) -> dict:
        channel, body = call.channel, call.draft.body
        channel.demand("send_messages_in_threads" if channel.parent else "send_messages")
        if call.draft.uploads:
            channel.demand("attach_files")
        if body.get("nonce") is None:
            return self.store.send(channel, call.draft, {}).payload()
        return self._send_once(channel, call.draft, str(body["nonce"])).payload()

    def edit(self, call: Call) -> dict:
        message = self._public_message(call)
        if message.author != self.bot:
            raise ApiError(Refusal.NOT_THE_AUTHOR)
        if call.draft.uploads:
            call.channel.demand("attach_files")
        return self._edit(message, call.draft)

    def delete(self, call: Call) -> None:
        message = self._public_message(call)
        if message.author != self.bot:
            raise ApiError(Refusal.MISSING_PERMISSIONS)
        self.store.delete(message)

    def _public_message(self, call: Call) -> Message:
        message = self.store.message(call.channel.id, int(call.path["message"]))
        if message.owner:
            raise ApiError(Refusal.UNKNOWN_MESSAGE)
        return message

    def _send_once(self, channel: Channel, draft: Draft, nonce: str) -> Message:
        require_length("nonce", nonce, 25)
        now = self.clock.now()
        channel.nonces = {key: sent for key, sent in channel.nonces.items() if now < sent[1]}
        if draft.body.get("enforce_nonce") and nonce in channel.nonces:
            earlier, _ = channel.nonces[nonce]
            return self.store.message(channel.id, earlier)  # Refused if it has been deleted.
        message = self.store.send(channel, draft, {"nonce": nonce})
        channel.nonces[nonce] = message.id, now + NONCE_LIFE
        return message

    def _edit(self, old: Message, draft: Draft) -> dict:
        new = self.store.edit(old, draft)
        self.counters.idle_edits += new.looks_like(old)
        return new.payload()

    # Through an interaction's token.

    def callback(self, call: Call) -> dict | None:
        interaction, token = call.interaction, call.interaction.token
        number, data = call.draft.body.get("type"), call.draft.body.get("data") or {}
        require(number in CALLBACKS[token.kind], f"type {number} answers no {token.kind.name}")
        kind, now = Callback(number), self.clock.now()
        message = self._answer(kind, interaction, Draft(data, call.draft.uploads))
        token.original = message and message.id
        answer = Answer(kind, now, now - interaction.sent_at, message, data.get("choices", []))
        self.interactions.settle(token, answer)
        return _receipt(token, answer) if call.query.get("with_response") in ("1", "true") else None

    def token_send(self, call: Call) -> dict:
        token = call.token
        original = self.store.channel(token.channel_id).messages.get(token.original)
        if original and original.flags & LOADING:
            # It takes the place of "thinking…", and is as public as that was.
            return self.store.edit(original, call.draft).payload()
        if call.channel.needs_user_install and len(token.follow_ups) >= FOLLOW_UPS_WITHOUT_INSTALL:
            raise ApiError(Refusal.TOO_MANY_FOLLOW_UPS)
        message = self._send_for(token, call.draft)
        token.follow_ups += (message.id,)
        return message.payload()

    def token_get(self, call: Call) -> dict:
        return self._own_message(call).payload()

    def token_edit(self, call: Call) -> dict:
        return self._edit(self._own_message(call), call.draft)

    def token_delete(self, call: Call) -> None:
        self.store.delete(self._own_message(call))

    def _answer(self, kind: Callback, interaction: Interaction, draft: Draft) -> Message | None:
        match kind:
            case Callback.MESSAGE:
                return self._send_for(interaction.token, draft)
            case Callback.DEFERRED_MESSAGE:
                flags = (draft.body.get("flags") or 0) & EPHEMERAL | LOADING
                return self._send_for(interaction.token, Draft({"flags": flags}, {}))
            case Callback.DEFERRED_UPDATE:
                return interaction.channel.messages.get(interaction.clicked.id, interaction.clicked)
            case Callback.UPDATE:
                clicked = self.store.message(interaction.channel.id, interaction.clicked.id)
                return self.store.edit(clicked, draft)
        check_choices(draft.body["choices"])
        return None

    def _send_for(self, token: Token, draft: Draft) -> Message:
        origin = {"id": str(token.interaction_id), "type": token.kind, "user": token.user.payload()}
        app = str(self.bot.id)
        extras = {"webhook_id": app, "application_id": app, "interaction_metadata": origin}
        return self.store.send(self.store.channel(token.channel_id), draft, extras, token.user)

    def _own_message(self, call: Call) -> Message:
        token, name = call.token, call.path["message"]
        message_id = token.original if name == "@original" else int(name)
        if message_id != token.original and message_id not in token.follow_ups:
            raise ApiError(Refusal.UNKNOWN_MESSAGE)
        return self.store.message(token.channel_id, message_id)


def _emoji(emoji_id: int, name: str) -> dict:
    return {"id": str(emoji_id), "name": name, "available": True}


def _has_entry_point(commands: list[dict]) -> bool:
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _receipt(token: Token, answer: Answer) -> dict:
    interaction = {"id": str(token.interaction_id), "type": token.kind}
    resource = {"type": answer.type}
    if message := answer.message:
        interaction["response_message_id"] = str(message.id)
        interaction["response_message_loading"] = bool(message.flags & LOADING)
        interaction["response_message_ephemeral"] = bool(message.owner)
    if answer.type in (Callback.MESSAGE, Callback.UPDATE):
        resource["message"] = message.payload()
    return {"interaction": interaction, "resource": resource}
