"""Checks an installed `easy-peasy` from an empty folder: `python -m tests.installed SCRIPT`."""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.loopback import BotProcess, Loopback


def check_without_a_token(script, folder):
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "EASY_PEASY"))
    }
    for arguments, words in (([], "DISCORD_TOKEN"), (["demo", "--no-browser"], "demo extra")):
        result = subprocess.run(
            [script, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert result.returncode == 1, result
        assert words in result.stderr, result
        assert "Traceback" not in result.stderr, result


async def check_a_game_starts(script, folder):
    """This takes the migrations, a catalogue, the cogs and the pictures."""
    async with Loopback() as discord, BotProcess(discord, folder, [script]) as bot:
        channel, ann = discord.channel(discord.guild()), discord.user("Ann", locale="ja")
        await discord.slash(ann, channel, "easypeasy", computers=1).answer()
        panel = (await discord.slash(ann, channel, "start").answer()).message
        assert "手札" in panel.text, bot.log
        await discord.until(lambda: any(m.files for m in discord.messages(channel)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        check_without_a_token(sys.argv[1], empty)
        asyncio.run(check_a_game_starts(sys.argv[1], Path(empty)))
    print(f"{sys.argv[1]} works.")
