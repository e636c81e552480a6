"""Each private part of discord.py that the bot leans on, compared with the real library."""

import asyncio
import sys

import discord
import msgspec
import pytest
from discord.gateway import DiscordWebSocket

from bot.app import open_bot
from bot.discord_io import discord_internals as internals
from bot.discord_io.timing import NO_PAUSES
from tests.loopback.world import BOT
from tests.network.on_loopback import open_on_loopback


async def test_an_unreachable_gateway_is_retried_ever_more_slowly_and_then_given_up(
    tmp_path, monkeypatch
):
    clock, tries = [0], []

    async def refuse(*arguments, **options):
        tries.append(clock[0])
        raise ConnectionRefusedError

    async def sleep(seconds):
        clock[0] += seconds

    async with open_bot(tmp_path / "games.db", NO_PAUSES, shard_count=1) as bot:
        with monkeypatch.context() as patch:
            patch.setattr(DiscordWebSocket, "from_client", refuse)
            patch.setattr(asyncio, "sleep", sleep)
            with pytest.raises(discord.GatewayNotFound):
                await bot.launch_shards()
    assert tries[:5] == [0, 5, 12, 23, 42]
    assert (len(tries), tries[-1] - tries[-2]) == (100, 125)


async def test_a_request_carries_json_and_files_by_either_token(on_loopback):
    body = {"content": "x", "attachments": [{"id": 0, "filename": "a.txt"}]}
    asked = on_loopback.discord.slash(on_loopback.discord.user("Ann"), on_loopback.channel, "rules")
    await asked.answer()
    hook = {"webhook_id": on_loopback.bot.application_id, "webhook_token": asked.token.secret}
    for route in (
        internals.Route(
            "POST", "/channels/{channel_id}/messages", channel_id=on_loopback.channel.id
        ),
        internals.Route("POST", "/webhooks/{webhook_id}/{webhook_token}", **hook),
    ):
        sent = await internals.request(on_loopback.bot, route, body, {"a.txt": b"a"})
        assert on_loopback.channel.messages[int(sent["id"])].files == {"a.txt": b"a"}


async def test_the_commands_payloads_are_what_a_sync_would_send(on_loopback):
    sent = []
    on_loopback.discord.rest.refusal = lambda kind, call: sent.append(call.draft.body)
    await on_loopback.bot.tree.sync()
    assert sent == [await internals.command_payloads(on_loopback.bot)]


async def test_shards_and_every_page_of_servers_are_read(on_loopback, monkeypatch):
    monkeypatch.setattr(internals, "SERVERS_PER_PAGE", 2)
    for name in "BC":
        on_loopback.discord.guild(name)
    on_loopback.discord.gateway.shards = 3
    assert await internals.shards_wanted(on_loopback.bot) == 3
    servers = [each async for each in internals.server_permissions(on_loopback.bot)]
    assert [each[1:] for each in servers] == [(name, BOT) for name in ("Games", "B", "C")]


async def test_the_tasks_of_a_command_and_a_click_under_way_are_found(on_loopback):
    ann = on_loopback.discord.user("Ann")
    rules = (await on_loopback.discord.slash(ann, on_loopback.channel, "rules").answer()).message
    await on_loopback.discord.until(lambda: not internals.running_handlers())
    for act in (
        lambda: on_loopback.discord.slash(ann, on_loopback.channel, "rules"),
        lambda: on_loopback.discord.click(ann, rules, "tutorial"),
    ):
        await act().answer()  # Discord's reply to the answer is still on its way.
        assert len(internals.running_handlers()) == 1
        await on_loopback.discord.until(lambda: not internals.running_handlers())


async def test_a_bot_that_never_logged_in_can_be_closed(tmp_path):
    async with open_bot(tmp_path / "games.db", NO_PAUSES) as bot:
        await bot.close()
    assert bot.is_closed()


def test_a_component_becomes_discords_json():
    link = discord.ui.Button(label="Go", url="https://discord.com/channels/1/2")
    wanted = {"type": 2, "style": 5, "label": "Go", "url": link.url}
    assert internals.converted(link).items() >= wanted.items()


async def test_idle_rate_limits_are_still_cleared_away(on_loopback):
    for number in range(300):
        on_loopback.bot.http.get_ratelimit(f"old {number}")
    asyncio.get_running_loop().suspend(301)
    for number in range(internals.TIDY_EVERY):
        on_loopback.bot.http.get_ratelimit(f"new {number}")
    assert not any(key.startswith("old") for key in on_loopback.bot.http._buckets)


async def test_threads_are_opened_up_to_their_limit_which_is_not_slept_through(on_loopback):
    on_loopback.discord.use_up_threads(on_loopback.guild, left=3)
    for _ in range(3):
        thread_id = await internals.create_thread(
            on_loopback.bot, on_loopback.channel.id, "game", 60
        )
        assert on_loopback.discord.channels[thread_id].parent is on_loopback.channel
    with pytest.raises(discord.RateLimited) as limited:
        await internals.create_thread(on_loopback.bot, on_loopback.channel.id, "game", 60)
    assert limited.value.retry_after > 270
    assert on_loopback.bot.http.max_ratelimit_timeout is None


async def test_a_new_session_drops_only_its_own_shards_servers_that_it_does_not_list(
    tmp_path, errors_logged
):
    async with open_on_loopback(tmp_path, shards=2) as on_loopback:
        server = on_loopback.discord
        others = [server.guild() for _ in range(3)]
        await on_loopback.start()
        server.cut_gateway(resumable=False)
        server.kick(on_loopback.guild)
        await server.until(lambda: on_loopback.bot.get_guild(on_loopback.guild.id) is None, 60)
        await asyncio.sleep(60)  # The other shard begins its session too.
        assert {guild.id for guild in on_loopback.bot.guilds} == {guild.id for guild in others}


async def test_the_library_reads_and_writes_json_with_msgspec(on_loopback):
    used = []

    def note(frame, event, called):
        if event == "c_call" and called in (msgspec.json.encode, msgspec.json.decode):
            used.append(called)

    sys.setprofile(note)
    try:
        await on_loopback.bot.http.start_private_message(on_loopback.discord.user("Ann").id)
    finally:
        sys.setprofile(None)
    assert set(used) == {msgspec.json.encode, msgspec.json.decode}
