import os
from datetime import date
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from discord import Permissions

from bot import __version__
from bot.discord_io.permissions import invite_link
from bot.infra.storage import schema
from bot.tables.storage.store import open_store
from tests.loopback import Guild, Loopback
from tests.support.host import (
    LATEST,
    TOKEN,
    contents,
    hosting,
    posix_only,
    spoil_table,
    sql,
    used_database,
)


@pytest.fixture
async def host(tmp_path, monkeypatch):
    """Set up a host with nothing wrong, so that each test can break one thing."""
    async with hosting(tmp_path, monkeypatch) as host:
        host.write_env(f"DISCORD_TOKEN={host.discord.token}")
        sql(used_database(host.database), "UPDATE tables SET guild_id = ?", host.discord.guild().id)
        yield host


async def findings(host, verdict):
    before = contents(host.folder)
    result = await host.run("doctor")
    assert contents(host.folder) == before
    assert result.exit_code == ("FAULT" in result.stdout)
    return [line for line in result.stdout.splitlines() if line.startswith(verdict)]


async def the_fault(host):
    [fault] = await findings(host, "FAULT")
    return fault


async def test_a_sound_installation(host):
    await host.run("backup")
    async with open_store(host.database):
        lines = (await host.run("doctor")).stdout.splitlines()
    backup = Path(f"backups/easy-peasy-{date.today()}")
    assert lines.pop(0).startswith(f"Easy Peasy {__version__} on Python 3.")
    assert lines.pop(3).startswith(f"ok    The last backup is {backup}")
    assert lines == [
        "ok    The settings are valid.",
        f"ok    easy-peasy.db is sound (schema {LATEST}).",
        "ok    The bot is running.",
        "ok    Discord accepts the token, as Easy Peasy.",
        "ok    The bot has its permissions in every server (1).",
        "ok    The card faces are uploaded.",
    ]
    assert host.discord.counters.identifies == 0


async def test_a_stopped_bot_an_old_backup_and_missing_faces(host):
    await host.run("backup", "backups/2001-09-09.db")
    host.discord.emojis.popitem()
    stopped, backup, faces = await findings(host, "note")
    assert "is not running" in stopped
    assert "of 2001-09-09" in backup
    assert "1 of 124 card faces" in faces


async def test_an_interactions_endpoint(host):
    host.discord.application["interactions_endpoint_url"] = "https://example.invalid"
    assert "Interactions Endpoint URL" in await the_fault(host)


async def test_a_server_without_the_bot_user(host):
    sql(host.database, "INSERT INTO guilds (id, visited_at) VALUES (7, 1)")
    assert "without the bot user: 1." in (await findings(host, "note"))[-1]
    host.database.unlink()
    host.discord.guilds.clear()
    host.discord.application["approximate_guild_count"] = 2
    assert "without the bot user: 2." in await the_fault(host)


async def test_running_games_wait_for_a_new_applications_invitation(host):
    [server] = host.discord.guilds
    host.discord.guilds.clear()
    fault = await the_fault(host)
    assert f"that the bot is not in: 1 (server ids: {server})." in fault
    assert fault.endswith(invite_link(host.discord.bot.id))


@pytest.mark.parametrize(
    ("change", "reports"),
    [
        ("guild_id = 7 WHERE status = 'playing'", 1),
        ("guild_id = 7 WHERE status != 'playing'", 0),
        ("guild_id = 8", 0),
        ("guild_id = 0", 0),
    ],
    ids=["removed", "nothing running", "commands only", "direct messages"],
)
async def test_only_games_that_wait_for_an_invitation_are_reported(host, change, reports):
    sql(host.database, "INSERT INTO guilds (id, visited_at) VALUES (8, 1)")
    sql(host.database, f"UPDATE tables SET {change}")
    assert (
        sum("wait until it is invited" in note for note in await findings(host, "note")) == reports
    )


async def test_before_the_first_start(host):
    host.database.unlink()
    host.discord.guilds.clear()
    _, _, database, _, _, servers, _ = await findings(host, "")
    assert database == f"ok    {host.database} will be created at the first start."
    assert servers.startswith("note  The bot is in no server yet. Invite it: https://")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("EASY_PEASY_BACKUPS=lots", "EASY_PEASY_BACKUPS must be a whole number from 0 to 365"),
        ("EASY_PEASY_BACKUP=2", "Did you mean EASY_PEASY_BACKUPS?"),
        (TOKEN, "Line 2 of .env is ignored. Put DISCORD_TOKEN= before a token."),
        (f"DISCORD_TOKEN={TOKEN}", "press Reset Token"),
        ("EASY_PEASY_DB=.env/games.db", "point EASY_PEASY_DB elsewhere"),
    ],
)
async def test_a_fault_in_the_settings(host, line, advice):
    host.write_env(f"DISCORD_TOKEN={host.discord.token}\n{line}")
    assert advice in await the_fault(host)


async def test_no_token(host):
    host.env_file.unlink()
    assert "DISCORD_TOKEN is not set. Put it in" in await the_fault(host)


async def test_discord_is_down(host, monkeypatch):
    async with Loopback() as gone:
        monkeypatch.setenv("DISCORD_API_URL", gone.api_url)
    fault = await the_fault(host)
    assert f"cannot be reached at {gone.api_url}" in fault
    assert "Check this machine's connection" in fault


async def test_something_else_answers_for_discord(host, monkeypatch):
    async def sign_in_page(request):
        return web.Response(text="<h1>Hotel Wi-Fi</h1>", content_type="text/html")

    app = web.Application()
    app.router.add_get("/{path:.*}", sign_in_page)
    async with Server(app) as server:
        monkeypatch.setenv("DISCORD_API_URL", str(server.make_url("/api")))
        assert "DISCORD_API_URL" in await the_fault(host)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: spoil_table(path, "moves"), "is damaged"),
        (lambda path: sql(path, "DELETE FROM tables"), "orphan row"),
        (lambda path: sql(path, "DROP TABLE jobs"), "lacks the table jobs"),
        (lambda path: path.write_text("Notes"), "is not a database"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "some other program"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "Upgrade the bot"),
    ],
)
async def test_a_fault_in_the_database(host, spoil, cause):
    spoil(host.database)
    fault = await the_fault(host)
    assert (cause in fault, fault.lower().count("restore a backup")) == (True, 1)


async def test_a_coming_migration_is_announced_but_not_run(host, monkeypatch):
    scripts = [*schema.migrations(), "DELETE FROM moves;"]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    assert "will back it up and migrate it" in (await findings(host, "ok"))[1]


@posix_only
async def test_a_file_that_this_user_may_not_write(host):
    lock = host.folder / "easy-peasy.db.lock"
    lock.touch(0o400)
    if os.access(lock, os.W_OK):
        pytest.skip("root may write anything")
    assert f"{lock}. Change its owner or mode" in await the_fault(host)


@posix_only
async def test_files_that_others_can_read(host):
    host.env_file.chmod(0o644)
    host.database.chmod(0o640)
    commands = [note.partition("Run: ")[2] for note in (await findings(host, "note"))[2:]]
    assert commands == ["chmod 600 .env", "chmod 600 easy-peasy.db"]


async def test_missing_permissions_are_named_in_any_of_many_servers(host, monkeypatch):
    for _ in range(200):
        host.discord.guild()
    host.discord.guild("Strict"), host.discord.guild("Trusting")
    enough = Permissions(int(host.discord.guild().summary()["permissions"]))
    granted = {
        "Games": enough,
        "Strict": enough & ~Permissions(attach_files=True, create_public_threads=True),
        "Trusting": Permissions(administrator=True),
    }
    summary = Guild.summary
    monkeypatch.setattr(
        Guild, "summary", lambda g: summary(g) | {"permissions": str(granted[g.name].value)}
    )
    fault = await the_fault(host)
    assert "In 'Strict' the bot lacks Create Public Threads, Attach Files." in fault
    assert "invite it again: https://" in fault
