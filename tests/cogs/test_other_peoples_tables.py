"""A control or a command reaches no table that the person has no business with."""

import discord
import pytest
from simcord import ChannelHandle

from tests.cogs.test_true_screens import tournament_of
from tests.cogs.test_who_may_see import hide

REFUSED = "cannot show you that table"


def administrator_of(on_simcord, guild):
    powers = discord.Permissions(administrator=True, manage_messages=True)
    role = guild.create_role("Administrators", permissions=powers)
    return guild.add_member(on_simcord.env.create_user("Admin"), roles=[role])


async def test_a_private_table_answers_only_its_own_player(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    table_id = await on_simcord.private_game(on_simcord.ann)
    message = await on_simcord.slash(on_simcord.moderator, "help")
    for action in ("refresh", "hand", "more", "log", "end"):
        answer = await on_simcord.use(on_simcord.moderator, message, f"{action}:{table_id}")
        assert REFUSED in answer.text, action
    assert (
        await on_simcord.use(
            on_simcord.ann, on_simcord.panel(on_simcord.ann), f"refresh:{table_id}"
        )
    ).moves


async def test_a_running_game_cannot_be_watched_from_another_channel(on_simcord):
    staff = on_simcord.guild.create_text_channel("staff")
    await on_simcord.begin(2, staff)
    refresh = f"refresh:{(await on_simcord.state(staff)).table.id}"
    assert "Ann" in (await on_simcord.use(on_simcord.cy, on_simcord.board(staff), refresh)).text
    message = await on_simcord.slash(on_simcord.cy, "help")
    assert REFUSED in (await on_simcord.use(on_simcord.cy, message, refresh)).text


async def test_an_administrator_replays_the_games_of_their_own_server_only(on_simcord):
    await on_simcord.begin()
    record = f"record:{(await on_simcord.finish()).table.id}"
    elsewhere = on_simcord.env.create_guild()
    channel = elsewhere.create_text_channel("other")
    own, foreign = (
        administrator_of(on_simcord, on_simcord.guild),
        administrator_of(on_simcord, elsewhere),
    )
    await on_simcord.env.settle()
    assert (await on_simcord.use(own, await on_simcord.slash(own, "help"), record)).files
    answer = await on_simcord.use(foreign, await on_simcord.slash(foreign, "help", channel), record)
    assert (REFUSED in answer.text, answer.files) == (True, {})


@pytest.mark.parametrize("is_private", [False, True])
async def test_a_channels_readers_see_the_tables_of_its_public_threads_only(on_simcord, is_private):
    kind = discord.ChannelType.private_thread if is_private else discord.ChannelType.public_thread
    created = on_simcord.backend.create_thread(
        on_simcord.channel.id, "cards", on_simcord.ann.id, type=kind.value
    )
    thread = ChannelHandle(on_simcord.env, on_simcord.guild, created)
    await on_simcord.env.settle()
    await on_simcord.slash(on_simcord.ann, "easypeasy", thread)
    assert "Your own table" in (await on_simcord.slash(on_simcord.ann, "games", thread)).text
    assert ("Ann" in (await on_simcord.slash(on_simcord.cy, "games")).text) is not is_private


async def test_not_even_an_administrator_unseats_someone_from_a_solo_game(on_simcord):
    administrator = administrator_of(on_simcord, on_simcord.guild)
    await on_simcord.slash(on_simcord.ann, "daily")
    assert (
        "no such table"
        in (await on_simcord.slash(administrator, "unseat", player=on_simcord.ann)).text
    )


async def test_a_moderator_reaches_no_game_in_panels_whose_channel_is_hidden_from_them(on_simcord):
    on_simcord.deny("create_public_threads")
    await tournament_of(on_simcord, on_simcord.people[:3])
    other = on_simcord.guild.create_text_channel("other")
    question = await on_simcord.slash(on_simcord.moderator, "unseat", other, player=on_simcord.bo)
    hide(on_simcord, on_simcord.channel, on_simcord.moderator)
    await on_simcord.env.settle()
    assert (
        "no such table"
        in (
            await on_simcord.slash(on_simcord.moderator, "unseat", other, player=on_simcord.bo)
        ).text
    )
    assert REFUSED in (await on_simcord.use(on_simcord.moderator, question, question.yes)).text


async def test_managing_a_tournament_closes_no_game_outside_it(on_simcord):
    other = on_simcord.guild.create_text_channel("other")
    await on_simcord.begin(2, other)
    table_id = (await on_simcord.state(other)).table.id
    await on_simcord.slash(on_simcord.moderator, "tournament")
    [sign_up] = on_simcord.public()
    tournament_id = sign_up.action("enter").partition(":")[2]
    await on_simcord.use(
        on_simcord.moderator, sign_up, f"yes:close:close:{tournament_id}:{table_id}"
    )
    assert (await on_simcord.state(other)).table.is_running
