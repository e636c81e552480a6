"""Every use of discord.py that its documentation does not promise.

Because of these, pyproject.toml pins the library to one minor version. Each has a test in
tests/network/test_discord_internals.py.
"""

import asyncio
import io
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from copy import copy
from itertools import count
from typing import Any

import aiohttp
import discord
import msgspec
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route as Route
from discord.webhook.async_ import async_context

MOST_LAUNCHES = 100
LONGEST_LAUNCH_PAUSE = 120
SERVERS_PER_PAGE = 200
TIDY_EVERY = 100
LONGEST_THREAD_WAIT = 2.0
HANDLER_TASKS = ("discord.py: ", "CommandTree-invoker")
"""discord.py keeps no list of its event and command tasks, so these name prefixes find them."""

# orjson lacks wheels for some systems, and Python's own JSON costs a busy bot 3% of its time.
discord.utils._to_json = lambda obj: msgspec.json.encode(obj).decode()
discord.utils._from_json = msgspec.json.decode


async def request(
    client: discord.Client,
    route: Route,
    body: object = None,
    uploads: Mapping[str, bytes] | None = None,
    **query: str,
) -> Any:
    """Send JSON to Discord under discord.py's rate limits, and return the JSON of the reply.

    discord.py's public calls can't edit `@original` by stored token or keep an Entry Point command,
    and they build a Message, with all of its components, from every reply.
    """
    files = [discord.File(io.BytesIO(data), name) for name, data in (uploads or {}).items()]
    form: list[dict[str, Any]] = [
        {"name": f"files[{index}]", "value": file.fp, "filename": file.filename}
        for index, file in enumerate(files)
    ]
    if form:
        form.insert(0, {"name": "payload_json", "value": msgspec.json.encode(body).decode()})
        body = None
    http = client.http
    if route.webhook_token is None:
        as_json = {} if body is None else {"json": body}
        return await http.request(route, files=files, form=form, params=query, **as_json)
    adapter: Any = async_context.get()
    session = http._HTTPClient__session  # type: ignore[attr-defined]
    return await adapter.request(
        route, session, payload=body, multipart=form, files=files, params=query, proxy=http.proxy
    )


async def create_thread(client: discord.Client, channel_id: int, name: str, minutes: int) -> int:
    """Return the new thread's id. Raise RateLimited where discord.py would sleep for minutes."""
    kind = discord.ChannelType.public_thread.value
    thread = await _impatient(client).start_thread_without_message(
        channel_id, name=name, auto_archive_duration=minutes, type=kind
    )
    return int(thread["id"])


async def rename_thread(client: discord.Client, thread_id: int, name: str) -> None:
    await _impatient(client).edit_channel(thread_id, name=name)


def _impatient(client: discord.Client) -> Any:
    http: Any = copy(client.http)
    http.max_ratelimit_timeout = LONGEST_THREAD_WAIT
    # With a timeout, discord.py refuses all calls in a long window, even if some are still allowed.
    http._buckets, http._bucket_hashes = {}, {}
    return http


def converted(item: discord.ui.Item[Any]) -> dict[str, Any]:
    return item.to_component_dict()


def api_url() -> str:
    return Route.BASE


def point_at(api: str | None, gateway: str | None) -> None:
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def connect_by(
    client: discord.Client, connector: aiohttp.BaseConnector, proxy_for: Callable[[str], str | None]
) -> None:
    """Set the connector, and pick a proxy per URL. discord.py has one for both API and gateway."""
    http: Any = client.http
    http.connector, http.proxy = connector, proxy_for(Route.BASE)

    def ws_connect(url: str, **options: Any) -> Any:
        twin = copy(http)
        twin.proxy = proxy_for(url)
        return type(http).ws_connect(twin, url, **options)

    http.ws_connect = ws_connect


async def command_payloads(bot: commands.AutoShardedBot) -> list[dict[str, Any]]:
    """Return the payloads that `tree.sync()` would send."""
    tree = bot.tree
    assert tree.translator is not None
    return [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]


async def shards_wanted(client: discord.Client) -> int:
    try:
        wanted, _, _ = await client.http.get_bot_gateway()
    except (discord.NotFound, discord.GatewayNotFound, KeyError):
        return 1  # A test server need not know of shards.
    return wanted


async def server_permissions(
    client: discord.Client,
) -> AsyncIterator[tuple[int, str, discord.Permissions]]:
    """Yield each server's id, name and the bot's permissions, which discord.py's Guild drops."""
    after = None
    while page := await client.http.get_guilds(SERVERS_PER_PAGE, after=after, with_counts=False):
        for guild in page:
            granted = discord.Permissions(int(guild.get("permissions", 0)))
            yield int(guild["id"]), guild["name"], granted
        if len(page) < SERVERS_PER_PAGE:
            return
        after = page[-1]["id"]


def gateway_silence(bot: commands.AutoShardedBot, shard_id: int) -> float:
    """Return the seconds since the shard last received anything, even a heartbeat's answer."""
    socket = bot._get_websocket(shard_id=shard_id)
    if not isinstance(socket, DiscordWebSocket):
        return 0.0  # A simulated Discord has no network to go silent.
    return time.perf_counter() - socket._keep_alive._last_recv if socket._keep_alive else math.inf


async def send_heartbeat(bot: commands.AutoShardedBot, shard_id: int) -> None:
    """Send a heartbeat ahead of schedule, within the gateway's rate limit."""
    socket = bot._get_websocket(shard_id=shard_id)
    with suppress(OSError, discord.ConnectionClosed):
        if socket._keep_alive:
            await socket.send_as_json(socket._keep_alive.beat())


def running_handlers() -> list[asyncio.Task[Any]]:
    return [task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLER_TASKS)]


class PatientBot(commands.AutoShardedBot):
    """A bot that backs off from an unreachable gateway, and can be closed while it starts."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._launches: Counter[int] = Counter()
        # discord.py scans thousands of rate limits whenever it adds one, so skip most scans.
        tidy, calls = self.http._try_clear_expired_ratelimits, count()
        http: Any = self.http
        http._try_clear_expired_ratelimits = lambda: next(calls) % TIDY_EVERY or tidy()
        self._connection.parsers["READY"] = self._begin_session

    def _begin_session(self, ready: Any) -> None:
        """Drop the servers that removed the bot while it was away, which discord.py would keep."""
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in self.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                self._connection._remove_guild(guild)
        self._connection.parse_ready(ready)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        """Back off and at last give up, as discord.py recurses every 5 s until stack overflow."""
        failures = self._launches[shard_id]
        self._launches[shard_id] += 1
        if failures == MOST_LAUNCHES:
            raise discord.GatewayNotFound
        if failures:
            await asyncio.sleep(min(2**failures - 2, LONGEST_LAUNCH_PAUSE))
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def close(self) -> None:
        with suppress(AttributeError):  # discord.py raises this if login never began.
            await super().close()
        await self.http.close()
