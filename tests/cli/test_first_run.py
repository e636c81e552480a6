import pytest

from bot.infra.config import load_settings
from tests.loopback import Loopback
from tests.support.host import TOKEN, contents, hosting, mode, posix_only
from tests.support.terminal import in_a_terminal


@pytest.fixture
async def host(tmp_path, monkeypatch):
    async with hosting(tmp_path, monkeypatch) as host:
        yield host


@posix_only
async def test_a_new_host_is_guided_past_mistakes_to_the_invite_link(host):
    async with in_a_terminal(host) as terminal:
        await terminal.answer("where is it?")
        await terminal.answer("\x16\x16")  # A POSIX terminal takes the first as an escape.
        await terminal.wait_for("Ctrl-V does not paste here")
        await terminal.answer(TOKEN)
        await terminal.wait_for("Discord refused that token")
        assert contents(host.folder) == {}
        await terminal.answer(f" Bot {host.discord.token} ")
        await terminal.wait_for("Invite the bot to a server: https://")
    assert "That is not a token" in terminal.shown
    assert TOKEN not in terminal.shown
    assert host.discord.token not in terminal.shown
    assert load_settings(host.env_file).token == host.discord.token
    assert (mode(host.env_file), mode(host.database)) == (0o600, 0o600)


@posix_only
async def test_a_token_is_kept_when_discord_cannot_be_asked(host, monkeypatch):
    async with Loopback() as gone:
        monkeypatch.setenv("DISCORD_API_URL", gone.api_url)
    async with in_a_terminal(host) as terminal:
        await terminal.answer(f"DISCORD_TOKEN={TOKEN}")
        await terminal.wait_for("Discord cannot be reached")
        assert await terminal.exit_code() == 1
    assert load_settings(host.env_file).token == TOKEN


async def test_without_a_terminal_the_setting_is_named(host):
    result = await host.run()
    assert (result.exit_code, result.stdout, contents(host.folder)) == (1, "", {})
    assert result.stderr.startswith("DISCORD_TOKEN is not set.")


async def test_a_misspelt_token_setting_is_named_first(host):
    host.write_env(f"DISCORD_TOKNE={TOKEN}")
    result = await host.run()
    assert (result.exit_code, result.stderr.split()[0]) == (1, "DISCORD_TOKNE")


async def test_a_bad_setting_stops_the_start(host):
    host.write_env(f"DISCORD_TOKEN={host.discord.token}\nEASY_PEASY_BACKUPS=-1")
    result = await host.run()
    assert (result.exit_code, host.database.exists()) == (1, False)
    assert result.stderr == "EASY_PEASY_BACKUPS must be a whole number from 0 to 365.\n"
