"""Games whose server, or whose player, is out of the bot's reach."""

import asyncio
import logging
import re

import pytest

from bot.discord_io.timing import Timing
from bot.tables.model.hold import LONG_HOLD, HoldReason
from bot.tables.rules import endings
from tests.loopback import ApiError, Refusal
from tests.network.on_loopback import A_WHILE, HOUR, MINUTE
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


async def reason_of(on_loopback, party):
    hold = (await on_loopback.table(party)).hold
    return hold and hold.reason


def holds_logged(caplog):
    return [each.getMessage() for each in caplog.records if "on hold" in each.getMessage()]


@each_absence
@pytest.mark.parametrize("seconds", [30, 5 * MINUTE])
async def test_a_short_absence_stops_the_clock_and_gives_its_time_back(
    on_loopback, begin, end, reason, seconds
):
    party = await on_loopback.game(pace="fast")
    before = await on_loopback.time_left(party)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(seconds)
    assert await reason_of(on_loopback, party) is reason
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(2)
    assert on_loopback.truth.moves(party.channel) == {}
    assert await on_loopback.time_left(party) == pytest.approx(before - 2, abs=1)
    await party.play(moves=2)
    await on_loopback.settle(party)
    assert {each.source for each in on_loopback.truth.moves(party.channel).values()} == {"person"}


@each_absence
async def test_no_computer_moves_during_an_absence(on_loopback, begin, end, reason):
    on_loopback.timing = Timing(computer_pause=1.5)
    await on_loopback.restart()
    party = await on_loopback.game(computers=2, pace="fast")
    while (await on_loopback.truth.state(party.channel)).person_on_turn:
        await party.play(moves=1)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(1)
    moves = on_loopback.truth.moves_made(party.channel)
    await asyncio.sleep(MINUTE)
    assert on_loopback.truth.moves_made(party.channel) == moves
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert on_loopback.truth.moves_made(party.channel) > moves


@each_absence
async def test_after_a_long_absence_the_game_waits_for_everyones_resume(
    on_loopback, begin, end, reason
):
    party = await on_loopback.game(pace="fast")
    first, second = party.users
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(LONG_HOLD + MINUTE)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(2 * MINUTE)
    assert "everyone has pressed Resume" in party.board().text
    assert on_loopback.pings(party) == []
    await party.resume(first, first)
    await asyncio.sleep(2 * MINUTE)
    assert [each.pings for each in on_loopback.pings(party)] == [{second.id}]
    assert on_loopback.truth.moves(party.channel) == {}
    await party.resume(second)
    assert await on_loopback.time_left(party) == pytest.approx(30, abs=2)
    await party.play(moves=2)
    await on_loopback.settle(party)


@each_absence
async def test_an_absence_outlasts_a_restart_of_hours(on_loopback, begin, end, reason):
    party = await on_loopback.game(pace="fast")
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    await on_loopback.stay_down(5 * HOUR)
    assert await reason_of(on_loopback, party) is reason
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(MINUTE)
    assert await reason_of(on_loopback, party) is HoldReason.INTERRUPTED
    await party.resume()
    await party.play(moves=2)
    await on_loopback.settle(party)


@each_absence
async def test_a_result_that_an_absence_kept_back_is_posted_after_it(
    on_loopback, begin, end, reason
):
    party = await on_loopback.game()
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(1)
    await on_loopback.bot.tables.apply(on_loopback.truth.table_id(party.channel), endings.close)
    await asyncio.sleep(6 * MINUTE)  # Past a sweep.
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert party.standings()
    await on_loopback.settle(party)


async def test_a_removal_and_a_return_while_the_gateway_is_down_show_in_the_new_session(
    on_loopback,
):
    discord, party = on_loopback.discord, await on_loopback.game(pace="live")
    before = await on_loopback.time_left(party)
    discord.cut_gateway(resumable=False)
    discord.kick(on_loopback.guild)
    await asyncio.sleep(3 * MINUTE)
    assert await reason_of(on_loopback, party) is HoldReason.REMOVED
    assert on_loopback.truth.rows("SELECT removed_at IS NULL FROM guilds") == [(False,)]
    discord.cut_gateway(resumable=False)
    discord.invite(on_loopback.guild)
    await asyncio.sleep(2 * A_WHILE)
    assert await reason_of(on_loopback, party) is None
    assert on_loopback.truth.rows("SELECT removed_at FROM guilds") == [(None,)]
    assert before - 2 * A_WHILE <= await on_loopback.time_left(party) <= 90
    await party.play(moves=2)
    await on_loopback.settle(party)


async def test_a_restored_game_waits_for_a_new_application_to_be_invited(on_loopback, caplog):
    caplog.set_level(logging.INFO, "bot")
    discord = on_loopback.discord
    parties = [
        await on_loopback.game(channel=discord.channel(on_loopback.guild), pace="live")
        for _ in "ab"
    ]
    await asyncio.sleep(20)
    assert all(on_loopback.pings(party) for party in parties)
    backup = await on_loopback.back_up()
    await on_loopback.stop()
    on_loopback.database.unlink()  # As on a new machine.
    await on_loopback.restore(backup)
    discord.replace_application()
    await on_loopback.start()
    await asyncio.sleep(6 * MINUTE)
    assert discord.counters.errors[50001] == 0  # Each would count towards a ban.
    assert sorted(holds_logged(caplog)) == sorted(
        f"Table {on_loopback.truth.table_id(party.channel)} is on hold (removed)."
        for party in parties
    )
    discord.invite(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    for party in parties:
        assert "everyone has pressed Resume" in party.board().text
        assert on_loopback.truth.moves(party.channel) == {}
    party = parties[0]
    for message in discord.messages(party.channel, party.users[0]) + on_loopback.private(
        party, party.users[1]
    ):
        if message.owner and message.author != discord.bot:
            discord.delete_message(message)  # People dismiss the old application's panels.
    await party.resume()
    await party.play(moves=4)
    await on_loopback.settle(party)
    assert (discord.counters.errors[50005], discord.counters.errors[50013]) == (2, 2)


async def test_a_start_after_a_night_down_wakes_nobody(on_loopback):
    party, pings = await on_loopback.game(pace="live"), []
    on_loopback.discord.watch(lambda change, message: pings.extend(message.pings))
    await on_loopback.stay_down(8 * HOUR)
    assert "everyone has pressed Resume" in party.board().text
    assert pings == []


async def test_after_a_restore_panels_and_pings_agree_with_the_restored_position(on_loopback):
    party = await on_loopback.game(pace="live")
    mover = party.offer().owner
    backup = await on_loopback.back_up()
    while (panel := await party.next_turn()).owner == mover:
        await party.take_turn(panel)
    await asyncio.sleep(40)
    assert [each.pings for each in on_loopback.pings(party)] == [{panel.owner.id}]
    await on_loopback.restore(backup)
    await on_loopback.start()
    await on_loopback.settle(party)
    assert on_loopback.pings(party) == []
    assert not any(each.moves for user in party.users for each in on_loopback.panels(party, user))
    await party.resume()
    await asyncio.sleep(40)
    await on_loopback.settle(party)
    assert [each.pings for each in on_loopback.pings(party) if "your turn" in each.text] == [
        {mover.id}
    ]


async def pass_the_turn_unheard(on_loopback, refusal):
    """Returns the party, and the player whom neither a panel nor a ping can reach."""
    party = await on_loopback.game(pace="fast")
    mover = party.offer().owner
    [waiter] = set(party.users) - {mover}

    def refused(kind, call):
        is_cut = kind in ("send", "token_send") or (call.token and call.token.user == waiter)
        return ApiError(refusal) if is_cut else None

    on_loopback.discord.rest.refusal = refused
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await asyncio.sleep(2 * MINUTE)
    assert await reason_of(on_loopback, party) is HoldReason.UNREACHED
    return party, waiter


def timeouts(on_loopback, party):
    return sum(each.source == "timeout" for each in on_loopback.truth.moves(party.channel).values())


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_when_they_look(on_loopback, refusal, restarts):
    party, waiter = await pass_the_turn_unheard(on_loopback, refusal)
    if restarts:
        await on_loopback.stay_down(MINUTE)
        await asyncio.sleep(MINUTE)
    assert timeouts(on_loopback, party) == 0
    assert (await party.command(waiter, "hand")).message.moves
    await asyncio.sleep(2)
    assert await on_loopback.time_left(party) == pytest.approx(30 - 2, abs=2)
    await asyncio.sleep(30 + A_WHILE)
    assert timeouts(on_loopback, party) > 0


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_with_the_ping_that_names_its_end(
    on_loopback, refusal, restarts
):
    party, waiter = await pass_the_turn_unheard(on_loopback, refusal)
    on_loopback.discord.advance(15 * MINUTE)  # No panel can be edited any more.
    on_loopback.discord.rest.refusal = None
    if restarts:
        await on_loopback.restart()
    for _ in range(11 * MINUTE):
        if on_loopback.pings(party):
            break
        await asyncio.sleep(1)
    [ping] = on_loopback.pings(party)
    await asyncio.sleep(2)
    assert (ping.pings, timeouts(on_loopback, party)) == ({waiter.id}, 0)
    assert await on_loopback.time_left(party) == pytest.approx(30 - 2, abs=3)
    named = int(re.search(r"<t:(\d+)", ping.content)[1])
    assert named - 1 <= (await on_loopback.table(party)).turn.deadline <= named + 3


async def test_a_restart_just_after_the_turn_has_passed_times_out_nobody_untold(on_loopback):
    party = await on_loopback.game(pace="fast")
    mover = party.offer().owner
    on_loopback.discord.rest.refusal = lambda kind, call: (
        ApiError(Refusal.MISSING_ACCESS) if kind in ("send", "token_send", "token_edit") else None
    )
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await on_loopback.restart()
    await asyncio.sleep(2 * MINUTE)
    assert timeouts(on_loopback, party) == 0
    assert await reason_of(on_loopback, party) is HoldReason.UNREACHED


async def test_two_friends_who_both_stop_are_told_once_and_lose_nothing(on_loopback):
    party = await on_loopback.game(pace="fast")
    await asyncio.sleep(10 * MINUTE)
    [ping] = on_loopback.pings(party)
    assert ping.pings == {user.id for user in party.users}
    for user in party.users:
        await on_loopback.discord.click(user, ping, control(ping, "resume")).answer()
    await party.play(moves=2)
    await on_loopback.settle(party)
    players = (await on_loopback.table(party)).players
    assert [(each.timeouts, each.stand_in_moves) for each in players] == [(0, 0)] * 2
