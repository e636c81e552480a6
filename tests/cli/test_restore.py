import shutil

import pytest

from bot.infra.storage import files
from bot.infra.storage.database import open_database
from bot.infra.storage.statements import statement
from bot.tables.storage.store import open_store
from tests.support.host import contents, hosting, mode, posix_only, spoil_table, sql, used_database


@pytest.fixture
async def host(tmp_path, monkeypatch):
    async with hosting(tmp_path, monkeypatch) as host:
        used_database(host.database)
        assert (await host.run("backup")).exit_code == 0
        yield host


def tables(path):
    return sql(path, "SELECT count(*) FROM tables")[0][0]


@posix_only
async def test_the_newest_backup_replaces_a_crashed_bots_files_and_that_can_be_undone(
    host, tmp_path_factory
):
    crashed, moves = tmp_path_factory.mktemp("crashed"), sql(host.database, "SELECT * FROM moves")
    async with open_database(host.database) as database:
        await database.write(statement("DELETE FROM tables"))
        shutil.copytree(host.folder, crashed, dirs_exist_ok=True)
    shutil.copytree(crashed, host.folder, dirs_exist_ok=True)
    assert (host.folder / "easy-peasy.db-wal").stat().st_size

    result = await host.run("restore", typed="y\n")
    assert "Tables in it: 3, of which open: 2." in result.output
    async with open_store(host.database) as store:
        assert len(await store.tables.open_tables()) == 2
    assert sql(host.database, "SELECT * FROM moves") == moves
    assert (files.damage(host.database), mode(host.database)) == ([], 0o600)

    assert (await host.run("restore", result.output.split()[-1], "--yes")).exit_code == 0
    assert tables(host.database) == 0
    assert len(list(host.folder.glob("backups/replaced-*"))) == 2


@pytest.mark.parametrize(
    "wreck", [lambda path: path.unlink(), lambda path: path.write_text("Junk")]
)
async def test_a_lost_or_ruined_database_is_restored(host, wreck):
    wreck(host.database)
    assert (await host.run("restore", "--yes")).exit_code == 0
    assert tables(host.database) == 3


async def test_a_backup_of_the_released_schema_is_restored_and_opens(host):
    used_database(host.folder / "old.db", version=1)
    assert (await host.run("restore", "old.db", "--yes")).exit_code == 0
    async with open_store(host.database) as store:
        assert len(await store.tables.open_tables()) == 2


def show_newer_messages(path):
    """Every table gets a panel and a token, and every board a new message and a ping."""
    sql(
        path,
        "INSERT INTO panels (table_id, user_id, message_id, token, expires_at, language, revision)"
        " SELECT id, 1, 2, 'secret', 9e9, 'en', revision FROM tables",
    )
    sql(
        path,
        "INSERT INTO tokens (table_id, message_id, token, expires_at, is_original)"
        " SELECT id, 3, 'secret', 9e9, 1 FROM tables",
    )
    sql(
        path,
        "UPDATE boards SET message_id = 3, generation = 8, revision = 5, notices_sent = 99,"
        " ping_id = 4, ping_delivery = 'shown', ping_move = 9999, to_delete = '[6]'",
    )


async def test_open_tables_keep_the_messages_that_are_on_screen_and_draw_them_again(host):
    open_tables = sql(host.database, "SELECT id, -1 FROM tables WHERE closed_at IS NULL")
    posts = sql(host.database, "SELECT notices_sent FROM boards")
    show_newer_messages(host.database)
    await host.run("restore", "--yes")
    assert host.database.read_bytes()[18:20] == b"\x01\x01"
    assert sql(host.database, "SELECT table_id, revision FROM panels") == sorted(open_tables)
    assert sql(host.database, "SELECT table_id, -1 FROM tokens") == sorted(open_tables)
    columns = "message_id, generation, revision, ping_id, ping_delivery, ping_move, to_delete"
    boards = sql(host.database, f"SELECT {columns} FROM boards")
    assert boards == [(3, 8, -1, 4, "shown", 9999, "[6]")] * 2
    assert sql(host.database, "SELECT notices_sent FROM boards") == posts


@pytest.mark.parametrize(
    "spoil",
    [lambda path: sql(path, "PRAGMA user_version = 999"), lambda path: spoil_table(path, "tokens")],
    ids=["another schema", "damaged"],
)
async def test_nothing_is_carried_over_from_a_database_that_cannot_be_trusted(host, spoil):
    boards = sql(host.database, "SELECT message_id FROM boards")
    show_newer_messages(host.database)
    spoil(host.database)
    assert (await host.run("restore", "--yes")).exit_code == 0
    assert sql(host.database, "SELECT message_id FROM boards") == boards
    assert sql(host.database, "SELECT * FROM panels") == []


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
async def test_without_a_yes_nothing_changes(host, typed):
    before = contents(host.folder)
    result = await host.run("restore", typed=typed)
    assert (result.exit_code, contents(host.folder)) == (1, before)


async def test_it_refuses_while_the_bot_runs(host):
    async with open_store(host.database):
        result = await host.run("restore", "--yes")
    assert (result.exit_code, "The bot is running" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no backup at"),
        (lambda path: path.write_bytes(b""), "no backup at"),
        (lambda path: path.write_text("Notes"), "is not a database"),
        (lambda path: spoil_table(path, "moves"), "is damaged"),
        (lambda path: sql(path, "DROP TABLE jobs"), "lacks the table jobs"),
        (lambda path: sql(path, "DROP TABLE tables"), "lacks the table tables"),
        (lambda path: sql(path, "DROP INDEX jobs_by_time"), "lacks the index jobs_by_time"),
        (lambda path: sql(path, "ALTER TABLE moves RENAME source TO who"), "column moves.source"),
        (lambda path: sql(path, "PRAGMA user_version = -1"), "some other program"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "some other program"),
    ],
)
async def test_a_bad_backup_changes_nothing(host, spoil, cause):
    spoil(used_database(host.folder / "bad.db"))
    before = contents(host.folder)
    result = await host.run("restore", "bad.db", "--yes")
    assert (result.exit_code, cause in result.stderr, contents(host.folder)) == (1, True, before)


async def test_with_no_backup_it_says_where_it_looked(host):
    shutil.rmtree(host.folder / "backups")
    assert str(host.folder / "backups") in (await host.run("restore")).stderr
