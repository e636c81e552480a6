"""A stopped game waits until all its players are back at the same time, and nobody loses it."""

import asyncio

import pytest

from bot.tables.model.options import Pace
from tests.loopback import Change
from tests.network.on_loopback import A_WHILE, DAY, HOUR, MINUTE
from tests.process.party import control


async def stopped_game(on_loopback):
    party = await on_loopback.game(pace="live")
    await party.play(moves=4)
    await on_loopback.stay_down(HOUR)
    return party


async def test_two_friends_who_both_stop_are_told_once_and_keep_their_seats(on_loopback):
    party = await on_loopback.game(pace="fast")
    await asyncio.sleep(10 * MINUTE)
    [ping] = on_loopback.pings(party)
    assert ping.pings == {user.id for user in party.users}
    for user in party.users:
        await on_loopback.discord.click(user, ping, control(ping, "resume")).answer()
    await party.play(moves=2)
    await on_loopback.settle(party)
    players = (await on_loopback.table(party)).players
    assert [(each.timeouts, each.is_present) for each in players] == [(0, True)] * 2


async def test_a_press_of_resume_counts_for_ten_minutes_and_calls_once_an_hour(on_loopback):
    party = await stopped_game(on_loopback)
    first, second = party.users
    calls = []
    on_loopback.discord.watch(
        lambda change, each: change is Change.CREATE and each.pings and calls.append(each.pings)
    )
    for user in (first, second, first):
        await party.resume(user)
        await asyncio.sleep(A_WHILE)
        assert "Waiting for" in party.board().text
        await asyncio.sleep(10 * MINUTE)
        assert "Waiting for" not in party.board().text
    assert calls == [{second.id}, {first.id}]
    await party.resume(second)
    await asyncio.sleep(9 * MINUTE)
    await party.resume(first)
    assert await on_loopback.time_left(party) == pytest.approx(90, abs=2)
    assert on_loopback.timeouts(party) == 0
    await party.play(moves=2)
    await on_loopback.settle(party)


async def test_a_press_of_resume_does_not_outlast_a_night_down(on_loopback):
    party = await stopped_game(on_loopback)
    first, second = party.users
    await party.resume(first)
    await on_loopback.stay_down(8 * HOUR)
    await party.resume(second)
    await asyncio.sleep(3 * MINUTE)
    assert (await on_loopback.table(party)).stop
    assert on_loopback.timeouts(party) == 0


async def test_a_stopped_game_can_go_on_at_a_turn_a_day(on_loopback):
    party, discord = await stopped_game(on_loopback), on_loopback.discord
    first, second = party.users
    await discord.click(first, party.board(), control(party.board(), "turn-a-day")).answer()
    await on_loopback.stay_up(DAY)
    [call] = on_loopback.pings(party)
    assert call.pings == {second.id}
    await discord.click(second, call, control(call, "accept-offer")).answer()
    assert (await on_loopback.table(party)).options.pace is Pace.TURN_A_DAY
    assert await on_loopback.time_left(party) > DAY
    await party.open_panels()
    await party.play(moves=2)
    await on_loopback.settle(party)


async def test_a_stopped_game_warns_once_and_closes_after_a_week_without_a_result(on_loopback):
    party = await stopped_game(on_loopback)
    await on_loopback.stay_down(3 * DAY)  # These days do not count.
    await on_loopback.stay_up(6 * DAY - HOUR)
    assert on_loopback.pings(party) == []
    await on_loopback.stay_up(HOUR)
    [warning] = on_loopback.pings(party)
    assert "one day left" in warning.content
    await party.resume(party.users[0])
    await on_loopback.stay_up(DAY - HOUR)
    assert on_loopback.truth.status(party.channel) == "playing"
    await on_loopback.stay_up(HOUR)
    assert on_loopback.truth.status(party.channel) == "ended"
    assert on_loopback.truth.rows("SELECT * FROM results") == []
    assert on_loopback.truth.rows("SELECT * FROM ratings") == []
