"""The server as a test holds it: its address, its people, and what they can do."""

import asyncio
import secrets
from collections.abc import Callable
from itertools import count
from typing import Self, TypeVar

from aiohttp import web
from discord import Permissions

from bot.discord_io.faces import FACES
from tests.loopback.api import Api
from tests.loopback.clock import Clock
from tests.loopback.commands import invocation
from tests.loopback.counters import Counters
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Interaction, Interactions, Kind
from tests.loopback.latency import Latency
from tests.loopback.messages import Control, Message, Part, walk
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.store import Change, Store
from tests.loopback.world import Channel, Guild, User

T = TypeVar("T")

UPLOAD_LIMIT = 10 * 1024 * 1024
POLL_SECONDS = 0.005


class Loopback:
    def __init__(
        self,
        shards: int = 1,
        rate_limits: bool = False,
        faults: Faults | None = None,
        latency: Latency | None = None,
        user_install: bool = False,
    ) -> None:
        self.token = _new_token()
        self.clock = Clock()
        self.counters = Counters()
        # Fixed, so that a database can be used again with another Loopback.
        self.bot = User(1 << 59, "Easy Peasy", bot=True)
        self.guilds: dict[int, Guild] = {}
        self._guild_numbers = count()
        self.gateway = Gateway(self.token, self.bot, self.guilds, shards, self.counters)
        self._store = Store(self.bot, self.clock, self.gateway, self.counters)
        self._interactions = Interactions(self.clock, self.counters)
        parts = self.clock, self._store, self._interactions, self.gateway, self.counters
        api = self._api = Api(self.bot, self.guilds, *parts, user_install)
        self.commands = api.commands
        self.application = api.application
        self.channels = self._store.channels
        self.emojis = self._store.emojis
        self.emojis.update({self.clock.snowflake(): face.name for face in FACES})
        self.rest = Rest(api, rate_limits, faults)
        self.set_latency(latency)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=UPLOAD_LIMIT)
        app.router.add_get("/gateway", self.gateway.serve)
        self.rest.add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        host, port = self._runner.addresses[0]
        self.api_url = f"http://{host}:{port}{PREFIX}"
        self.gateway.url = f"ws://{host}:{port}/gateway"
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._interactions.give_up(older_than=0)
        self.cut_gateway(resumable=False)
        await self._runner.cleanup()

    @property
    def environment(self) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    # People and places.

    def user(self, name: str, locale: str = "en-US", moderator: bool = False) -> User:
        return User(self.clock.snowflake(), name, locale, moderator)

    def guild(self, name: str = "Games") -> Guild:
        """Guilds take the shards in turn."""
        guild = Guild((1 << 58) + (next(self._guild_numbers) << 22), name, self.bot)
        self.invite(guild)
        return guild

    def guild_without_bot(self, **traits: bool) -> Guild:
        """It has added the commands alone or, with `has_commands=False`, nothing at all."""
        return Guild(self.clock.snowflake(), "Elsewhere", self.bot, has_bot_user=False, **traits)

    def channel(
        self, guild: Guild, name: str = "cards", readers: tuple[User, ...] | None = None
    ) -> Channel:
        channel = Channel(self.clock.snowflake(), name, guild, readers=readers)
        return self._store.add_channel(channel)

    def thread(self, parent: Channel, name: str = "cards", owner: User | None = None) -> Channel:
        thread = Channel(self.clock.snowflake(), name, parent.guild, parent)
        thread.owner = owner or self.bot
        return self._store.add_channel(thread)

    def dm(self, user: User) -> Channel:
        return self._store.add_channel(Channel(self.clock.snowflake(), "", None, recipient=user))

    def group_dm(self) -> Channel:
        return self._store.add_channel(Channel(self.clock.snowflake(), "Friends", None))

    # What people do.

    def slash(
        self, user: User, channel: Channel, name: str, /, locale: str | None = None, **options
    ) -> Interaction:
        data = invocation(self.commands, name, options, channel)
        return self._interact(Kind.COMMAND, user, channel, data, locale=locale)

    def autocomplete(
        self, user: User, channel: Channel, name: str, option: str, typed: str = ""
    ) -> Interaction:
        data = invocation(self.commands, name, {option: typed}, channel, focused=option)
        return self._interact(Kind.AUTOCOMPLETE, user, channel, data)

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The message may be stale. If Discord's own copy lacks the button, no answer comes."""
        data = {"component_type": Part.BUTTON, "custom_id": custom_id}
        return self._interact(Kind.COMPONENT, user, message.channel, data, message)

    def select(
        self, user: User, message: Message, custom_id: str, values: list[str]
    ) -> Interaction:
        data = {"component_type": Part.SELECT, "custom_id": custom_id, "values": values}
        return self._interact(Kind.COMPONENT, user, message.channel, data, message)

    def use(self, user: User, message: Message, control: Control) -> Interaction:
        if control.select:
            return self.select(user, message, control.select, [control.key])
        return self.click(user, message, control.key)

    def say(self, user: User, channel: Channel, text: str = "Hello") -> Message:
        return self._store.say(user, channel, text)

    def delete_message(self, message: Message) -> None:
        self._store.delete(message)

    def delete_channel(self, channel: Channel) -> None:
        self._store.delete_channel(channel)

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Take just these permissions from the bot here; with none named, give all back."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True))
        self._store.announce(Change.UPDATE, channel)

    def archive(self, thread: Channel, locked: bool = False) -> None:
        thread.archived, thread.locked = True, locked
        self._store.announce(Change.UPDATE, thread)

    def kick(self, guild: Guild) -> None:
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)}, "guilds")
        guild.has_bot_user, guild.has_removed_bot = False, True
        del self.guilds[guild.id]

    def invite(self, guild: Guild) -> None:
        guild.bot, guild.has_bot_user, guild.has_removed_bot = self.bot, True, False
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload(), "guilds")

    def replace_application(self) -> None:
        """The host makes a new one, which is in no server. The old one's messages stay."""
        self.cut_gateway(resumable=False)
        for guild in list(self.guilds.values()):
            self.kick(guild)
        self.bot = User(self.bot.id + 1, self.bot.name, bot=True)
        self._api.bot = self._store.bot = self.gateway.bot = self.bot
        self.token = self.gateway.token = _new_token()
        self.commands.clear()
        self._interactions.revoke_all()

    # What people see.

    def messages(self, channel: Channel, viewer: User | None = None) -> list[Message]:
        """The public messages and the viewer's ephemeral ones, oldest first."""
        return [each for each in channel.messages.values() if each.owner in (None, viewer)]

    def current(self, message: Message) -> Message | None:
        return message.channel.messages.get(message.id)

    def watch(self, watcher: Callable[[Change, Message], None]) -> None:
        """The watcher is called in the middle of each request, so it must be quick."""
        self._store.watchers.append(watcher)

    async def until(self, condition: Callable[[], T], seconds: float = 10) -> T:
        """Poll for a true result. Under load, use `watch` instead."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110 - it may depend on anything
                await asyncio.sleep(POLL_SECONDS)
        return result

    # What happens to Discord.

    def set_latency(self, latency: Latency | None) -> None:
        self.rest.latency = self.gateway.latency = latency

    def cut_gateway(self, resumable: bool = True) -> None:
        self.gateway.cut(resumable)

    def begin_outage(self, guild: Guild) -> None:
        """Nothing comes from the server, and every call about it fails."""
        gone = {"id": str(guild.id), "unavailable": True}
        self.gateway.dispatch(guild, "GUILD_DELETE", gone, "guilds")
        guild.is_available = False

    def end_outage(self, guild: Guild) -> None:
        guild.is_available = True
        back = guild.payload() | {"unavailable": False}
        self.gateway.dispatch(guild, "GUILD_CREATE", back, "guilds")

    def use_up_threads(self, guild: Guild, left: int = 0) -> None:
        """After that many more, opening one there meets a 429 that lasts minutes."""
        guild.thread_bucket.use_up(self.clock.now(), left)

    def advance(self, seconds: float) -> None:
        self.clock.advance(seconds)
        self._interactions.give_up()

    def forget_refusals(self, within: float) -> None:
        """A bot that has just been killed cannot know that these tokens are dead."""
        self._interactions.forget_refusals(within)

    def forget(self, channel: Channel) -> None:
        """Free a channel's messages without telling the bot, so that long runs stay small."""
        channel.messages.clear()
        channel.nonces.clear()

    def _interact(
        self,
        kind: Kind,
        user: User,
        channel: Channel,
        data: dict,
        clicked: Message | None = None,
        locale: str | None = None,
    ) -> Interaction:
        if clicked and clicked.owner not in (None, user):
            raise ValueError(f"{user.name} cannot see a message that is for {clicked.owner.name}")
        interaction = self._interactions.begin(kind, user, channel, clicked)
        if clicked and not _offers(clicked := self.current(clicked), data["custom_id"]):
            self.counters.failed_clicks += 1
            self._interactions.settle(interaction.token, None)
            return interaction
        is_removed = channel.guild is not None and channel.guild.has_removed_bot
        if clicked.author != self.bot if clicked else is_removed:
            return interaction  # It has nowhere to go, and fails after its three seconds.
        payload = {
            "id": str(interaction.token.interaction_id),
            "application_id": str(self.bot.id),
            "type": kind,
            "token": interaction.token.secret,
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            "locale": locale or user.locale,
            "app_permissions": str(channel.app_permissions.value),
            "attachment_size_limit": UPLOAD_LIMIT,
            **channel.place,
            **_invoker(user, channel),
        }
        if clicked:
            payload["message"] = clicked.payload()
        self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", payload)
        return interaction


def _new_token() -> str:
    return f"loopback.{secrets.token_hex(3)}.{secrets.token_hex(19)}"


def _offers(message: Message | None, custom_id: str) -> bool:
    parts = walk(message.components) if message else ()
    return any(part.get("custom_id") == custom_id for part in parts)


def _invoker(user: User, channel: Channel) -> dict:
    guild = channel.guild
    if channel.needs_user_install:
        owners = {"authorizing_integration_owners": {"1": str(user.id)}}
    else:
        owners = {"authorizing_integration_owners": {"0": str(guild.id if guild else 0)}}
    if not guild:
        return {"context": 1 if channel.recipient else 2, "user": user.payload(), **owners}
    return {
        "context": 0,
        "member": user.member(channel),
        "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
        "guild_locale": "en-US",
        **owners,
    }
