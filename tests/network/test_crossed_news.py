"""Calls and events take different ways, so the bot can hear of things in the wrong order."""

import asyncio

import pytest

from tests.loopback import Fault, Faults, Latency
from tests.network.on_loopback import A_WHILE, MINUTE

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")


def bury_the_board(party):
    return [party.discord.say(party.users[0], party.channel) for _ in range(15)][-1]


async def test_a_refusal_that_comes_before_the_news_of_a_kick_leaves_no_second_board(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    discord.gateway.latency = Latency(1.5, 1.5)
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], requests=["token_send"])
    bury_the_board(party)
    await asyncio.sleep(1.4)
    discord.kick(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert discord.counters.errors[50001] == 1
    discord.rest.faults = None
    discord.invite(on_loopback.guild)
    await on_loopback.settle(party)


async def test_a_refusal_that_comes_after_the_permission_is_back_is_not_believed(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    discord.rest.latency = Latency(2, 2)
    chat = bury_the_board(party)
    await asyncio.sleep(1)
    discord.deny(party.channel, "view_channel")
    await discord.until(lambda: discord.counters.errors[50001])
    discord.deny(party.channel)
    await on_loopback.settle(party)
    assert party.board().id > chat.id
    assert "nonce" in party.board().extras


async def test_a_command_just_before_a_kick_does_not_keep_the_clock_running(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game(pace="fast")
    discord.gateway.latency = Latency(0.2, 0.2)
    discord.slash(party.users[0], party.channel, "rules")
    discord.kick(on_loopback.guild)
    await asyncio.sleep(2 * MINUTE)
    assert on_loopback.timeouts(party) == 0
    assert not on_loopback.bot.retention.has_only_commands(on_loopback.guild.id)


async def test_a_refusal_from_a_games_old_thread_does_not_silence_it_in_the_parent(on_loopback):
    discord, thread = on_loopback.discord, on_loopback.discord.thread(on_loopback.channel)
    party = await on_loopback.game(channel=thread)
    discord.rest.latency = Latency(2, 2)
    bury_the_board(party)
    thread.shuts_bot_out = True
    await discord.until(lambda: discord.counters.errors[50001])
    discord.delete_channel(thread)
    # The first tries in the parent fail, so that the post is still owed when the refusal arrives.
    discord.rest.faults = Faults(1, kinds=[Fault.UNAVAILABLE], requests=["send"])
    await asyncio.sleep(A_WHILE)
    discord.rest.faults = None
    await asyncio.sleep(MINUTE)
    told = [each.text for each in on_loopback.channel.messages.values() if each.pings]
    assert any("left its channel" in each for each in told)
