"""A control or a command reaches no table that the person has no business with."""

import discord
import pytest
from simcord import ChannelHandle

from tests.cogs.test_true_screens import tournament_of
from tests.cogs.test_who_may_see import hide

REFUSED = "no such table"


def administrator_of(world, guild):
    powers = discord.Permissions(administrator=True, manage_messages=True)
    role = guild.create_role("Administrators", permissions=powers)
    return guild.add_member(world.env.create_user("Admin"), roles=[role])


async def test_a_private_table_answers_only_its_own_player(world):
    await world.slash(world.ann, "daily")
    table_id = await world.private_game(world.ann)
    message = await world.slash(world.moderator, "help")
    for action in ("refresh", "hand", "more", "log", "end"):
        answer = await world.use(world.moderator, message, f"{action}:{table_id}")
        assert REFUSED in answer.text, action
    assert (await world.use(world.ann, world.panel(world.ann), f"refresh:{table_id}")).moves


async def test_a_running_game_cannot_be_watched_from_another_channel(world):
    staff = world.guild.create_text_channel("staff")
    await world.begin(2, staff)
    refresh = f"refresh:{(await world.state(staff)).table.id}"
    assert "Ann" in (await world.use(world.cy, world.board(staff), refresh)).text
    message = await world.slash(world.cy, "help")
    assert REFUSED in (await world.use(world.cy, message, refresh)).text


async def test_an_administrator_replays_the_games_of_their_own_server_only(world):
    await world.begin()
    record = f"record:{(await world.finish()).table.id}"
    elsewhere = world.env.create_guild()
    channel = elsewhere.create_text_channel("other")
    own, foreign = administrator_of(world, world.guild), administrator_of(world, elsewhere)
    await world.env.settle()
    assert (await world.use(own, await world.slash(own, "help"), record)).files
    answer = await world.use(foreign, await world.slash(foreign, "help", channel), record)
    assert (REFUSED in answer.text, answer.files) == (True, {})


@pytest.mark.parametrize("is_private", [False, True])
async def test_a_channels_readers_see_the_tables_of_its_public_threads_only(world, is_private):
    kind = discord.ChannelType.private_thread if is_private else discord.ChannelType.public_thread
    created = world.backend.create_thread(world.channel.id, "cards", world.ann.id, type=kind.value)
    thread = ChannelHandle(world.env, world.guild, created)
    await world.env.settle()
    await world.slash(world.ann, "easypeasy", thread)
    assert "Ann" in (await world.slash(world.ann, "tables", thread)).text
    assert ("Ann" in (await world.slash(world.cy, "tables")).text) is not is_private


async def test_not_even_an_administrator_unseats_someone_from_a_solo_game(world):
    administrator = administrator_of(world, world.guild)
    await world.slash(world.ann, "daily")
    assert REFUSED in (await world.slash(administrator, "unseat", player=world.ann)).text


async def test_a_moderator_reaches_no_game_in_panels_whose_channel_is_hidden_from_them(world):
    world.deny("create_public_threads")
    await tournament_of(world, world.people[:3])
    other = world.guild.create_text_channel("other")
    question = await world.slash(world.moderator, "unseat", other, player=world.bo)
    hide(world, world.channel, world.moderator)
    await world.env.settle()
    assert REFUSED in (await world.slash(world.moderator, "unseat", other, player=world.bo)).text
    assert REFUSED in (await world.use(world.moderator, question, question.yes)).text


async def test_managing_a_tournament_closes_no_game_outside_it(world):
    other = world.guild.create_text_channel("other")
    await world.begin(2, other)
    table_id = (await world.state(other)).table.id
    await world.slash(world.moderator, "tournament")
    [sign_up] = world.public()
    tournament_id = sign_up.action("enter").partition(":")[2]
    await world.use(world.moderator, sign_up, f"close-yes:{tournament_id}:{table_id}")
    assert (await world.state(other)).table.is_running
