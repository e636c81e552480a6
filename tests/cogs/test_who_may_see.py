"""Lists, replays and exports follow who may see a game's location, and erasure buys nothing."""

import csv
import io

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.test_channels import thread_in
from tests.cogs.test_clocks import DAY


def hide(on_simcord, channel, *people):
    denied = discord.Permissions(view_channel=True).value
    for person in people:
        on_simcord.backend.set_overwrite(channel.id, Overwrite(person.id, 1, 0, denied))


async def exported_rows(on_simcord):
    page = await on_simcord.slash(on_simcord.moderator, "leaderboard")
    answer = await on_simcord.press(on_simcord.moderator, page, "Export CSV")
    [data] = answer.files.values()
    return answer, list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_game_is_shown_only_to_its_players_and_those_who_see_its_channel(
    on_simcord, in_a_thread
):
    staff = on_simcord.guild.create_text_channel("staff")
    place = thread_in(on_simcord, staff) if in_a_thread else staff
    await on_simcord.begin(2, place)
    table_id = (await on_simcord.finish(place)).table.id
    hide(on_simcord, staff, on_simcord.cy, on_simcord.moderator, on_simcord.bo)
    await on_simcord.env.settle()

    for allowed in (on_simcord.bo, on_simcord.people[3]):
        assert (await on_simcord.slash(allowed, "replay", player=on_simcord.ann)).files
    listing = await on_simcord.slash(on_simcord.cy, "replay", player=on_simcord.ann)
    assert (listing.files, listing.controls, "Bo" in listing.text) == ({}, {}, False)
    assert "cannot see where they were played: 1" in listing.text
    for control in (
        f"record:{table_id}",
        f"step:{table_id}:3:",
        f"game-of:{on_simcord.ann.id}:{table_id}",
    ):
        assert (
            "cannot show you that table"
            in (await on_simcord.use(on_simcord.cy, listing, control)).text
        )
    answer, rows = await exported_rows(on_simcord)
    assert (rows, "cannot see where they were played: 1" in answer.text) == ([], True)


async def test_a_private_game_is_listed_only_for_its_player(on_simcord):
    await on_simcord.use(on_simcord.ann, await on_simcord.slash(on_simcord.ann, "help"), "play")
    await on_simcord.finish_in_private(
        on_simcord.ann, await on_simcord.private_game(on_simcord.ann)
    )
    assert (await on_simcord.slash(on_simcord.ann, "replay", player=on_simcord.ann)).files
    assert not (await on_simcord.slash(on_simcord.bo, "replay", player=on_simcord.ann)).files


async def test_being_forgotten_buys_no_second_go_at_the_deal_and_the_bar_expires(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    await on_simcord.confirmed(on_simcord.ann, "forget-me")
    assert "one go at these deals" in (await on_simcord.slash(on_simcord.ann, "daily")).text
    assert on_simcord.sql("SELECT * FROM people") == []
    assert (await on_simcord.slash(on_simcord.bo, "daily")).moves
    await on_simcord.wait(DAY)
    assert (await on_simcord.slash(on_simcord.ann, "daily")).moves
    await on_simcord.wait(DAY)
    assert on_simcord.sql("SELECT * FROM bars") == []


async def test_being_forgotten_lets_no_removed_player_back_into_a_tournament(on_simcord):
    await on_simcord.slash(on_simcord.moderator, "tournament")
    [sign_up] = on_simcord.public()
    id_ = sign_up.action("enter").partition(":")[2]
    for person in (on_simcord.ann, on_simcord.bo):
        await on_simcord.press(person, sign_up, "Join")
    await on_simcord.use(
        on_simcord.moderator,
        sign_up,
        f"yes:remove-from-tournament:remove-entrant:{id_}:{on_simcord.ann.id}",
    )
    for person in (on_simcord.ann, on_simcord.bo):
        await on_simcord.confirmed(person, "forget-me")
    assert "removed you" in (await on_simcord.press(on_simcord.ann, sign_up, "Join")).text
    assert "You are in" in (await on_simcord.press(on_simcord.bo, sign_up, "Join")).text
    await on_simcord.use(on_simcord.moderator, sign_up, f"yes:call-off-tournament:call-off:{id_}")
    await on_simcord.wait(on_simcord.timing.sweep + 1)
    assert on_simcord.sql("SELECT * FROM bars") == []
