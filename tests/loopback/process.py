"""A real bot process, pointed at a loopback Discord."""

import asyncio
import contextlib
import os
import shutil
import signal
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import psutil

from tests.loopback.loopback import Loopback

START_SECONDS = 60
STOP_SECONDS = 20


class BotProcess:
    """Entering starts it, and leaving ends it."""

    def __init__(
        self,
        discord: Loopback,
        folder: Path,
        command: Sequence[str] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.database = folder.resolve() / "easy-peasy.db"
        self.log_file = folder / "bot.log"
        self._discord = discord
        self._folder = folder
        self._command = command or [installed_script()]
        self._env = env or {}
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.kill()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def python(self) -> psutil.Process:
        """The process that runs the bot. On Windows, easy-peasy.exe only starts it."""
        started = psutil.Process(self.pid)
        children = started.children(recursive=True) if os.name == "nt" else []
        return [started, *children][-1]

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def log(self) -> str:
        """The output of every run so far."""
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    async def start(self, wait: bool = True) -> None:
        """Start it, and unless told not to, wait until all its shards have identified."""
        if self.running:
            raise RuntimeError("The bot is already running")
        earlier = self._discord.gateway.live_sessions
        with self.log_file.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._folder,
                env=self._environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self._identified(earlier)

    async def kill(self) -> None:
        if self.running:
            self._signal(self._process.kill)
            await self._process.wait()

    async def terminate(self) -> int:
        """SIGTERM, and the exit code. Windows has no such signal, and kills."""
        if self.running:
            self._signal(self._process.terminate)
        return await asyncio.wait_for(self._process.wait(), STOP_SECONDS)

    async def interrupt(self) -> int:
        """SIGINT, and the exit code. Not on Windows."""
        self._signal(lambda: self._process.send_signal(signal.SIGINT))
        return await self.exited()

    async def exited(self) -> int:
        return await asyncio.wait_for(self._process.wait(), START_SECONDS)

    async def restart(self) -> None:
        await self.kill()
        await self.start()

    def _signal(self, send) -> None:
        with contextlib.suppress(ProcessLookupError):
            send()

    def _environment(self) -> dict[str, str]:
        # A developer's own token and settings must not reach the process under test.
        # Without cached bytecode, every restart would compile discord.py again.
        own = ("DISCORD_", "EASY_PEASY_", "PYTHONDONTWRITEBYTECODE")
        inherited = {
            key: value
            for key, value in os.environ.items()
            if not (key.startswith(own) or key.lower().endswith("_proxy"))
        }
        return {
            **inherited,
            **self._discord.environment,
            "EASY_PEASY_DB": str(self.database),
            "PYTHONUNBUFFERED": "1",
            "PYTHONIOENCODING": "utf-8",
            **self._env,
        }

    async def _identified(self, earlier: set[str]) -> None:
        gateway = self._discord.gateway

        def settled() -> bool:
            return not self.running or len(gateway.live_sessions - earlier) == gateway.shards

        try:
            await self._discord.until(settled, START_SECONDS)
        except TimeoutError:
            raise TimeoutError(f"The bot did not identify:\n{self.log[-4000:]}") from None
        if not self.running:
            code = self._process.returncode
            raise RuntimeError(f"The bot exited with code {code}:\n{self.log[-4000:]}")


def installed_script() -> str:
    folder = sysconfig.get_path("scripts")
    if script := shutil.which("easy-peasy", path=folder):
        return script
    raise FileNotFoundError(f"easy-peasy is not installed in {folder}")
