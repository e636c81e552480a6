"""Tournaments through kicks, outages and restores."""

import asyncio

import pytest

from bot.tables.model.outage import LONG_OUTAGE
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.on_loopback import A_WHILE, HOUR, MINUTE, each_absence
from tests.process.evening import Evening
from tests.process.party import Party, control
from tests.support.host import sql

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")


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
    assert "Stopped" not in evening.message().text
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
    await asyncio.sleep(LONG_OUTAGE + 3 * MINUTE if is_long else 5 * MINUTE)
    assert on_loopback.truth.rows("SELECT * FROM tables") == []
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    if is_long:
        assert not evening.threads(1)
        [missed] = [each for each in evening.public() if each.pings]
        assert (missed.pings, "as I was away" in missed.content) == ({evening.organiser.id}, True)
        await evening.start()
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


async def test_after_a_night_down_in_a_break_a_moderators_resume_seats_everyone(on_loopback):
    evening = await begun(on_loopback, 3)
    await finish_games(on_loopback)
    before = ratings(on_loopback)
    await on_loopback.stay_down(8 * HOUR)
    await asyncio.sleep(12 * MINUTE)
    assert (evening.threads(2), ratings(on_loopback)) == ([], before)
    assert [each.pings for each in evening.calls_to_resume()] == [{evening.organiser.id}]
    assert "moderator" in (await evening.press(evening.users[0], "resume-all")).message.text
    await resumed(evening)
    await on_loopback.restart()
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users
    assert evening.calls_to_resume() == []


async def test_those_who_are_seated_after_a_stop_and_never_come_lose_no_rating(on_loopback):
    evening = await begun(on_loopback, 2, pace="fast")
    await finish_games(on_loopback)
    before = ratings(on_loopback)
    await on_loopback.stay_down(8 * HOUR)
    await resumed(evening)
    await asyncio.sleep(BREAK - A_WHILE)
    came = evening.users[0]
    party = Party(on_loopback.discord, *evening.threads(2), [came])
    await party.command(came, "hand")
    await party.play(moves=1)
    await asyncio.sleep(5 * MINUTE)
    assert on_loopback.truth.status(party.channel) != "playing"
    assert ratings(on_loopback) == before


@each_absence
async def test_a_long_absence_stops_a_live_tournament_with_its_games(on_loopback, begin, end):
    evening = await begun(on_loopback, 2, pace="fast")
    party = Party(on_loopback.discord, *evening.threads(1), evening.users)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    await on_loopback.stay_up(LONG_OUTAGE)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert "Stopped" in evening.message().text
    assert "Stopped" in party.board().text
    assert len(evening.calls_to_resume()) == 1


async def test_a_table_that_has_not_resumed_in_ten_minutes_closes_the_moderators_own_too(
    on_loopback,
):
    evening = Evening(on_loopback.discord, on_loopback.channel, 6)
    evening.users.append(moderator := on_loopback.discord.user("P77", moderator=True))
    await evening.open(games=2, pace="live", length="30-points")
    await evening.start()
    await asyncio.sleep(A_WHILE)
    parties = [Party(on_loopback.discord, t, evening.called_to(t)) for t in evening.threads(1)]
    other, own = sorted(parties, key=lambda party: moderator in party.users)
    await on_loopback.stay_down(8 * HOUR)
    await evening.press(moderator, "resume-all")
    await other.resume()
    await finish_games(on_loopback, other.channel)
    await asyncio.sleep(5 * MINUTE)
    await own.resume(moderator)
    await asyncio.sleep(4 * MINUTE)
    assert on_loopback.truth.status(own.channel) == "playing"
    await asyncio.sleep(MINUTE)
    assert on_loopback.truth.status(own.channel) == "ended"
    assert {evening.points()[user.name] for user in own.users} == {0}
    assert len(ratings(on_loopback)) == len(other.users)
    await asyncio.sleep(BREAK)
    seated = {user for thread in evening.threads(2) for user in evening.called_to(thread)}
    assert seated == {*other.users, moderator}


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
    await asyncio.sleep(BREAK)
    [thread] = set(evening.threads(2)) - set(undone)
    assert evening.called_to(thread) == evening.users
    party = Party(on_loopback.discord, thread, evening.users)
    await party.open_panels()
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
    assert evening.public() == [evening.message(), *evening.calls_to_resume()]
    assert evening.message() != old
    assert evening.points() == points
    await resumed(evening)
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users
