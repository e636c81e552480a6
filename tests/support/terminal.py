"""The real command at a terminal, with someone at its keyboard."""

import asyncio
import os
import re
from contextlib import asynccontextmanager, suppress

PROMPT = "(it stays hidden):"
CTRL_C = "\x03"
PATIENCE_SECONDS = 60
_STEERING = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


class Terminal:
    def __init__(self, keyboard, process, until):
        self.shown = ""
        self.process = process
        self._keyboard = keyboard
        self._until = until
        self._answered = 0

    async def wait_for(self, text, times=1):
        await self._until(lambda: self._read().count(text) >= times, PATIENCE_SECONDS)

    async def answer(self, text):
        self._answered += 1
        await self.wait_for(PROMPT, self._answered)
        self.press(f"{text}\r")

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)

    def _read(self):
        with suppress(OSError):  # Reading fails if there is no output, or the bot has ended.
            self.shown += os.read(self._keyboard, 65536).decode(errors="replace")
        return _STEERING.sub("", self.shown.replace("\x1b[C", " "))


@asynccontextmanager
async def in_a_terminal(host, *command):
    keyboard, screen = os.openpty()
    os.set_blocking(keyboard, False)
    # The bot is detached, or it would ask at the terminal of whoever runs the tests.
    process = await asyncio.create_subprocess_exec(
        *(command or ["easy-peasy"]),
        stdin=screen,
        stdout=screen,
        stderr=screen,
        start_new_session=True,
    )
    try:
        yield Terminal(keyboard, process, host.discord.until)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        os.close(keyboard)
        os.close(screen)
