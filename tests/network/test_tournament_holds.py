"""Tournaments through kicks, outages and restores."""

import asyncio

import pytest

from bot.tables.model.hold import LONG_HOLD
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.on_loopback import A_WHILE, HOUR, MINUTE
from tests.process.evening import Evening
from tests.process.party import Party, control
from tests.support.host import sql

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")
each_absence = pytest.mark.parametrize(
    ("begin", "end"),
    [("kick", "invite"), ("begin_outage", "end_outage")],
    ids=["kicked", "unavailable"],
)


def ratings(on_loopback):
    return on_loopback.truth.rows("SELECT * FROM ratings")


async def resumed(evening):
    await evening.press(evening.organiser, "resume-all")
    await asyncio.sleep(A_WHILE)


@each_absence
async def test_a_game_and_the_standings_go_on_after_half_a_minute_away(on_loopback, begin, end):
    evening = await begun(on_loopback, 2, games=3, pace="fast")
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(30)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(5)
    assert "Game 1 of 3" in evening.message().text
    assert "On hold" not in evening.message().text
    assert on_loopback.truth.moves(*evening.threads(1)) == {}
    await finish_games(on_loopback)
    await asyncio.sleep(BREAK)
    assert sorted(evening.points().values()) == [0, 12]
    assert "Game 2 of 3" in evening.message().text


@each_absence
async def test_a_break_gets_back_the_time_of_a_short_absence(on_loopback, begin, end):
    evening = await begun(on_loopback, 2)
    await finish_games(on_loopback)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(5 * MINUTE)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert not evening.threads(2)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


@each_absence
@pytest.mark.parametrize("is_long", [False, True], ids=["short", "long"])
async def test_a_tournament_neither_starts_nor_is_cancelled_in_an_absence(
    on_loopback, begin, end, is_long
):
    evening = Evening(on_loopback.discord, on_loopback.channel, 2)
    await evening.open(starts="0:02")
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(LONG_HOLD + MINUTE if is_long else 5 * MINUTE)
    assert on_loopback.truth.rows("SELECT * FROM tables") == []
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    if is_long:
        assert not evening.threads(1)
        await resumed(evening)
        await evening.check_in()
        await asyncio.sleep(A_WHILE)
    assert evening.called_to(*evening.threads(1)) == evening.users


async def test_an_outage_in_a_break_is_dated_closely_and_gives_back_no_more_than_the_break(
    on_loopback,
):
    evening = await begun(on_loopback, 2)
    await finish_games(on_loopback)
    await asyncio.sleep(25)
    [(served_until,)] = on_loopback.truth.rows("SELECT served_until FROM uptime")
    assert on_loopback.bot.now() - served_until <= on_loopback.bot.timing.heartbeat
    await on_loopback.stop()
    sql(on_loopback.database, "UPDATE uptime SET served_until = served_until - 600")
    await on_loopback.start()
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


async def test_after_a_night_down_in_a_break_it_waits_for_resume_and_a_check_in(on_loopback):
    evening = await begun(on_loopback, 3)
    await finish_games(on_loopback)
    before = ratings(on_loopback)
    await on_loopback.stay_down(8 * HOUR)
    await asyncio.sleep(12 * MINUTE)
    assert (evening.threads(2), evening.calls(), ratings(on_loopback)) == ([], [], before)
    assert "moderator" in (await evening.press(evening.users[0], "resume-all")).message.text
    await resumed(evening)
    await on_loopback.restart()
    await asyncio.sleep(A_WHILE)
    assert [each.pings for each in evening.calls()] == [{user.id for user in evening.users}]
    await evening.check_in(*evening.users[:2])
    await asyncio.sleep(9 * MINUTE)
    assert not evening.threads(2)
    await asyncio.sleep(MINUTE)
    assert evening.called_to(*evening.threads(2)) == evening.users[:2]
    assert evening.calls() == []


async def test_after_a_night_down_in_a_game_a_moderator_calls_its_players_back(on_loopback):
    evening = await begun(on_loopback, 2, pace="fast")
    party = Party(on_loopback.discord, *evening.threads(1), evening.users)
    await on_loopback.stay_down(8 * HOUR)
    await asyncio.sleep(2 * MINUTE)
    assert on_loopback.truth.moves(party.channel) == {}
    await resumed(evening)
    [call] = [each for each in party.public() if each.pings and control(each, "resume")]
    assert call.pings == {user.id for user in evening.users}
    await party.resume()
    await finish_games(on_loopback)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


async def test_a_restored_break_waits_and_brings_no_second_podium(on_loopback):
    evening = await begun(on_loopback, 2)
    await finish_games(on_loopback)
    backup, points, before = await on_loopback.back_up(), evening.points(), ratings(on_loopback)
    await asyncio.sleep(BREAK)
    await finish_games(on_loopback)
    [podium], undone = evening.podiums(), evening.threads(2)
    await on_loopback.restore(backup)
    await on_loopback.start()
    await asyncio.sleep(15 * MINUTE)
    assert (evening.podiums(), evening.threads(2)) == ([podium], undone)
    assert (evening.points(), ratings(on_loopback)) == (points, before)
    await resumed(evening)
    await evening.check_in()
    await asyncio.sleep(A_WHILE)
    [thread] = set(evening.threads(2)) - set(undone)
    assert evening.called_to(thread) == evening.users
    party = Party(on_loopback.discord, thread, evening.users)
    for user in party.users:
        await party.command(user, "hand")
    await party.play(moves=2)
    assert on_loopback.truth.moves_made(thread) == 2


async def test_a_new_application_posts_the_standings_anew(on_loopback):
    evening = await begun(on_loopback, 2)
    await finish_games(on_loopback)
    old, points = evening.message(), evening.points()
    await on_loopback.restore(await on_loopback.back_up())
    on_loopback.discord.replace_application()
    await on_loopback.start()
    await asyncio.sleep(2 * MINUTE)
    on_loopback.discord.invite(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert evening.public() == [evening.message()] != [old]
    assert evening.points() == points
    await resumed(evening)
    await evening.check_in()
    await asyncio.sleep(A_WHILE)
    assert evening.called_to(*evening.threads(2)) == evening.users
