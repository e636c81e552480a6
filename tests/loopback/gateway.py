"""The websocket that carries events to the bot, one session a shard."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable
from enum import IntEnum

from aiohttp import WSMsgType, web
from discord import Intents
from msgspec import json

from tests.loopback.compression import compressor
from tests.loopback.counters import Counters
from tests.loopback.latency import Latency
from tests.loopback.world import Guild, User

HEARTBEAT_MS = 41_250
EVENTS_KEPT = 5000
"""A bot that has missed more than these cannot resume."""
PRIVILEGED = Intents(members=True, presences=True, message_content=True).value


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Close(IntEnum):
    BAD_TOKEN = 4004
    BAD_SHARD = 4010
    DISALLOWED_INTENTS = 4014


class Connection:
    """Lets plain functions send, in order, without waiting for the socket."""

    def __init__(
        self, socket: web.WebSocketResponse, request: web.Request, delay: Callable[[], float]
    ) -> None:
        self.socket = socket
        self.transport = request.transport
        self._compress = compressor(request.query.get("compress"))
        self._delay = delay
        self._outbox: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    def send(self, op: Op, data: object = None) -> None:
        self.put(json.encode({"op": op, "d": data}))

    def put(self, frame: bytes) -> None:
        self._outbox.put_nowait((asyncio.get_running_loop().time() + self._delay(), frame))

    async def write_forever(self) -> None:
        """A slow frame holds up those behind it, as on any one connection."""
        loop = asyncio.get_running_loop()
        with contextlib.suppress(ConnectionError):
            while True:
                due, frame = await self._outbox.get()
                if due > loop.time():
                    await asyncio.sleep(due - loop.time())
                if self._compress:
                    await self.socket.send_frame(self._compress(frame), WSMsgType.BINARY)
                else:
                    await self.socket.send_frame(frame, WSMsgType.TEXT)


class Session:
    def __init__(self, connection: Connection, intents: int) -> None:
        self.id = secrets.token_hex(16)
        self.connection: Connection | None = connection
        self.intents = Intents(intents)
        self._sequence = 0
        self._recent: deque[bytes] = deque(maxlen=EVENTS_KEPT)

    def dispatch(self, event: str, data: dict) -> None:
        self._sequence += 1
        frame = json.encode({"op": Op.DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append(frame)
        if self.connection:
            self.connection.put(frame)

    def resume(self, connection: Connection, last_seen: int) -> bool:
        seen = len(self._recent) - (self._sequence - last_seen)
        if seen < 0:
            return False
        self.connection = connection
        for frame in list(self._recent)[seen:]:
            connection.put(frame)
        self.dispatch("RESUMED", {})
        return True


class Gateway:
    def __init__(
        self, token: str, bot: User, guilds: dict[int, Guild], shards: int, counters: Counters
    ) -> None:
        self.url = ""
        self.shards = shards
        self.token = token
        self.latency: Latency | None = None
        self.silent_shards: set[int] = set()
        """Their connections stay open, and carry nothing."""
        self.bot = bot
        self._guilds = guilds
        self._counters = counters
        self._sessions: dict[int, Session] = {}
        self._connections: set[Connection] = set()

    @property
    def live_sessions(self) -> set[str]:
        return {session.id for session in self._sessions.values() if session.connection}

    def shard_of(self, guild: Guild | None) -> int:
        return (guild.id >> 22) % self.shards if guild else 0

    def dispatch(self, guild: Guild | None, event: str, data: dict, intent: str = "") -> None:
        session = self._sessions.get(shard := self.shard_of(guild))
        if shard in self.silent_shards or (guild and not guild.is_available):
            return
        if session and (not intent or getattr(session.intents, intent)):
            session.dispatch(event, data)

    def cut(self, resumable: bool) -> None:
        for connection in self._connections:
            connection.transport.abort()
        for session in self._sessions.values():
            session.connection = None
        if not resumable:
            self._sessions.clear()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request, self._delay)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write_forever())
        connection.send(Op.HELLO, {"heartbeat_interval": HEARTBEAT_MS})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(connection, frame.json())):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _delay(self) -> float:
        return self.latency.draw() if self.latency else 0

    def _hear(self, connection: Connection, frame: dict) -> Close | None:
        match frame["op"]:
            case Op.HEARTBEAT:
                self._counters.heartbeats += 1
                silent = (self._sessions[shard].connection for shard in self.silent_shards)
                if connection not in silent:
                    connection.send(Op.HEARTBEAT_ACK)
            case Op.IDENTIFY | Op.RESUME if frame["d"]["token"] != self.token:
                return Close.BAD_TOKEN
            case Op.IDENTIFY:
                return self._identify(connection, frame["d"])
            case Op.RESUME:
                self._resume(connection, frame["d"])
        return None

    def _identify(self, connection: Connection, data: dict) -> Close | None:
        shard, shards = data.get("shard", (0, 1))
        if shards != self.shards:
            return Close.BAD_SHARD
        if data["intents"] & PRIVILEGED:
            return Close.DISALLOWED_INTENTS
        self._counters.identifies += 1
        session = self._sessions[shard] = Session(connection, data["intents"])
        guilds = [guild for guild in self._guilds.values() if self.shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": self.bot.payload(),
            "application": {"id": str(self.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            self.dispatch(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False}, "guilds")
        return None

    def _resume(self, connection: Connection, data: dict) -> None:
        for session in self._sessions.values():
            if session.id == data["session_id"] and session.resume(connection, data["seq"]):
                self._counters.resumes += 1
                return
        connection.send(Op.INVALID_SESSION, False)
