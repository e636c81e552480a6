"""What needs a keyboard on Windows. Wine makes a console of a Unix terminal, so these run on Unix.

WINE must name the program that `.ci/windows` writes.
"""

import os

import pytest

from bot.infra.config import load_settings
from tests.support.host import ROOT, TOKEN, hosting
from tests.support.terminal import CTRL_C, in_a_terminal

pytestmark = pytest.mark.wine


@pytest.fixture
async def host(tmp_path, monkeypatch):
    async with hosting(tmp_path, monkeypatch) as host:
        yield host


async def test_a_first_run_asks_for_the_token_and_stops_cleanly_at_ctrl_c(host):
    async with in_a_terminal(host, os.environ["WINE"], "easy-peasy") as terminal:
        await terminal.answer(TOKEN)
        await terminal.wait_for("Discord refused that token")
        await terminal.answer(host.discord.token)
        await terminal.wait_for("Invite the bot to a server")
        terminal.press(CTRL_C)
        await terminal.wait_for("Stopped.")
        assert await terminal.exit_code() == 0
    assert TOKEN not in terminal.shown
    assert host.discord.token not in terminal.shown
    assert load_settings(host.env_file).token == host.discord.token


async def test_ctrl_c_under_keep_running_leaves_time_to_answer_the_last_click(host):
    host.write_env(f"DISCORD_TOKEN={host.discord.token}")
    discord, channel = host.discord, host.discord.channel(host.discord.guild())
    command = os.environ["WINE"], "python", f"Z:{ROOT}/deploy/keep_running.py", "easy-peasy"
    async with in_a_terminal(host, *command) as terminal:
        await discord.until(lambda: discord.gateway.live_sessions, 60)
        discord.rest.delays["callback"] = [1.5]
        asked = discord.slash(discord.user("Ann"), channel, "help")
        await discord.until(lambda: not discord.rest.delays["callback"])
        terminal.press(CTRL_C)
        await terminal.wait_for("Stopped.")
        assert await terminal.exit_code() == 0
    assert await asked.answer()
    assert "Starting again" not in terminal.shown
