"""A table in memory, and whoever listens to it, knows only what has reached the disk."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.infra.storage import database
from bot.infra.storage.errors import WriteError
from bot.tables.model.options import Options
from bot.tables.model.table import Player, Table
from tests.support.games import A_CHANNEL, store_all_but_last_move
from tests.tables.without_discord import open_without_discord

TABLE = "table"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def services(path, monkeypatch, errors_logged):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    async with open_without_discord(path, lambda: 1e9) as services:
        players = Player(1, "Ann", is_host=True), Player(2, "Bo")
        await services.tables.begin(Table(TABLE, A_CHANNEL, Options(), players), seed="a")
        yield services


@pytest.mark.parametrize("ends_the_game", [False, True])
async def test_a_move_that_cannot_be_written_is_never_seen(services, path, ends_the_game):
    tables = services.tables
    move = (await tables.get(TABLE)).game.legal_moves[0]
    if ends_the_game:
        move = await store_all_but_last_move(services, TABLE, Random(1))
    before, announced, seen_while_writing = await tables.get(TABLE), [], []
    tables.listen(announced.append)
    services.store.database.write_listeners.append(
        lambda _: seen_while_writing.append(tables.peek(TABLE))
    )

    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        with pytest.raises(WriteError):
            await tables.move(TABLE, before.person_on_turn, move, before.move_number)

    assert seen_while_writing == [before]
    assert announced == []
    assert tables.id_in(A_CHANNEL.channel_id) == TABLE
    assert await tables.get(TABLE) == before
    after = await tables.move(TABLE, before.person_on_turn, move, before.move_number)
    assert after.game.is_over is ends_the_game
    assert after == await services.store.tables.load(TABLE)


async def test_a_written_move_stands_although_its_caller_was_cancelled(services, monkeypatch):
    loop, commit = asyncio.get_running_loop(), database._commit_together

    def commit_and_cancel(*arguments):
        errors = commit(*arguments)
        loop.call_soon_threadsafe(moving.cancel)
        return errors

    monkeypatch.setattr(database, "_commit_together", commit_and_cancel)
    before = await services.tables.get(TABLE)
    moving = asyncio.create_task(
        services.tables.move(TABLE, before.person_on_turn, before.game.legal_moves[0], 0)
    )
    with pytest.raises(asyncio.CancelledError):
        await moving
    assert (await services.tables.get(TABLE)).move_number == 1
