"""Whatever keeps the bot from serving costs no player any of their time."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.tables.model.stop import STOP_LIFE
from tests.loopback import Latency
from tests.network.on_loopback import A_WHILE, open_on_loopback

YEAR = 365 * 24 * 3600
NOTICING = 11
"""Seconds that an outage may be dated too early and found over too late."""


async def suspension(on_loopback, party):
    asyncio.get_running_loop().suspend(60)


async def silence(on_loopback, party):
    on_loopback.discord.gateway.silent_shards = {0}
    await asyncio.sleep(50)
    on_loopback.discord.gateway.silent_shards = set()


async def refused_writes(on_loopback, party):
    await on_loopback.bot.store.tables._database._writer.execute_fetchall("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(on_loopback.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(30)


async def clock_set_ahead(on_loopback, party):
    asyncio.get_running_loop().wall_clock_error += 300


async def clock_set_back(on_loopback, party):
    asyncio.get_running_loop().wall_clock_error -= 300


async def silence_and_then_a_kill(on_loopback, party):
    on_loopback.discord.gateway.silent_shards = {0}
    await asyncio.sleep(50)
    await on_loopback.stop()
    on_loopback.discord.gateway.silent_shards = set()
    await on_loopback.start()


async def silence_and_then_a_rivals_click(on_loopback, party):
    await silence(on_loopback, party)
    rival = next(user for user in party.users if user != party.panel_to_move().owner)
    await party.leave(rival)


@pytest.mark.parametrize(
    "trouble",
    [
        *(suspension, silence, refused_writes, clock_set_ahead, clock_set_back),
        *(silence_and_then_a_kill, silence_and_then_a_rivals_click),
    ],
)
async def test_time_is_given_back_as_soon_as_service_returns(on_loopback, trouble):
    party = await on_loopback.game(3, pace="fast")
    before = await on_loopback.time_left(party)
    await trouble(on_loopback, party)
    await asyncio.sleep(7)
    assert on_loopback.truth.moves(party.channel) == {}
    assert before - 7 - 2 <= await on_loopback.time_left(party) <= min(30, before + NOTICING)
    await asyncio.sleep(30 + A_WHILE)
    assert on_loopback.truth.moves(party.channel)[0].source == "timeout"


async def test_a_start_a_year_ahead_stops_the_game_and_leaves_it_its_week(on_loopback):
    party = await on_loopback.game(pace="fast")
    for error in (YEAR, 0):
        await on_loopback.stop()
        asyncio.get_running_loop().wall_clock_error = error
        await on_loopback.start()
    await asyncio.sleep(60)
    assert on_loopback.truth.moves(party.channel) == {}
    week_left = (await on_loopback.table(party)).stop.closes_at - on_loopback.bot.now()
    assert week_left == pytest.approx(STOP_LIFE - 60, abs=NOTICING)
    await party.resume()
    assert await on_loopback.time_left(party) == pytest.approx(30, abs=2)
    await asyncio.sleep(30 + A_WHILE)
    assert on_loopback.truth.moves(party.channel)[0].source == "timeout"


async def test_a_silence_that_begins_in_a_turns_last_moment_does_not_end_it(on_loopback):
    party = await on_loopback.game(pace="fast")
    await asyncio.sleep(await on_loopback.time_left(party) - 1.5)
    await silence(on_loopback, party)
    assert on_loopback.truth.moves(party.channel) == {}


async def test_a_long_outage_moves_a_distant_deadline_at_once(on_loopback):
    party = await on_loopback.game(pace="daily", thread=False)
    before = await on_loopback.time_left(party)
    asyncio.get_running_loop().suspend(600)
    await asyncio.sleep(A_WHILE)
    assert await on_loopback.time_left(party) == pytest.approx(before - A_WHILE, abs=NOTICING)


async def test_no_extra_heartbeats_are_sent_while_no_clock_is_about_to_ring(on_loopback):
    await on_loopback.game(pace="daily", thread=False)
    sent = on_loopback.discord.counters.heartbeats
    await asyncio.sleep(120)
    assert on_loopback.discord.counters.heartbeats == sent


async def test_a_shard_that_is_down_stops_only_its_own_servers_clocks(tmp_path, errors_logged):
    async with open_on_loopback(tmp_path, shards=2) as on_loopback:
        discord, by_shard = on_loopback.discord, {}
        discord.set_latency(Latency(0.01, 0.02))
        while len(by_shard) < 2:
            guild = discord.guild()
            by_shard[discord.gateway.shard_of(guild)] = discord.channel(guild)
            await asyncio.sleep(0.001)
        await on_loopback.start()
        heard, unheard = [await on_loopback.game(channel=by_shard[n], pace="live") for n in (0, 1)]
        discord.gateway.silent_shards = {1}
        await asyncio.sleep(100)
        assert on_loopback.truth.moves(heard.channel)
        assert not on_loopback.truth.moves(unheard.channel)
        discord.gateway.silent_shards = set()
        await on_loopback.restart()
        assert await on_loopback.time_left(unheard) > 90 - A_WHILE - NOTICING
