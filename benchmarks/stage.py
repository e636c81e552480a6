"""A bot process, a loopback Discord with its rate limits, and tables of people."""

import asyncio
import copy
import gc
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.players import Crowd, Party
from benchmarks.samples import Samples
from benchmarks.seeding import SEATS, Copy, seed
from bot.tables.model.options import Options
from tests.loopback import BotProcess, Loopback, User

TABLES_PER_SERVER = 10
SEATED_AT_ONCE = 8
LOOK_EVERY = 0.1
MEGABYTE = 1_000_000
FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))

T = TypeVar("T")


class BrokenRunError(Exception):
    """The run went wrong, so its figures would mislead."""


@dataclass
class Window:
    """All that was measured over one stretch of play."""

    samples: Samples
    seconds: float
    bot_cpu: float
    """In seconds."""
    own_cpu: float
    bot_token_calls: int
    rate_limited: int
    idle_edits: int
    panel_edits: int
    failed_clicks: int
    """On a button that had gone by the time they reached Discord, so the bot never heard."""
    oldest_board: float
    """The age of the oldest move that no board showed yet when the window closed."""

    @property
    def moves_per_second(self) -> float:
        return self.samples.moves / self.seconds


class Stage:
    def __init__(self, discord: Loopback, folder: Path, is_floor: bool) -> None:
        self.discord = discord
        self.crowd = Crowd(discord)
        self.is_floor = is_floor
        self.peak_memory = 0.0
        self._port = _free_port()
        settings = {"EASY_PEASY_METRICS_PORT": str(self._port)}
        self.bot = BotProcess(discord, folder, FLOOR if is_floor else None, settings)
        self._user_ids = count(1000)
        self._playing: list[asyncio.Task[None]] = []

    # Setting up.

    def people(self, how_many: int = SEATS) -> list[User]:
        ids = [next(self._user_ids) for _ in range(how_many)]
        return [User(id_, f"P{id_}") for id_ in ids]

    def party(self, period: float, people: list[User] | None = None, **options: object) -> Party:
        newest_first = reversed(self.discord.guilds.values())
        with_room = (guild for guild in newest_first if len(guild.channels) < TABLES_PER_SERVER)
        channel = self.discord.channel(next(with_room, None) or self.discord.guild())
        return Party(self.crowd, channel, people or self.people(), period, **options)

    async def seed(
        self,
        parties: Sequence[Party],
        real_games: int,
        options: Options | None = None,
        finished: Iterable[Copy] = (),
    ) -> None:
        """Before the bot starts: give each party a game under way, and its board."""
        if self.is_floor:
            return
        copies = [*finished]
        for party in parties:
            channel, first_user = party.channel, party.people[0].id
            board = self.discord.say(self.discord.bot, channel, "")
            place = channel.guild.id, channel.id
            copies.append(Copy(self.table_id(), *place, first_user, board.id))
        await seed(self.bot.database, copies, real_games, options or Options())

    def table_id(self) -> str:
        return self.crowd.random.randbytes(6).hex()

    async def start(self, tables: int, period: float, real_games: int) -> list[Party]:
        """Start the bot, with people playing at that many tables."""
        parties = [self.party(period) for _ in range(tables)]
        await self.seed(parties, real_games)
        await self.bot.start()
        await few_at_a_time(Party.open_panels, parties)
        self.play(parties)
        return parties

    def play(self, parties: Iterable[Party]) -> None:
        self._playing += (asyncio.create_task(party.play_on()) for party in parties)

    async def stop_playing(self) -> None:
        playing, self._playing = self._playing, []
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    # Measuring.

    async def measure(self, seconds: float) -> Window:
        """Takes longer than asked if that is needed to see one of everything."""
        gc.collect()  # Now, since a collection in this process would count against the bot.
        await asyncio.sleep(min(seconds, 1))
        clock, counters = self.discord.clock, self.discord.counters
        samples = self.crowd.samples = Samples()
        before, began = copy.deepcopy(counters), clock.now()
        bot, own = self.bot.python, psutil.Process()
        bot_cpu, own_cpu = _cpu(bot), _cpu(own)
        await asyncio.sleep(seconds)
        await self.discord.until(
            lambda: samples.handovers and (samples.boards or self.is_floor), 60
        )
        self.crowd.samples = Samples()
        now = clock.now()
        waiting = [at for party in self.crowd.parties.values() for at in party.not_on_board[:1]]
        return Window(
            samples=samples,
            seconds=now - began,
            bot_cpu=_cpu(bot) - bot_cpu,
            own_cpu=_cpu(own) - own_cpu,
            bot_token_calls=counters.bot_token_calls - before.bot_token_calls,
            rate_limited=counters.rate_limited.total() - before.rate_limited.total(),
            idle_edits=counters.idle_edits - before.idle_edits,
            panel_edits=counters.requests["token_edit"] - before.requests["token_edit"],
            failed_clicks=counters.failed_clicks - before.failed_clicks,
            oldest_board=now - min(waiting, default=now),
        )

    def memory(self) -> float:
        """The bot process's resident megabytes."""
        return self.bot.python.memory_info().rss / MEGABYTE

    async def metrics(self) -> dict[str, float]:
        url = f"http://127.0.0.1:{self._port}/metrics"
        async with aiohttp.request("GET", url, raise_for_status=True) as response:
            families = text_string_to_metric_families(await response.text())
        return {
            ":".join(
                (sample.name.removeprefix("easy_peasy_"), *sample.labels.values())
            ): sample.value
            for family in families
            for sample in family.samples
        }

    async def watch_memory(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                self.peak_memory = max(self.peak_memory, self.memory() if self.bot.running else 0)
            except psutil.NoSuchProcess:
                continue  # It has just been killed.

    def check(self) -> None:
        if not self.bot.running:
            raise BrokenRunError(f"The bot has stopped:\n{self.bot.log[-4000:]}")
        if violations := self.discord.counters.violations:
            raise BrokenRunError(f"The bot broke a rule of Discord's: {violations[0]}")
        _, traceback, rest = self.bot.log.partition("Traceback")
        if traceback and not self.is_floor:
            raise BrokenRunError(f"The bot logged an error:\n{traceback}{rest[:4000]}")


@asynccontextmanager
async def open_stage(*, is_floor: bool = False) -> AsyncIterator[Stage]:
    """The bot is not started yet."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with Loopback(rate_limits=True) as discord:
            stage = Stage(discord, Path(folder), is_floor)
            watching = asyncio.create_task(stage.watch_memory())
            try:
                yield stage
                await stage.stop_playing()
                stage.check()
            finally:
                watching.cancel()
                await stage.bot.__aexit__()


async def few_at_a_time(
    work: Callable[[T], Awaitable[object]], items: Iterable[T], at_once: int = SEATED_AT_ONCE
) -> None:
    queue = iter(items)

    async def work_off() -> None:
        for item in queue:
            await work(item)

    await asyncio.gather(*(work_off() for _ in range(at_once)))


def _cpu(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
