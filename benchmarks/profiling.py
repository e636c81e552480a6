"""Where the bot's time goes, as the sampling profiler py-spy sees it."""

import asyncio
import math
import re
import shutil
from collections import Counter

from benchmarks.load import start_evening
from benchmarks.report import Row
from benchmarks.sizes import Sizes
from benchmarks.stage import BrokenRunError, open_stage

PARTS = {
    "HTTP requests (aiohttp)": ("aiohttp/", "yarl/"),
    "Screens: text and components": ("bot/table_ui/screens/", "bot/infra/text/", "discord/ui/"),
    "discord.py: requests, and parsing replies and events": ("discord/",),
    "Pictures": ("bot/render/",),
    "Storage": ("bot/tables/storage/", "bot/infra/storage/", "aiosqlite/"),
    "Rules and tables": ("bot/engine/", "bot/tables/"),
    "Routing clicks, and keeping messages fresh": (
        "bot/table_ui/",
        "bot/discord_io/",
        "bot/core/",
        "bot/infra/background",
        "cogs/",
    ),
}
"""A sample belongs to the innermost frame that is in one of these folders."""
REST = "The event loop, and all else"


async def profile(sizes: Sizes) -> list[Row]:
    """The busy evening under py-spy, which needs the right to read another process."""
    if not shutil.which("py-spy"):
        raise BrokenRunError("py-spy is not installed: pip install py-spy")
    async with open_stage() as stage:
        await start_evening(stage, sizes)
        output = stage.bot.database.with_name("stacks.txt")
        spy = await asyncio.create_subprocess_exec(
            *("py-spy", "record", "--gil", "--nonblocking", "--format", "raw"),
            *("--pid", str(stage.bot.pid), "--output", output),
            *("--duration", str(math.ceil(sizes.busy_window / 2)), "--rate", "200"),
            stdout=asyncio.subprocess.DEVNULL,
        )
        if await spy.wait():
            raise BrokenRunError("py-spy could not read the bot's process")
        samples = by_part(output.read_text("utf-8", "replace"))
    return [Row(part, f"{count / samples.total():.0%}") for part, count in samples.most_common()]


def by_part(stacks: str) -> Counter[str]:
    """Each line is `outer (file:line);inner (file:line) count`."""
    samples: Counter[str] = Counter()
    # The bot is not paused while it is read, so now and then a line is garbled.
    for stack, count in re.findall(r"^(.*\)) ([0-9]+)$", stacks.replace("\\", "/"), re.MULTILINE):
        files = (frame.rpartition("(")[2] for frame in reversed(stack.split(";")))
        parts = (part for file in files for part in PARTS if file.startswith(PARTS[part]))
        samples[next(parts, REST)] += int(count)
    return samples
