"""A host's empty folder, from which `easy-peasy` reaches a loopback Discord and nothing else."""

import asyncio
import logging
import os
import re
import shutil
import sqlite3
import sys
import sysconfig
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from typer.testing import CliRunner

from bot.cli.commands import app
from bot.infra.storage import schema
from tests.loopback import Loopback

ROOT = Path(__file__).parents[2]
LATEST = len(schema.migrations())
TOKEN = ".".join(["MTIz" * 6, "Gabcde", "not-a_real-token" * 2])
"""Shaped like a bot's token. Joined here so that no scanner of secrets takes it for one."""

UNDER_WINE = os.name == "nt" and "WINEPREFIX" in os.environ

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes, a pty or a shell")
moves_open_files = pytest.mark.skipif(os.name != "posix", reason="Windows moves no open file")


def fixture_of(version):
    return ROOT / "tests" / "data" / f"schema-{version}.db"


def used_database(path, version=LATEST):
    """A lobby, a running game and a finished one."""
    shutil.copyfile(fixture_of(version), path)
    path.chmod(0o600)
    sql(path, "PRAGMA journal_mode = WAL")
    return path


def sql(path, query, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, parameters).fetchall()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def mode(path):
    return path.stat().st_mode & 0o777


def spoil_table(path, table):
    """Overwrite its first page, as a failing disk might."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def documented(page, heading, language="sh"):
    """The first block of code under a heading of the docs."""
    section = (ROOT / "docs" / page).read_text("utf-8").split(f"# {heading}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


class Host:
    def __init__(self, folder, discord):
        self.folder = folder
        self.discord = discord
        self.database = folder / "easy-peasy.db"
        self.env_file = folder / ".env"

    def write_env(self, text):
        self.env_file.write_text(text, "utf-8")
        self.env_file.chmod(0o600)

    async def run(self, *arguments, typed=None):
        """In a thread, since commands start an event loop of their own."""
        runner = CliRunner()
        result = await asyncio.to_thread(
            runner.invoke, app, arguments, typed, catch_exceptions=False
        )
        assert self.discord.token not in result.output
        assert TOKEN not in result.output
        return result


@asynccontextmanager
async def hosting(folder, monkeypatch):
    # Commands change these for the whole process.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "EASY_PEASY_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(folder)
    async with Loopback() as discord:
        monkeypatch.setenv("DISCORD_API_URL", discord.api_url)
        monkeypatch.setenv("DISCORD_GATEWAY_URL", discord.gateway.url)
        yield Host(folder, discord)
    logging.root.setLevel(level)
