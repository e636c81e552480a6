"""Lists, replays and exports follow who may see a game's location, and erasure buys nothing."""

import csv
import io

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.test_channels import thread_in
from tests.cogs.test_clocks import DAY


def hide(world, channel, *people):
    denied = discord.Permissions(view_channel=True).value
    for person in people:
        world.backend.set_overwrite(channel.id, Overwrite(person.id, 1, 0, denied))


async def exported_rows(world):
    page = await world.slash(world.moderator, "leaderboard")
    answer = await world.press(world.moderator, page, "Export CSV")
    [data] = answer.files.values()
    return answer, list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_game_is_shown_only_to_its_players_and_those_who_see_its_channel(
    world, in_a_thread
):
    staff = world.guild.create_text_channel("staff")
    place = thread_in(world, staff) if in_a_thread else staff
    await world.begin(2, place)
    table_id = (await world.finish(place)).table.id
    hide(world, staff, world.cy, world.moderator, world.bo)
    await world.env.settle()

    for allowed in (world.bo, world.people[3]):
        assert (await world.slash(allowed, "replay", player=world.ann)).files
    listing = await world.slash(world.cy, "replay", player=world.ann)
    assert (listing.files, listing.controls, "Bo" in listing.text) == ({}, {}, False)
    assert "cannot see where they were played: 1" in listing.text
    for control in (
        f"record:{table_id}",
        f"step:{table_id}:3:",
        f"game-of:{world.ann.id}:{table_id}",
    ):
        assert "no such table" in (await world.use(world.cy, listing, control)).text
    answer, rows = await exported_rows(world)
    assert (rows, "cannot see where they were played: 1" in answer.text) == ([], True)


async def test_a_private_game_is_listed_only_for_its_player(world):
    await world.use(world.ann, await world.slash(world.ann, "help"), "play")
    await world.finish_in_private(world.ann, await world.private_game(world.ann))
    assert (await world.slash(world.ann, "replay", player=world.ann)).files
    assert not (await world.slash(world.bo, "replay", player=world.ann)).files


async def test_being_forgotten_buys_no_second_go_at_the_deal_and_the_bar_expires(world):
    await world.slash(world.ann, "daily")
    await world.confirmed(world.ann, "forget-me")
    assert "one go at today's deal" in (await world.slash(world.ann, "daily")).text
    assert world.sql("SELECT * FROM people") == []
    assert (await world.slash(world.bo, "daily")).moves
    await world.wait(DAY)
    assert (await world.slash(world.ann, "daily")).moves
    await world.wait(DAY)
    assert world.sql("SELECT * FROM bars") == []


async def test_being_forgotten_lets_no_removed_player_back_into_a_tournament(world):
    await world.slash(world.moderator, "tournament")
    [sign_up] = world.public()
    id_ = sign_up.action("enter").partition(":")[2]
    for person in (world.ann, world.bo):
        await world.press(person, sign_up, "Join")
    await world.use(world.moderator, sign_up, f"remove-yes:{id_}:{world.ann.id}")
    for person in (world.ann, world.bo):
        await world.confirmed(person, "forget-me")
    assert "removed you" in (await world.press(world.ann, sign_up, "Join")).text
    assert "You are in" in (await world.press(world.bo, sign_up, "Join")).text
    await world.use(world.moderator, sign_up, f"call-off-yes:{id_}")
    await world.wait(world.timing.sweep + 1)
    assert world.sql("SELECT * FROM bars") == []
