"""Which files the bot takes for its database, and what it does to those that it refuses."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.infra.storage import files
from bot.infra.storage.errors import DatabaseFileError
from bot.tables.storage.store import open_store
from tests.support.host import LATEST, contents, mode, posix_only, sql, used_database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


async def refusal(path):
    with pytest.raises(DatabaseFileError) as refused:
        async with open_store(path):
            pass
    sentence = str(refused.value)
    assert (path.name in sentence, "\n" in sentence, sentence[-1]) == (True, False, ".")
    return sentence


async def untouched_refusal(path):
    before = contents(path.parent)
    sentence = await refusal(path)
    assert contents(path.parent) == before
    return sentence


async def test_the_first_use_creates_it_and_its_folders(tmp_path):
    path = tmp_path / "対局 #1 100%" / "new" / "games.db"
    async with open_store(path) as store:
        assert await store.tables.open_tables() == []
    assert (files.schema_version(path), files.damage(path)) == (LATEST, [])


@posix_only
@pytest.mark.parametrize("made_ready", [False, True])
async def test_only_its_owner_can_read_it(path, made_ready):
    if made_ready:
        path.touch()
        path.chmod(0o666)
    async with open_store(path) as store:
        await store.uptime.save([], {}, 1)
        modes = {file.name.removeprefix(path.name): mode(file) for file in path.parent.iterdir()}
    assert modes == dict.fromkeys(["", "-wal", "-shm", ".lock"], 0o600)


async def test_a_second_opener_is_refused_until_the_first_has_gone(path):
    async with open_store(used_database(path)) as first:
        await first.uptime.save([], {}, 1)
        data = [path, path.with_name("games.db-wal")]
        before = [file.read_bytes() for file in data]
        assert "Another easy-peasy process" in await refusal(path)
        assert [file.read_bytes() for file in data] == before
        await first.uptime.save([], {}, 2)
    async with open_store(path):
        assert sql(path, "SELECT served_until FROM uptime") == [(2,)]


@posix_only
async def test_a_second_opener_is_refused_under_another_name(path):
    link = path.with_name("link-to-games.db")
    link.symlink_to(path)
    async with open_store(link):
        assert "Another easy-peasy process" in await refusal(path)


async def test_a_newer_releases_database(path):
    sql(used_database(path), f"PRAGMA user_version = {LATEST + 1}")
    assert "newer release" in await untouched_refusal(path)


async def test_a_newer_releases_database_with_its_log_unmerged(path, tmp_path_factory):
    original = used_database(tmp_path_factory.mktemp("running") / path.name)
    with closing(sqlite3.connect(original)) as connection:
        connection.execute(f"PRAGMA user_version = {LATEST + 1}")
        for ending in ("", "-wal"):
            shutil.copyfile(f"{original}{ending}", f"{path}{ending}")
    before = contents(path.parent)
    assert "newer release" in await refusal(path)
    assert before.items() <= contents(path.parent).items()


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("version", [0, 1])
async def test_another_programs_database(path, journal, version):
    sql(path, f"PRAGMA journal_mode = {journal}")
    sql(path, "CREATE TABLE recipes (name)")
    sql(path, f"PRAGMA user_version = {version}")
    assert "some other program" in await untouched_refusal(path)


@pytest.mark.parametrize(
    "data",
    [b"7", b"My notes\n", b"My notes\n" * 1000, bytes(8192), b"SQLite format 3\0" + b"\xff" * 999],
    ids=len,
)
async def test_a_file_that_is_no_database(path, data):
    path.write_bytes(data)
    assert "is not a database" in await untouched_refusal(path)


async def test_a_database_cut_short(path):
    path.write_bytes(used_database(path).read_bytes()[:10_000])
    assert "damaged" in await untouched_refusal(path)


async def test_a_folder(path):
    path.mkdir()
    assert "is not a file" in await untouched_refusal(path)


async def test_a_path_through_a_file(path):
    path.touch()
    assert "cannot be opened" in await refusal(path / "inner.db")
