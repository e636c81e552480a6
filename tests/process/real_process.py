"""A loopback Discord, a bot on it, and the short cuts that the tests share."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.loopback import BotProcess, Change, Channel, Loopback, Message
from tests.loopback.process import installed_script
from tests.process import checks
from tests.process.party import PATIENCE, Party
from tests.process.truth import Truth
from tests.support.host import UNDER_WINE


class RealProcess:
    def __init__(self, discord: Loopback, folder: Path) -> None:
        self.discord = discord
        self.folder = folder
        self.guild = discord.guild()
        self.env = {"EASY_PEASY_COMPUTER_PAUSE": "0"}
        """The bot's settings, read at each start."""
        self.bot = BotProcess(discord, folder, env=self.env)
        self.truth = Truth(self.bot.database)

    async def game(self, channel: Channel | None = None, people: int = 2, **options) -> Party:
        users = [self.discord.user(name) for name in ("Ann", "Bo", "Cy")[:people]]
        party = Party(self.discord, channel or self.discord.channel(self.guild), users)
        await party.begin(**options)
        return party

    async def until(self, condition: Callable[[], object]):
        return await self.discord.until(condition, PATIENCE)

    async def settle(self, *parties: Party) -> None:
        for party in parties:
            _expect_none(await checks.left_behind(party, self.truth))

    async def finish(self, *parties: Party) -> None:
        await asyncio.gather(*(party.play() for party in parties))
        await self.settle(*parties)
        for party in parties:
            stored = self.truth.moves(party.channel)
            assert self.truth.status(party.channel) == "finished"
            _expect_none(checks.lost_moves(party.clicks, stored))
            _expect_none(checks.doubled_moves(party.clicks, stored))
        _expect_none(checks.miscounted_results(self.truth))

    def kill_on_posting(self, is_fatal: Callable[[Message], object]) -> None:
        """Once. The message gets through, and the bot dies before it can hear so."""
        process = self.bot.python

        def watch(change: Change, message: Message) -> None:
            if change is Change.CREATE and is_fatal(message) and process.is_running():
                process.kill()

        self.discord.watch(watch)

    def listening(self) -> list[tuple[str, int]]:
        if UNDER_WINE:
            pytest.skip("Wine does not list another process's sockets")
        sockets = self.bot.python.net_connections()
        return [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]

    async def command(self, *arguments: str) -> tuple[int, str]:
        """The exit code and output of a second process with the same settings."""
        other = BotProcess(self.discord, self.folder, [installed_script(), *arguments], self.env)
        other.log_file = self.folder / "other.log"
        other.log_file.unlink(missing_ok=True)
        try:
            await other.start(wait=False)
            return await other.exited(), other.log
        finally:
            await other.__aexit__()


@asynccontextmanager
async def open_real_process(folder: Path, shards: int = 1) -> AsyncIterator[RealProcess]:
    """The bot is not yet started. A traceback, a logged token or a bad request fails the test."""
    async with Loopback(shards, user_install=True) as discord:
        real_process = RealProcess(discord, folder)
        try:
            yield real_process
        finally:
            await real_process.bot.__aexit__()
        _expect_none(checks.misconduct(discord, real_process.bot.log))


def _expect_none(complaints: Iterable[str]) -> None:
    text = "\n".join(complaints)
    assert not text, text


@contextmanager
def closed_port() -> Iterator[int]:
    """Ours for as long as the block lasts, with nothing listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
