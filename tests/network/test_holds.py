"""Games whose server, or whose player, is out of the bot's reach."""

import asyncio
import logging
import re

import pytest

from bot.tables.model.hold import LONG_HOLD, HoldReason
from tests.loopback import ApiError, Refusal
from tests.network.venue import A_WHILE, HOUR, MINUTE
from tests.process.party import control

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")
each_absence = pytest.mark.parametrize(
    ("begin", "end", "reason"),
    [
        ("kick", "invite", HoldReason.REMOVED),
        ("begin_outage", "end_outage", HoldReason.UNAVAILABLE),
    ],
    ids=["kicked", "unavailable"],
)


async def reason_of(venue, party):
    hold = (await venue.table(party)).hold
    return hold and hold.reason


def holds_logged(caplog):
    return [each.getMessage() for each in caplog.records if "on hold" in each.getMessage()]


@each_absence
@pytest.mark.parametrize("seconds", [30, 5 * MINUTE])
async def test_a_short_absence_stops_the_clock_and_gives_its_time_back(
    venue, begin, end, reason, seconds
):
    party = await venue.game(pace="fast")
    before = await venue.time_left(party)
    getattr(venue.discord, begin)(venue.guild)
    await asyncio.sleep(seconds)
    assert await reason_of(venue, party) is reason
    getattr(venue.discord, end)(venue.guild)
    await asyncio.sleep(2)
    assert venue.truth.moves(party.channel) == {}
    assert await venue.time_left(party) == pytest.approx(before - 2, abs=1)
    await party.play(moves=2)
    await venue.settle(party)
    assert {each.maker for each in venue.truth.moves(party.channel).values()} == {"person"}


@each_absence
async def test_no_computer_moves_during_an_absence(venue, begin, end, reason):
    party = await venue.game(computers=2, pace="fast")
    while (await venue.truth.state(party.channel)).person_on_turn:
        await party.play(moves=1)
    getattr(venue.discord, begin)(venue.guild)
    await asyncio.sleep(1)
    moves = venue.truth.moves_made(party.channel)
    await asyncio.sleep(MINUTE)
    assert venue.truth.moves_made(party.channel) == moves
    getattr(venue.discord, end)(venue.guild)
    await asyncio.sleep(A_WHILE)
    assert venue.truth.moves_made(party.channel) > moves


@each_absence
async def test_after_a_long_absence_the_game_waits_for_everyones_resume(venue, begin, end, reason):
    party = await venue.game(pace="fast")
    first, second = party.users
    getattr(venue.discord, begin)(venue.guild)
    await asyncio.sleep(LONG_HOLD + MINUTE)
    getattr(venue.discord, end)(venue.guild)
    await asyncio.sleep(2 * MINUTE)
    assert "everyone has pressed Resume" in party.board().text
    assert venue.pings(party) == []
    await party.resume(first, first)
    await asyncio.sleep(2 * MINUTE)
    assert [each.pings for each in venue.pings(party)] == [{second.id}]
    assert venue.truth.moves(party.channel) == {}
    await party.resume(second)
    assert await venue.time_left(party) == pytest.approx(30, abs=2)
    await party.play(moves=2)
    await venue.settle(party)


@each_absence
async def test_an_absence_outlasts_a_restart_of_hours(venue, begin, end, reason):
    party = await venue.game(pace="fast")
    getattr(venue.discord, begin)(venue.guild)
    await asyncio.sleep(A_WHILE)
    await venue.stay_down(5 * HOUR)
    assert await reason_of(venue, party) is reason
    getattr(venue.discord, end)(venue.guild)
    await asyncio.sleep(MINUTE)
    assert await reason_of(venue, party) is HoldReason.INTERRUPTED
    await party.resume()
    await party.play(moves=2)
    await venue.settle(party)


@each_absence
async def test_a_result_that_an_absence_kept_back_is_posted_after_it(venue, begin, end, reason):
    party = await venue.game()
    getattr(venue.discord, begin)(venue.guild)
    await asyncio.sleep(1)
    await venue.bot.tables.close(venue.truth.table_id(party.channel))
    await asyncio.sleep(6 * MINUTE)  # Past a sweep.
    getattr(venue.discord, end)(venue.guild)
    await asyncio.sleep(A_WHILE)
    assert party.standings()
    await venue.settle(party)


async def test_a_removal_and_a_return_while_the_gateway_is_down_show_in_the_new_session(venue):
    discord, party = venue.discord, await venue.game(pace="live")
    before = await venue.time_left(party)
    discord.cut_gateway(resumable=False)
    discord.kick(venue.guild)
    await asyncio.sleep(3 * MINUTE)
    assert await reason_of(venue, party) is HoldReason.REMOVED
    assert venue.truth.rows("SELECT removed_at IS NULL FROM guilds") == [(False,)]
    discord.cut_gateway(resumable=False)
    discord.invite(venue.guild)
    await asyncio.sleep(2 * A_WHILE)
    assert await reason_of(venue, party) is None
    assert venue.truth.rows("SELECT removed_at FROM guilds") == [(None,)]
    assert before - 2 * A_WHILE <= await venue.time_left(party) <= 90
    await party.play(moves=2)
    await venue.settle(party)


async def test_a_restored_game_waits_for_a_new_application_to_be_invited(venue, caplog):
    caplog.set_level(logging.INFO, "bot")
    discord = venue.discord
    parties = [await venue.game(channel=discord.channel(venue.guild), pace="live") for _ in "ab"]
    await asyncio.sleep(20)
    assert all(venue.pings(party) for party in parties)
    backup = await venue.back_up()
    await venue.stop()
    venue.database.unlink()  # As on a new machine.
    await venue.restore(backup)
    discord.replace_application()
    await venue.start()
    await asyncio.sleep(6 * MINUTE)
    assert discord.counters.errors[50001] == 0  # Each would count towards a ban.
    assert sorted(holds_logged(caplog)) == sorted(
        f"Table {venue.truth.table_id(party.channel)} is on hold (removed)." for party in parties
    )
    discord.invite(venue.guild)
    await asyncio.sleep(A_WHILE)
    for party in parties:
        assert "everyone has pressed Resume" in party.board().text
        assert venue.truth.moves(party.channel) == {}
    party = parties[0]
    for message in discord.messages(party.channel, party.users[0]) + venue.private(
        party, party.users[1]
    ):
        if message.owner and message.author != discord.bot:
            discord.delete_message(message)  # People dismiss the old application's panels.
    await party.resume()
    await party.play(moves=4)
    await venue.settle(party)
    assert (discord.counters.errors[50005], discord.counters.errors[50013]) == (2, 2)


async def test_a_start_after_a_night_down_wakes_nobody(venue):
    party, pings = await venue.game(pace="live"), []
    venue.discord.watch(lambda change, message: pings.extend(message.pings))
    await venue.stay_down(8 * HOUR)
    assert "everyone has pressed Resume" in party.board().text
    assert pings == []


async def test_after_a_restore_panels_and_pings_agree_with_the_restored_position(venue):
    party = await venue.game(pace="live")
    mover = party.offer().owner
    backup = await venue.back_up()
    while (panel := await party.next_turn()).owner == mover:
        await party.take_turn(panel)
    await asyncio.sleep(40)
    assert [each.pings for each in venue.pings(party)] == [{panel.owner.id}]
    await venue.restore(backup)
    await venue.start()
    await venue.settle(party)
    assert venue.pings(party) == []
    assert not any(each.moves for user in party.users for each in venue.panels(party, user))
    await party.resume()
    await asyncio.sleep(40)
    await venue.settle(party)
    assert [each.pings for each in venue.pings(party) if "your turn" in each.text] == [{mover.id}]


async def pass_the_turn_unheard(venue, refusal):
    """Returns the party, and the player whom neither a panel nor a ping can reach."""
    party = await venue.game(pace="fast")
    mover = party.offer().owner
    [waiter] = set(party.users) - {mover}

    def refused(kind, call):
        is_cut = kind in ("send", "token_send") or (call.token and call.token.user == waiter)
        return ApiError(refusal) if is_cut else None

    venue.discord.rest.refusal = refused
    while (await venue.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await asyncio.sleep(2 * MINUTE)
    assert await reason_of(venue, party) is HoldReason.UNREACHED
    return party, waiter


def timeouts(venue, party):
    return sum(each.maker == "timeout" for each in venue.truth.moves(party.channel).values())


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_when_they_look(venue, refusal, restarts):
    party, waiter = await pass_the_turn_unheard(venue, refusal)
    if restarts:
        await venue.stay_down(MINUTE)
        await asyncio.sleep(MINUTE)
    assert timeouts(venue, party) == 0
    assert (await party.command(waiter, "hand")).message.moves
    await asyncio.sleep(2)
    assert await venue.time_left(party) == pytest.approx(30 - 2, abs=2)
    await asyncio.sleep(30 + A_WHILE)
    assert timeouts(venue, party) > 0


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_with_the_ping_that_names_its_end(
    venue, refusal, restarts
):
    party, waiter = await pass_the_turn_unheard(venue, refusal)
    venue.discord.advance(15 * MINUTE)  # No panel can be edited any more.
    venue.discord.rest.refusal = None
    if restarts:
        await venue.restart()
    for _ in range(11 * MINUTE):
        if venue.pings(party):
            break
        await asyncio.sleep(1)
    [ping] = venue.pings(party)
    await asyncio.sleep(2)
    assert (ping.pings, timeouts(venue, party)) == ({waiter.id}, 0)
    assert await venue.time_left(party) == pytest.approx(30 - 2, abs=3)
    named = int(re.search(r"<t:(\d+)", ping.content)[1])
    assert named - 1 <= (await venue.table(party)).turn.deadline <= named + 3


async def test_a_restart_just_after_the_turn_has_passed_times_out_nobody_untold(venue):
    party = await venue.game(pace="fast")
    mover = party.offer().owner
    venue.discord.rest.refusal = lambda kind, call: (
        ApiError(Refusal.MISSING_ACCESS) if kind in ("send", "token_send", "token_edit") else None
    )
    while (await venue.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await venue.restart()
    await asyncio.sleep(2 * MINUTE)
    assert timeouts(venue, party) == 0
    assert await reason_of(venue, party) is HoldReason.UNREACHED


async def test_two_friends_who_both_stop_are_told_once_and_lose_nothing(venue):
    party = await venue.game(pace="fast")
    await asyncio.sleep(10 * MINUTE)
    [ping] = venue.pings(party)
    assert ping.pings == {user.id for user in party.users}
    for user in party.users:
        await venue.discord.click(user, ping, control(ping, "resume")).answer()
    await party.play(moves=2)
    await venue.settle(party)
    players = (await venue.table(party)).players
    assert [(each.timeouts, each.stand_in_moves) for each in players] == [(0, 0)] * 2
