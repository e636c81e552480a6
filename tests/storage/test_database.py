import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.infra.storage import database as module
from bot.infra.storage.aiosqlite_internals import on_thread_of
from bot.infra.storage.database import open_database
from bot.infra.storage.errors import WriteError
from bot.infra.storage.statements import statement
from tests.support.host import sql


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


def add_guild(guild_id):
    return statement("INSERT INTO guilds (id) VALUES (?)", guild_id)


@pytest.mark.parametrize(
    "fault",
    [
        add_guild(1),
        add_guild(2**64),
        statement("INSERT INTO boards (table_id) VALUES ('no such table')"),
        statement("UPDATE guilds SET settings = ?", "half a character: \ud83c"),
        statement("DELETE FROM nowhere"),
    ],
    ids=["duplicate", "huge number", "orphan", "unencodable", "bad SQL"],
)
async def test_a_failing_transaction_takes_no_other_with_it(path, fault):
    async with open_database(path) as database:
        first, second, third = await asyncio.gather(
            database.write(add_guild(1)),
            database.write(add_guild(2), fault),
            database.write(add_guild(3)),
            return_exceptions=True,
        )
    assert (first, third) == (None, None)
    # A mistake in the program must not pass for trouble with the disk.
    assert isinstance(second, sqlite3.Error | OverflowError | UnicodeError)
    assert sql(path, "SELECT id FROM guilds") == [(1,), (3,)]


async def test_writes_fail_while_another_program_holds_the_lock_then_recover(path, monkeypatch):
    monkeypatch.setattr(module, "LOCK_WAIT_SECONDS", 0.05)
    async with open_database(path) as database:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(WriteError, match="locked"):
                await database.write(add_guild(1))
        await database.write(add_guild(2))
    assert sql(path, "SELECT id FROM guilds") == [(2,)]


async def test_work_runs_on_the_connections_own_thread(path):
    async with aiosqlite.connect(path) as connection:
        # sqlite3 refuses a connection that another thread has made.
        assert await on_thread_of(connection, lambda raw: raw.execute("SELECT 7").fetchone()) == (
            7,
        )
