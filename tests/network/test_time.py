"""Whatever keeps the bot from serving costs no player any of their time."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.tables.model.hold import HOLD_LIFE
from tests.loopback import Latency
from tests.network.venue import A_WHILE, open_venue

YEAR = 365 * 24 * 3600
NOTICING = 11
"""Seconds that an outage may be dated too early and found over too late."""


async def suspension(venue, party):
    asyncio.get_running_loop().suspend(60)


async def silence(venue, party):
    venue.discord.gateway.silent_shards = {0}
    await asyncio.sleep(50)
    venue.discord.gateway.silent_shards = set()


async def refused_writes(venue, party):
    await venue.bot.store.tables._database._writer.execute_fetchall("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(venue.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(30)


async def clock_set_ahead(venue, party):
    asyncio.get_running_loop().wall_clock_error += 300


async def clock_set_back(venue, party):
    asyncio.get_running_loop().wall_clock_error -= 300


async def silence_and_then_a_kill(venue, party):
    venue.discord.gateway.silent_shards = {0}
    await asyncio.sleep(50)
    await venue.stop()
    venue.discord.gateway.silent_shards = set()
    await venue.start()


async def silence_and_then_a_rivals_click(venue, party):
    await silence(venue, party)
    rival = next(user for user in party.users if user != party.offer().owner)
    await party.leave(rival)


@pytest.mark.parametrize(
    "trouble",
    [
        *(suspension, silence, refused_writes, clock_set_ahead, clock_set_back),
        *(silence_and_then_a_kill, silence_and_then_a_rivals_click),
    ],
)
async def test_time_is_given_back_as_soon_as_service_returns(venue, trouble):
    party = await venue.game(pace="fast")
    before = await venue.time_left(party)
    await trouble(venue, party)
    await asyncio.sleep(7)
    assert venue.truth.moves(party.channel) == {}
    assert before - 7 - 2 <= await venue.time_left(party) <= min(30, before + NOTICING)
    await asyncio.sleep(30 + A_WHILE)
    assert venue.truth.moves(party.channel)[0].maker == "timeout"


async def test_a_start_a_year_ahead_holds_the_game_and_leaves_it_its_week(venue):
    party = await venue.game(pace="fast")
    for error in (YEAR, 0):
        await venue.stop()
        asyncio.get_running_loop().wall_clock_error = error
        await venue.start()
    await asyncio.sleep(60)
    assert venue.truth.moves(party.channel) == {}
    week_left = (await venue.table(party)).hold.runs_out_at - venue.bot.now()
    assert week_left == pytest.approx(HOLD_LIFE - 60, abs=NOTICING)
    await party.resume()
    assert await venue.time_left(party) == pytest.approx(30, abs=2)
    await asyncio.sleep(30 + A_WHILE)
    assert venue.truth.moves(party.channel)[0].maker == "timeout"


async def test_a_silence_that_begins_in_a_turns_last_moment_does_not_end_it(venue):
    party = await venue.game(pace="fast")
    await asyncio.sleep(await venue.time_left(party) - 1.5)
    await silence(venue, party)
    assert venue.truth.moves(party.channel) == {}


async def test_a_long_outage_moves_a_daily_deadline_at_once(venue):
    party = await venue.game(pace="daily", thread=False)
    before = await venue.time_left(party)
    asyncio.get_running_loop().suspend(600)
    await asyncio.sleep(A_WHILE)
    assert await venue.time_left(party) == pytest.approx(before - A_WHILE, abs=NOTICING)


async def test_no_extra_heartbeats_are_sent_while_no_clock_is_about_to_ring(venue):
    await venue.game(pace="daily", thread=False)
    sent = venue.discord.counters.heartbeats
    await asyncio.sleep(120)
    assert venue.discord.counters.heartbeats == sent


async def test_a_shard_that_is_down_stops_only_its_own_servers_clocks(tmp_path, errors_logged):
    async with open_venue(tmp_path, shards=2) as venue:
        discord, by_shard = venue.discord, {}
        discord.set_latency(Latency(0.01, 0.02))
        while len(by_shard) < 2:
            guild = discord.guild()
            by_shard[discord.gateway.shard_of(guild)] = discord.channel(guild)
            await asyncio.sleep(0.001)
        await venue.start()
        heard, unheard = [await venue.game(channel=by_shard[n], pace="live") for n in (0, 1)]
        discord.gateway.silent_shards = {1}
        await asyncio.sleep(100)
        assert venue.truth.moves(heard.channel)
        assert not venue.truth.moves(unheard.channel)
        discord.gateway.silent_shards = set()
        await venue.restart()
        assert await venue.time_left(unheard) > 90 - A_WHILE - NOTICING
