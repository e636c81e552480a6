"""Registering the commands."""

from bot.tables.uptime import Uptime
from tests.loopback import Refusal
from tests.network.on_loopback import open_on_loopback

ENTRY_POINT = {
    "id": "1",
    "name": "launch",
    "name_localizations": {"ja": "起動"},
    "description": "Launch an activity",
    "type": 4,
    "handler": 2,
}

ABOUT_A_SERVER = {
    "settings",
    "leaderboard",
    "unseat",
    "league",
    "tournament",
    "tournament-edit",
    "Invite to a table",
}


def contexts(on_loopback):
    return {
        each["name"]: (each["integration_types"], each["contexts"])
        for each in on_loopback.discord.commands
    }


async def test_an_entry_point_command_is_kept(empty_venue):
    empty_venue.discord.commands.append(ENTRY_POINT)
    await empty_venue.start()
    kept = {each["name"]: each for each in empty_venue.discord.commands}
    assert kept["launch"].items() >= {k: v for k, v in ENTRY_POINT.items() if k != "id"}.items()
    assert "easypeasy" in kept


async def test_games_go_on_with_the_old_commands_if_new_ones_are_refused(
    on_loopback, errors_logged
):
    party = await on_loopback.game()
    on_loopback.refuse("put_commands", Refusal.INVALID_FORM_BODY, field="3.name_localizations.ja")
    await on_loopback.restart()
    [line] = errors_logged()
    for words in ("slash commands", "50035", "3.name_localizations.ja"):
        assert words in line
    await party.play(moves=2)


async def test_commands_are_offered_to_users_only_if_the_application_allows_it(on_loopback):
    assert contexts(on_loopback)["easypeasy"] == ([0], [0, 1])


async def test_with_user_install_all_but_a_servers_commands_work_anywhere(tmp_path):
    async with open_on_loopback(tmp_path, user_install=True) as on_loopback:
        await on_loopback.start()
    for name, where in contexts(on_loopback).items():
        assert where == (([0], [0]) if name in ABOUT_A_SERVER else ([0, 1], [0, 1, 2]))


async def test_a_start_looks_over_the_tables_no_more_often_in_many_servers(
    empty_venue, monkeypatch
):
    looks = []
    monkeypatch.setattr(Uptime, "announce", lambda uptime: looks.append(uptime))
    await empty_venue.start()
    await empty_venue.stop()
    in_one_server = len(looks)
    for _ in range(30):
        empty_venue.discord.guild()
    await empty_venue.start()
    await empty_venue.stop()
    assert len(looks) == 2 * in_one_server > 0


async def test_commands_about_a_server_are_not_offered_in_direct_messages(on_loopback):
    hidden = {name for name, (_, places) in contexts(on_loopback).items() if places == [0]}
    assert hidden == ABOUT_A_SERVER
