import io

import discord
import pytest
from discord import ui
from discord.http import Route

from tests.loopback.conftest import connected
from tests.loopback.helpers import layout, refused


def picture(data=b"png"):
    return discord.File(io.BytesIO(data), "board.png")


def board():
    return layout(ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")))


async def test_a_wrong_token_is_refused(server):
    async with discord.Client(intents=discord.Intents.none()) as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")


async def test_the_bot_knows_its_guilds_and_permissions(client, channel, room):
    assert [guild.id async for guild in client.fetch_guilds()] == [channel.guild.id]
    assert room.permissions_for(room.guild.me) == channel.app_permissions
    assert (await client.fetch_channel(channel.id)).name == channel.name


async def test_attachments_stay_until_an_edit_leaves_them_out(server, channel, room):
    sent = await room.send(view=board(), file=picture())
    await sent.edit(view=board())
    await sent.edit(view=board(), attachments=[picture()])
    assert server.counters.idle_edits == 2
    await sent.edit(view=board(), attachments=[picture(b"new")])
    assert server.counters.idle_edits == 2
    with refused(50035):
        await sent.edit(view=board(), attachments=[])
    assert server.messages(channel)[0].files == {"board.png": b"new"}


async def test_a_nonce_returns_the_earlier_message_for_a_while(server, channel, room):
    first = await room.send("score", nonce="round-1")
    assert (await room.send("score", nonce="round-1")).id == first.id
    server.advance(600)
    await room.send("score", nonce="round-1")
    assert len(server.messages(channel)) == 2


async def test_pings_follow_allowed_mentions(server, channel, room, ann):
    bo = server.user("Bo")
    text = f"<@{ann.id}> <@{bo.id}> @everyone"
    only_bo = discord.AllowedMentions(everyone=False, users=[bo])
    await room.send(view=layout(text))
    await room.send(view=layout(text), allowed_mentions=only_bo)
    quiet = await room.send(view=layout(text), allowed_mentions=discord.AllowedMentions.none())
    await quiet.edit(view=layout(text + "!"))
    pings = [message.pings for message in server.messages(channel)]
    assert pings == [{ann.id, bo.id, "everyone"}, {bo.id}, set()]
    assert server.counters.unguarded_mentions == 2


async def test_what_is_deleted_is_unknown(server, channel, room):
    sent = await room.send("board")
    server.delete_message(server.messages(channel)[0])
    with refused(10008):
        await sent.edit(content="new")
    thread = await room.create_thread(name="game", type=discord.ChannelType.public_thread)
    server.delete_channel(channel)
    for place in (room, thread):
        with refused(10003):
            await place.send("board")


async def test_permissions_go_and_return(server, channel, room):
    server.deny(channel, "attach_files")
    await server.until(lambda: not room.permissions_for(room.guild.me).attach_files)
    with refused(50013):
        await room.send(view=board(), file=picture())
    server.deny(channel, "view_channel")
    with refused(50001):
        await room.send("board")
    server.deny(channel)
    await room.send(view=board(), file=picture())


async def test_an_archived_thread_reopens_unless_locked(server, room):
    thread = await room.create_thread(name="game", type=discord.ChannelType.public_thread)
    sent = await thread.send("board")
    server.archive(server.channels[thread.id])
    with refused(50083):
        await sent.edit(content="new")
    await thread.send("wake up")
    await sent.edit(content="new")
    server.archive(server.channels[thread.id], locked=True)
    with refused(160005):
        await thread.send("wake up")


async def test_a_route_that_is_not_served_is_a_violation(server, client):
    with pytest.raises(discord.NotFound):
        await client.http.request(Route("GET", "/voice/regions"))
    assert server.counters.violations == ["no such route here: GET /api/v10/voice/regions"]


async def test_a_channel_that_the_bot_may_not_view_is_obfuscated(
    server, client, channel, room, ann
):
    server.deny(channel, "view_channel")
    await server.until(lambda: room.name == "___hidden___")
    server.slash(ann, channel, "play", who=server.user("Bo"))
    guest = (await client.receive()).namespace.who
    assert not room.permissions_for(guest).view_channel
    assert guest.resolved_permissions.view_channel


async def test_a_resolved_member_has_their_permissions_in_the_channel(server, client, channel, ann):
    private = server.channel(channel.guild, readers=(ann,))
    server.slash(ann, private, "play", who=server.user("Bo"))
    interaction = await client.receive()
    assert interaction.permissions.view_channel
    assert not interaction.namespace.who.resolved_permissions.view_channel
    assert client.get_channel(private.id).permissions_for(interaction.user).view_channel


async def test_threads_have_a_limit_that_lasts_minutes(server, client, channel, room):
    server.rest.rate_limits, client.http.max_ratelimit_timeout = True, 30
    server.use_up_threads(channel.guild)
    with pytest.raises(discord.RateLimited) as limited:
        await room.create_thread(name="game", type=discord.ChannelType.public_thread)
    assert limited.value.retry_after > 200


async def test_a_kicked_bot_is_shut_out_until_it_is_invited_back(server, client, channel, room):
    server.kick(channel.guild)
    await client.wait_for("guild_remove", timeout=10)
    with refused(50001):
        await room.send("board")
    server.invite(channel.guild)
    await client.wait_for("guild_join", timeout=10)
    await room.send("board")


async def test_an_unavailable_server_serves_nothing_until_it_is_back(server, client, channel, room):
    server.begin_outage(channel.guild)
    assert (await client.wait_for("guild_unavailable", timeout=10)).unavailable
    with pytest.raises(discord.DiscordServerError):
        await room.send("board")
    server.end_outage(channel.guild)
    await client.wait_for("guild_available", timeout=10)
    await room.send("board")


async def test_a_new_application_cannot_touch_the_old_ones_messages(server, channel):
    async with connected(server) as old:
        sent = await old.get_channel(channel.id).send("board")
    server.replace_application()
    server.invite(channel.guild)
    async with connected(server) as new:
        message = new.get_channel(channel.id).get_partial_message(sent.id)
        with refused(50005):
            await message.edit(content="new")
        with refused(50013):
            await message.delete()


async def test_automod_blocks_a_public_answer_of_an_app_that_a_user_installed(server, client, ann):
    guild = server.guild_without_bot(has_commands=False)
    guild.blocked_word = "darn"
    server.slash(ann, server.channel(guild), "play")
    interaction = await client.receive()
    with refused(200000):
        await interaction.response.send_message("darn")
    await interaction.response.send_message("darn", ephemeral=True)
