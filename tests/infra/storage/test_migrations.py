import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.engine.record import record_of, replay
from bot.features.stats.store import StatsStore
from bot.infra.storage import files, schema
from bot.infra.storage.errors import DatabaseFileError
from bot.tables.model.table import Status
from bot.tables.storage.store import open_store
from tests.support.host import LATEST, contents, fixture_of, sql, used_database

VERSIONS = range(1, LATEST + 1)
ADD_COLUMN = "ALTER TABLE moves ADD COLUMN note TEXT; -- A last line without its end"
FILL_COLUMN = "UPDATE moves SET note = move;"


@pytest.fixture
def path(tmp_path):
    return used_database(tmp_path / "games.db")


@pytest.fixture
def backup(path):
    return path.with_name(f"games.db.schema-{LATEST}.bak")


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [files.schema_version(path), *connection.iterdump()]


@pytest.mark.parametrize("version", VERSIONS)
def test_every_schema_has_a_fixture(version):
    assert fixture_of(version).exists(), "Run: python -m tests.infra.storage.make_fixture"


@pytest.mark.parametrize("version", VERSIONS)
def test_a_fixture_has_its_own_schema_and_no_tokens(tmp_path, version):
    fresh, old = tmp_path / "fresh.db", used_database(tmp_path / "old.db", version)
    schema.migrate(fresh, schema.migrations()[:version])
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(old, layout) == sql(fresh, layout), "A released migration must not be edited."
    assert files.schema_version(old) == version
    assert sql(old, "SELECT * FROM panels") == []
    assert sql(old, "PRAGMA freelist_count") == [(0,)]


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_fixture_opens_whole(tmp_path, version):
    path = used_database(tmp_path / "games.db", version)
    ids = dict(sql(path, "SELECT status, id FROM tables"))
    moves = dict(sql(path, "SELECT table_id, count(*) FROM moves GROUP BY table_id"))
    async with open_store(path) as store:
        statuses = (Status.LOBBY, Status.PLAYING, Status.FINISHED)
        lobby, running, finished = [await store.tables.load(ids[status]) for status in statuses]
        open_ids = {table.id for table in await store.tables.open_tables()}
        ranking = await StatsStore(store).leaderboard(finished.table.guild_id, 0, 10)
        stats = await StatsStore(store).stats(finished.table.guild_id, ranking[0].user_id)

    assert open_ids == {lobby.table.id, running.table.id}
    assert [player.name for player in lobby.table.players] == ["Cy", ""]
    assert (running.game.move_number, running.game.peek) == (moves[running.table.id], True)
    assert running.person_on_turn
    game, names = finished.game, [player.name for player in finished.table.players]
    assert (game.is_over, game.move_number) == (True, moves[finished.table.id])
    assert replay(record_of(game, names)) == game
    by_points = [name for _, name in sorted(zip(game.totals, names, strict=True))]
    assert [each.name for each in ranking] == by_points
    assert (stats.tallies[None].points, stats.ratings) == (min(game.totals), (ranking[0].rating,))
    assert (files.schema_version(path), files.damage(path)) == (LATEST, [])


def test_an_upgrade_backs_up_first(path, backup):
    before = dump(path)
    schema.migrate(path, [*schema.migrations(), ADD_COLUMN, FILL_COLUMN])
    assert files.schema_version(path) == LATEST + 2
    assert sql(path, "SELECT note FROM moves") == sql(backup, "SELECT move FROM moves")
    assert dump(backup) == before


def test_a_failing_upgrade_changes_nothing_however_often_it_is_tried(path, backup):
    before = dump(path)
    for _ in range(3):
        with pytest.raises(DatabaseFileError, match="is as it was: no such table: nowhere"):
            schema.migrate(path, [*schema.migrations(), ADD_COLUMN, "DELETE FROM nowhere;"])
    assert dump(path) == before
    assert set(contents(path.parent)) == {path.name, backup.name}


def test_no_upgrade_without_its_backup(path, backup):
    backup.mkdir()
    before = contents(path.parent)
    with pytest.raises(DatabaseFileError, match="could not be written"):
        schema.migrate(path, [*schema.migrations(), ADD_COLUMN])
    assert contents(path.parent) == before


def test_an_up_to_date_database_is_left_alone(path):
    before = contents(path.parent)
    schema.migrate(path, schema.migrations())
    assert contents(path.parent) == before


@pytest.mark.parametrize("is_first_start", [True, False])
async def test_a_migration_cut_off_by_a_crash_is_undone(tmp_path, is_first_start):
    working, crashed = tmp_path / "working.db", tmp_path / "crashed.db"
    if not is_first_start:
        shutil.copyfile(fixture_of(LATEST), working)
    with closing(sqlite3.connect(working)) as connection:
        # Too much for the cache, so part of it reaches the file before any commit.
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT randomblob(500000);"
        )
        for ending in ("", "-journal"):
            shutil.copyfile(f"{working}{ending}", f"{crashed}{ending}")
    async with open_store(crashed) as store:
        assert len(await store.tables.open_tables()) == (0 if is_first_start else 2)
    assert sql(crashed, "SELECT * FROM sqlite_master WHERE name = 'half'") == []


@pytest.mark.parametrize(
    ("message_id", "ping_id", "board", "ping"),
    [
        (5, 6, ("shown", 5), ("shown", 6)),
        (None, -1, ("posting", None), ("posting", None)),
        (5, None, ("shown", 5), ("absent", None)),
    ],
)
async def test_the_messages_of_schema_1_keep_their_state(
    tmp_path, message_id, ping_id, board, ping
):
    path = used_database(tmp_path / "games.db", 1)
    [(table_id,)] = sql(path, "SELECT id FROM tables WHERE status = 'playing'")
    sql(path, "UPDATE boards SET message_id = ?, ping_id = ?", message_id, ping_id)
    sql(path, "INSERT INTO panels VALUES (?, 1, 2, 'secret', 9e9, 'ja', 3)", table_id)
    async with open_store(path) as store:
        stored = await store.messages.load(await store.tables.load(table_id))
    assert (stored.public.delivery, stored.public.message_id) == board
    assert (stored.public.ping_delivery, stored.public.ping_id) == ping
    [panel] = stored.panels
    assert (panel.token, panel.message_id, panel.is_original) == ("secret", 2, False)


async def test_an_sqlite_that_is_too_old_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.30.1")
    with pytest.raises(DatabaseFileError, match=r"has SQLite 3\.30\.1.* needs 3\.31 or later"):
        async with open_store(tmp_path / "new" / "games.db"):
            pass
    assert list(tmp_path.iterdir()) == []
