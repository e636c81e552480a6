"""The real command at a terminal, with someone at its keyboard."""

import asyncio
import os
import re
import signal
from contextlib import asynccontextmanager, suppress

PROMPT = "(it stays hidden):"
CTRL_C = "\x03"
PATIENCE_SECONDS = 60
_STEERING = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\r\n]")
"""Wine's console moves the cursor, and breaks a line even within a word."""


class Terminal:
    def __init__(self, keyboard, process, until):
        self._raw = ""
        self.process = process
        self._keyboard = keyboard
        self._until = until
        self._answered = 0

    @property
    def shown(self):
        return _STEERING.sub("", self._raw)

    async def wait_for(self, text, times=1):
        await self._until(lambda: self._read().count(text) >= times, PATIENCE_SECONDS)

    async def answer(self, text):
        self._answered += 1
        await self.wait_for(PROMPT, self._answered)
        await self._until(self._is_listening, PATIENCE_SECONDS)
        self.press(f"{text}\r")

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)

    def _is_listening(self):
        """Wine turns the terminal's own echo off a moment after the prompt has appeared."""
        import termios  # Windows has no such module, and skips these tests.

        _, _, _, modes, *_ = termios.tcgetattr(self._keyboard)
        return not modes & termios.ECHO

    def _read(self):
        with suppress(OSError):  # Reading fails if there is no output, or the bot has ended.
            self._raw += os.read(self._keyboard, 65536).decode(errors="replace")
        return self.shown


@asynccontextmanager
async def in_a_terminal(host, *command):
    keyboard, screen = os.openpty()
    os.set_blocking(keyboard, False)
    # The bot gets this terminal as its own, or it would ask at that of whoever runs the tests.
    process = await asyncio.create_subprocess_exec(
        *(command or ["easy-peasy"]), preexec_fn=lambda: os.login_tty(screen), pass_fds=[screen]
    )
    try:
        yield Terminal(keyboard, process, host.discord.until)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
        os.close(keyboard)
        os.close(screen)
