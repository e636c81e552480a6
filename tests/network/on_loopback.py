"""A loopback Discord with the bot on it, at the pauses that it makes for real people."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import open_bot
from bot.cli.run import disconnect
from bot.discord_io.discord_internals import point_at
from bot.discord_io.timing import Timing
from bot.infra.storage.backups import Backups
from bot.tables.model.table import Table
from tests.loopback import ApiError, Channel, Latency, Loopback, Message, Refusal, User
from tests.process import checks
from tests.process.party import Party, control
from tests.process.truth import Truth
from tests.support.host import sql
from tests.support.new_database import or_a_new_one

NAMES = ("Ann", "Bo", "Cy", "Dana")
A_WHILE = 12
"""Seconds in which any message that can be drawn has been."""
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600

each_absence = pytest.mark.parametrize(
    ("begin", "end"),
    [("kick", "invite"), ("begin_outage", "end_outage")],
    ids=["kicked", "unavailable"],
)


class BotOnLoopback:
    def __init__(self, discord: Loopback, folder: Path) -> None:
        self.discord = discord
        self.guild = discord.guild()
        self.channel = discord.channel(self.guild)
        self.database = or_a_new_one(folder / "games.db")
        self.truth = Truth(self.database)
        self.timing = Timing()
        self._random = Random(1)
        self._running = AsyncExitStack()

    async def start(self) -> None:
        shards = self.discord.gateway.shards
        bot = open_bot(self.database, self.timing, random=self._random, shard_count=shards)
        self.bot = await self._running.enter_async_context(bot)
        # Heartbeats come from a thread, which keeps real time.
        self.bot._connection.heartbeat_timeout = 1e9
        self._running.push_async_callback(self.bot.http.close)
        await self.bot.login(self.discord.token)
        connection = asyncio.create_task(self.bot.connect())
        self._running.push_async_callback(asyncio.wait, [connection])
        self._running.push_async_callback(disconnect, self.bot)
        await self.bot.wait_until_ready()

    async def stop(self) -> None:
        await self._running.aclose()

    async def restart(self) -> None:
        await self.stop()
        await self.start()

    async def stay_down(self, seconds: float) -> None:
        await self.stop()
        self._skip(seconds)
        await self.start()
        await asyncio.sleep(A_WHILE)

    async def stay_up(self, seconds: float) -> None:
        """Let hours pass quickly, without the bot counting them as an outage."""
        await self.stop()
        self._skip(seconds)
        sql(self.database, f"UPDATE uptime SET served_until = {self.bot.now()}")
        await self.start()
        await asyncio.sleep(A_WHILE)

    def _skip(self, seconds: float) -> None:
        asyncio.get_running_loop().wall_clock_error += seconds
        self.discord.advance(seconds)

    async def back_up(self) -> Path:
        backup = self.database.with_name("backup.db")
        await asyncio.to_thread(Backups(self.database).make, backup)
        # A backup is stamped by the machine's own clock, which this loop does not move.
        sql(backup, f"UPDATE uptime SET backed_up_at = {self.bot.now()}")
        return backup

    async def restore(self, backup: Path) -> None:
        """The bot is left stopped."""
        await self.stop()
        Backups(self.database).restore(backup, datetime(2026, 1, 1))

    async def table(self, party: Party) -> Table:
        return (await self.truth.state(party.channel)).table

    async def time_left(self, party: Party) -> float:
        return (await self.table(party)).turn.deadline - self.bot.now()

    def timeouts(self, party: Party) -> int:
        return sum(each.source == "timeout" for each in self.truth.moves(party.channel).values())

    def party(self, people: int = 2, channel: Channel | None = None) -> Party:
        users = [self.discord.user(name) for name in NAMES[:people]]
        return Party(self.discord, channel or self.channel, users)

    async def game(self, people: int = 2, channel: Channel | None = None, **options) -> Party:
        """A game that has begun, with all of its messages drawn."""
        party = self.party(people, channel)
        await party.begin(**options)
        await asyncio.sleep(A_WHILE)
        return party

    async def settle(self, party: Party, **allowances) -> None:
        """Fails unless every message comes to show the newest state."""
        await asyncio.sleep(A_WHILE)
        complaints = await checks.left_behind(party, self.truth, **allowances)
        assert not complaints, complaints

    def refuse(self, kind: str, refusal: Refusal, when=lambda call: True, field: str = "") -> None:
        def refused(asked, call):
            return ApiError(refusal, field=field) if asked == kind and when(call) else None

        self.discord.rest.refusal = refused

    async def export(self, manager: User, channel: Channel) -> Message:
        ranks = (await self.discord.slash(manager, channel, "leaderboard").answer()).message
        button = next(each for each in ranks.controls if each.key.startswith("export:"))
        return (await self.discord.use(manager, ranks, button).answer()).message

    def private(self, party: Party, user: User) -> list[Message]:
        return [each for each in party.channel.messages.values() if each.owner == user]

    def panels(self, party: Party, user: User) -> list[Message]:
        own = self.private(party, user)
        return [each for each in own if control(each, "refresh") or each.moves]

    def pings(self, party: Party) -> list[Message]:
        return [each for each in party.public() if each.pings]


@asynccontextmanager
async def open_on_loopback(folder: Path, seed: int = 0, **settings) -> AsyncIterator[BotOnLoopback]:
    """The bot is not yet started. A request that no correct bot sends fails the test."""
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # It warns that voice is missing.
    with asyncio.get_running_loop().in_charge():
        async with Loopback(
            rate_limits=True, latency=Latency(0.1, 0.4, seed), **settings
        ) as server:
            on_loopback = BotOnLoopback(server, folder)
            with patch.object(Route, "BASE"), patch.object(DiscordWebSocket, "DEFAULT_GATEWAY"):
                point_at(server.api_url, server.gateway.url)
                try:
                    yield on_loopback
                finally:
                    await on_loopback.stop()
        complaints = list(checks.misconduct(server, log=""))
        assert not complaints, complaints
