"""A loopback Discord with a small real discord.py client on it, in this process."""

import asyncio
from contextlib import asynccontextmanager

import discord
import pytest
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import Loopback


class Client(discord.AutoShardedClient):
    """Answers nothing by itself: a test takes each interaction and plays the bot's part."""

    def __init__(self):
        intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
        super().__init__(intents=intents, guild_ready_timeout=0.02)
        self.inbox = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Play")
        async def play(interaction, move: str = "", who: discord.Member | None = None):
            pass

        @play.autocomplete("move")
        async def moves(interaction, typed: str):
            return [app_commands.Choice(name=f"{typed}>L", value=f"{typed}>L")]

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds between logins."""

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def receive(self):
        return await asyncio.wait_for(self.inbox.get(), 10)


@asynccontextmanager
async def connected(server):
    async with Client() as client:
        await client.login(server.token)
        connection = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 10)
        yield client
    await connection


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def server(monkeypatch, shards):
    async with Loopback(shards) as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway.url))
        yield server


@pytest.fixture
def channel(server):
    return server.channel(server.guild())


@pytest.fixture
def ann(server):
    return server.user("Ann")


@pytest.fixture
async def client(server, channel):
    async with connected(server) as client:
        yield client


@pytest.fixture
def room(client, channel):
    """The channel as the bot knows it."""
    return client.get_channel(channel.id)
