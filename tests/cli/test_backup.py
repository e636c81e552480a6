import asyncio
import shutil
import threading
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.backup import back_up_daily
from bot.infra.background import Background
from bot.infra.config import Settings
from bot.infra.storage import files
from bot.infra.storage.backups import Backups
from bot.infra.storage.database import open_database
from bot.infra.storage.errors import DatabaseFileError
from bot.infra.storage.statements import statement
from bot.tables.storage.store import open_store
from tests.support.host import (
    contents,
    hosting,
    mode,
    posix_only,
    spoil_table,
    sql,
    used_database,
)


@pytest.fixture
async def host(tmp_path, monkeypatch):
    async with hosting(tmp_path, monkeypatch) as host:
        yield host


async def test_a_backup_during_writes_holds_one_moment(host):
    committed = 0

    async def keep_writing(database):
        nonlocal committed
        while not done.is_set():
            await database.write(
                statement("INSERT INTO guilds (id) VALUES (?)", committed + 1),
                statement("UPDATE guilds SET removed_at = ? WHERE id = 1", committed + 1),
            )
            committed += 1

    done = asyncio.Event()
    async with open_database(host.database) as database:
        writing = asyncio.create_task(keep_writing(database))
        for number in range(1, 6):
            at_least = await host.discord.until(lambda n=number: committed > 5 * n and committed)
            copy = host.folder / f"copy-{number}.db"
            assert (await host.run("backup", copy.name)).exit_code == 0
            [(rows, last)] = sql(copy, "SELECT count(*), max(removed_at) FROM guilds")
            assert rows == last >= at_least
        done.set()
        await writing


async def test_a_backup_holds_no_token_and_leaves_the_original_as_it_was(host):
    used_database(host.database)
    for values in (
        "panels VALUES ('t', 1, 2, ?, 9e9, 'en', 1, 1, NULL, NULL, 0)",
        "tokens VALUES ('t', 2, ?, 9e9, 1)",
    ):
        sql(host.database, f"INSERT INTO {values}", "hush-hush" * 900)
    sql(host.database, "UPDATE boards SET revision = 7")
    before = contents(host.folder)
    assert (await host.run("backup", "backups/copy.db")).exit_code == 0
    assert contents(host.folder) == before
    [(name, data)] = contents(host.folder / "backups").items()
    assert (name, b"hush-hush" in data) == ("copy.db", False)
    async with open_store(host.folder / "backups" / name) as store:
        states = [await store.tables.load(each.id) for each in await store.tables.open_tables()]
        stored = [await store.messages.load(state) for state in states]
    assert [each.public.revision for each in stored] == [-1, -1]  # Both will be drawn again.


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("notes.txt", "exists already"),
        ("easy-peasy.db", "exists already"),
        ("notes.txt/copy.db", "could not be written"),
    ],
)
async def test_a_backup_overwrites_nothing(host, target, cause):
    used_database(host.database)
    (host.folder / "notes.txt").write_text("Mine")
    before = contents(host.folder)
    result = await host.run("backup", target)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert contents(host.folder) == before


async def test_there_is_no_backup_of_nothing(host):
    result = await host.run("backup", "copy.db")
    assert (result.exit_code, contents(host.folder)) == (1, {})
    assert "no database at easy-peasy.db" in result.stderr


async def test_a_backup_of_a_damaged_database_is_no_success(host):
    spoil_table(used_database(host.database), "moves")
    result = await host.run("backup", "copy.db")
    assert (result.exit_code, "is damaged" in result.stderr) == (1, True)


@posix_only
async def test_a_backup_needs_no_name(host):
    used_database(host.database)
    for _ in range(2):
        assert (await host.run("backup")).exit_code == 0
    assert [mode(each) for each in (host.folder / "backups").iterdir()] == [0o600] * 2


@pytest.mark.parametrize("folder", ["backups", "other/", "."])
async def test_a_backup_goes_into_a_folder_that_is_named(host, folder):
    used_database(host.database)
    await host.run("backup", folder)
    assert len(list((host.folder / folder).glob("easy-peasy-2*.db"))) == 1


async def test_the_newest_backup_is_sound_and_goes_by_its_name(host):
    used_database(host.database)
    for day in ("25", "19"):
        await host.run("backup", f"backups/easy-peasy-daily-2020-12-{day}.db")
    spoil_table(host.database, "moves")
    assert (await host.run("backup")).exit_code == 1
    assert Backups(host.database).newest().name == "easy-peasy-daily-2020-12-25.db"


def daily(host, day):
    Backups(host.database).make_for_today(datetime(2026, 1, day), keep=3)
    return sorted(each.stem[-2:] for each in host.folder.glob("backups/*.db"))


async def test_daily_backups_are_made_once_a_day_and_push_out_only_their_own_kind(host):
    used_database(host.database)
    await host.run("backup", "backups/easy-peasy-daily-by-me.db")
    assert [daily(host, day) for day in (1, 1, 2, 3, 9)][1:] == [
        ["01", "me"],
        ["01", "02", "me"],
        ["01", "02", "03", "me"],
        ["02", "03", "09", "me"],
    ]


async def test_an_empty_or_damaged_database_pushes_out_no_backup(host):
    used_database(host.database)
    kept = [daily(host, day) for day in (1, 2, 3)][-1]
    spoil_table(host.database, "moves")
    with pytest.raises(DatabaseFileError, match="damaged"):
        daily(host, 4)
    host.database.unlink()
    async with open_store(host.database):
        assert daily(host, 5) == kept


def add_many(path, table, count, **values):
    """Insert rows, in which each required column that is not given gets the row's number."""
    needed = sql(path, 'SELECT name FROM pragma_table_info(?) WHERE "notnull" OR pk', table)
    values = {name: "i" for (name,) in needed} | values
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
    columns, row = ", ".join(values), ", ".join(values.values())
    sql(path, f"INSERT INTO {table} ({columns}) {numbers} SELECT {row} FROM n")


@pytest.mark.parametrize("is_damaged", [False, True])
async def test_pages_of_tokens_leave_no_byte_and_the_copy_is_not_marked_as_in_use(host, is_damaged):
    add_many(used_database(host.database), "tokens", 3000, token="'hush-hush' || zeroblob(i % 300)")
    if is_damaged:
        spoil_table(host.database, "moves")
    await host.run("backup", "copy.db")
    data = (host.folder / "copy.db").read_bytes()
    assert b"hush-hush" in host.database.read_bytes()
    assert (b"hush-hush" in data, data[18:20]) == (False, b"\x01\x01")
    assert sql(host.folder / "copy.db", "SELECT count(*) FROM tables") == [(3,)]


@pytest.mark.parametrize("step", ["_copy", "_copy_pages", "damage"])
async def test_a_stop_breaks_off_each_step_of_the_daily_backup(host, monkeypatch, step):
    add_many(used_database(host.database), "guilds", 20_000)
    if step == "_copy_pages":
        spoil_table(host.database, "moves")
    begun, finished, whole_step = threading.Event(), [], getattr(files, step)

    def held_until_the_stop(*arguments):
        begun.set()
        arguments[-1].wait(60)
        finished.append(whole_step(*arguments))

    monkeypatch.setattr(files, step, held_until_the_stop)
    background = Background()
    back_up_daily(background, Settings(EASY_PEASY_DB=str(host.database)))
    await host.discord.until(begun.is_set)
    await background.close()
    assert (finished, contents(host.folder / "backups")) == ([], {})


async def test_without_room_no_copy_is_begun_and_doctor_says_so(host, monkeypatch):
    used_database(host.database)
    files.lock(host.database).release()  # Every start leaves the lock's empty file behind.
    await host.run("backup")
    before = contents(host.folder), contents(host.folder / "backups")
    nearly_enough = SimpleNamespace(free=host.database.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_enough)
    for command in (["backup"], ["restore", "--yes"], ["doctor"]):
        result = await host.run(*command)
        assert (result.exit_code, "MB are free" in result.output) == (1, True)
    assert (contents(host.folder), contents(host.folder / "backups")) == before


async def test_every_command_follows_the_chosen_folder(host, tmp_path_factory):
    chosen = tmp_path_factory.mktemp("disk") / "easy peasy"
    host.write_env(f"EASY_PEASY_BACKUP_FOLDER={chosen}/")
    used_database(host.database)
    await host.run("backup")
    [made] = chosen.iterdir()
    assert f"The last backup is {made}," in (await host.run("doctor")).output
    assert f"{made} is sound" in (await host.run("restore", "--yes")).output
    assert len(list(chosen.glob("replaced-*/easy-peasy.db"))) == 1
    assert not (host.folder / "backups").exists()


async def test_a_chosen_folder_that_cannot_be_used_is_named_and_nothing_is_replaced(host):
    used_database(host.database)
    await host.run("backup", "copy.db")
    host.write_env("EASY_PEASY_BACKUP_FOLDER=copy.db/backups")
    sql(host.database, "DELETE FROM moves")
    for command in (["backup"], ["restore", "copy.db", "--yes"]):
        result = await host.run(*command)
        assert (result.exit_code, str(Path("copy.db/backups")) in result.stderr) == (1, True)
    assert "FAULT Backups cannot be written in" in (await host.run("doctor")).output
    assert sql(host.database, "SELECT * FROM moves") == []


async def test_a_newer_copy_beside_the_database_is_found_though_a_folder_is_chosen(host):
    backups = Backups(used_database(host.database), host.folder / "chosen")
    await host.run("backup", "chosen/easy-peasy-daily-2020-12-24.db")
    await host.run("backup", "backups/easy-peasy-2020-12-25-120000.db")
    assert backups.newest() == host.folder / "backups/easy-peasy-2020-12-25-120000.db"


def test_only_the_bots_own_unfinished_copies_are_cleared_from_a_chosen_folder(tmp_path):
    backups = Backups(used_database(tmp_path / "games.db"), tmp_path / "chosen")
    backups.folder.mkdir()
    for name in ("games-daily-2020-01-01.db.partial", "film-2020-01-01.partial"):
        (backups.folder / name).touch()
    backups.make_for_today(datetime(2026, 1, 1), keep=1)
    assert set(contents(backups.folder)) == {"film-2020-01-01.partial", "games-daily-2026-01-01.db"}
