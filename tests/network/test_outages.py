"""Time in which a server could not reach the bot is given back, and a live game then stops."""

import asyncio
import logging

import pytest

from bot.discord_io.timing import Timing
from bot.tables.model.outage import LONG_OUTAGE
from bot.tables.model.stop import StopReason
from bot.tables.rules import endings
from tests.network.on_loopback import A_WHILE, DAY, HOUR, MINUTE, each_absence
from tests.process.party import Party, control

pytestmark = pytest.mark.usefixtures("welcome_elsewhere")
NOTICING = 11
"""An outage of the bot may be dated this many seconds too early or too late, in all."""


async def reason_of(on_loopback, party):
    stop = (await on_loopback.table(party)).stop
    return stop and stop.reason


async def deadline(on_loopback, party):
    """Return the deadline that counts. After a short outage the stored one may lag behind it."""
    state = await on_loopback.bot.tables.up_to_date(on_loopback.truth.table_id(party.channel))
    return state.table.turn.deadline


def stops_logged(caplog):
    return [each.getMessage() for each in caplog.records if "has stopped (" in each.getMessage()]


@each_absence
@pytest.mark.parametrize("seconds", [30, LONG_OUTAGE - MINUTE])
async def test_a_short_absence_gives_its_time_back_and_needs_no_resume(
    on_loopback, begin, end, seconds
):
    party = await on_loopback.game(pace="fast")
    before = await on_loopback.time_left(party)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(seconds)
    assert await reason_of(on_loopback, party) is None
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(2)
    assert on_loopback.truth.moves(party.channel) == {}
    assert await on_loopback.time_left(party) == pytest.approx(before - 2, abs=1)
    await party.open_panels()
    await party.play(moves=2)
    await on_loopback.settle(party)
    assert {each.source for each in on_loopback.truth.moves(party.channel).values()} == {"person"}


@each_absence
async def test_a_turn_that_begins_in_an_absence_gets_its_time_and_no_more(on_loopback, begin, end):
    on_loopback.timing = Timing(computer_pause=1.5)
    await on_loopback.restart()
    party = await on_loopback.game(computers=2, pace="fast")
    while (await on_loopback.truth.state(party.channel)).person_on_turn:
        await party.play(moves=1)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(3 * MINUTE)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert on_loopback.timeouts(party) == 0
    assert 30 - A_WHILE <= await on_loopback.time_left(party) <= 30
    await party.play(moves=2)
    await on_loopback.settle(party)


@each_absence
@pytest.mark.parametrize("pace", ["live", "daily"])
@pytest.mark.parametrize("down_for", [None, 0, 10 * MINUTE], ids=["up", "restarted", "down"])
async def test_an_absence_moves_the_deadline_by_its_length_whatever_the_bot_does_meanwhile(
    on_loopback, begin, end, pace, down_for
):
    party = await on_loopback.game(pace=pace, thread=False)
    before, began = await deadline(on_loopback, party), on_loopback.bot.now()
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(MINUTE)
    if down_for is not None:
        await on_loopback.stay_down(down_for)
    await asyncio.sleep(MINUTE)
    getattr(on_loopback.discord, end)(on_loopback.guild)
    lost = on_loopback.bot.now() - began
    await asyncio.sleep(A_WHILE)
    turn = (await on_loopback.table(party)).turn
    assert turn.deadline == pytest.approx(before + lost, abs=1)
    assert f"<t:{round(turn.deadline)}:" in party.board().text
    await on_loopback.restart()  # It is dated from the last event, and repeats no absence.
    assert 0 <= await deadline(on_loopback, party) - turn.deadline <= A_WHILE + NOTICING


@each_absence
@pytest.mark.parametrize("first", ["the absence", "the outage"])
@pytest.mark.parametrize(("down_for", "reason"), [(20, None), (29, StopReason.INTERRUPTED)])
async def test_an_absence_and_an_outage_that_overlap_count_as_one_time(
    on_loopback, begin, end, first, down_for, reason
):
    party = await on_loopback.game(pace="live")
    before, began = await deadline(on_loopback, party), on_loopback.bot.now()
    if first == "the absence":
        getattr(on_loopback.discord, begin)(on_loopback.guild)
        await asyncio.sleep(2 * MINUTE)
        await on_loopback.stop()
        getattr(on_loopback.discord, end)(on_loopback.guild)
        await on_loopback.stay_down(down_for * MINUTE)
    else:
        await on_loopback.stop()
        getattr(on_loopback.discord, begin)(on_loopback.guild)
        await on_loopback.stay_down(down_for * MINUTE)
        await asyncio.sleep(2 * MINUTE)
        getattr(on_loopback.discord, end)(on_loopback.guild)
        await asyncio.sleep(A_WHILE)
    lost = on_loopback.bot.now() - began - A_WHILE
    assert await reason_of(on_loopback, party) is reason
    assert on_loopback.timeouts(party) == 0
    if reason is None:
        assert await deadline(on_loopback, party) == pytest.approx(before + lost, abs=NOTICING)


@each_absence
async def test_an_absence_from_one_server_gives_no_time_to_another(on_loopback, begin, end):
    discord = on_loopback.discord
    other = discord.guild()
    party = await on_loopback.game(pace="daily", thread=False)
    before = await deadline(on_loopback, party)
    getattr(discord, begin)(other)
    await asyncio.sleep(2 * MINUTE)
    getattr(discord, end)(other)
    await asyncio.sleep(A_WHILE)
    assert on_loopback.truth.rows("SELECT guild_id FROM outages WHERE guild_id") == [(other.id,)]
    assert await deadline(on_loopback, party) == before


async def test_nobody_moves_from_elsewhere_while_their_rival_cannot_be_reached(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game(pace="live")
    mover = party.panel_to_move().owner
    at_home = Party(discord, discord.dm(mover), [mover])
    games = (await at_home.command(mover, "games")).message
    choice = next(each for each in games.controls if each.key.startswith("open-game:"))
    panel = (await discord.use(mover, games, choice).answer()).message
    discord.begin_outage(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    answer = await discord.use(mover, panel, next(iter(panel.moves.values()))).answer()
    assert "No clock runs meanwhile" in answer.message.text
    assert on_loopback.truth.moves(party.channel) == {}


@pytest.mark.parametrize("trouble", ["down", "kicked"])
@pytest.mark.parametrize(
    "game",
    [{"pace": "daily"}, {"pace": "untimed"}, {"people": 1, "computers": 1, "pace": "fast"}],
    ids=["a turn a day", "untimed", "solo"],
)
async def test_a_slow_or_solo_game_simply_goes_on_after_days(on_loopback, game, trouble):
    party = await on_loopback.game(thread=False, **game)
    if trouble == "kicked":
        on_loopback.discord.kick(on_loopback.guild)
        await asyncio.sleep(A_WHILE)
    await on_loopback.stay_down(10 * DAY)
    if trouble == "kicked":
        on_loopback.discord.invite(on_loopback.guild)
        await asyncio.sleep(A_WHILE)
    assert await reason_of(on_loopback, party) is None
    assert not control(party.board(), "resume")
    assert on_loopback.timeouts(party) == 0
    await party.open_panels()
    await party.play(moves=2)
    assert sum(each.accepted for each in party.clicks) == 2


async def test_an_absent_rivals_time_runs_out_though_the_computer_is_off_each_night(on_loopback):
    party = await on_loopback.game(pace="daily", thread=False)
    before = await on_loopback.time_left(party)
    for day in range(1, 6):
        await on_loopback.stay_up(16 * HOUR)
        await on_loopback.stay_down(8 * HOUR)
        left = before - day * 16 * HOUR
        assert await on_loopback.time_left(party) == pytest.approx(left, abs=day * MINUTE)
    await on_loopback.stay_up(16 * HOUR + MINUTE)
    assert on_loopback.timeouts(party) > 0


@each_absence
async def test_after_a_long_absence_a_live_game_waits_for_everyones_resume(on_loopback, begin, end):
    party = await on_loopback.game(pace="fast")
    first, second = party.users
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(LONG_OUTAGE + MINUTE)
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
async def test_an_absence_outlasts_a_restart_of_hours(on_loopback, begin, end):
    party = await on_loopback.game(pace="fast")
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    await on_loopback.stay_down(5 * HOUR)
    assert await reason_of(on_loopback, party) is None
    getattr(on_loopback.discord, end)(on_loopback.guild)
    await asyncio.sleep(MINUTE)
    assert await reason_of(on_loopback, party) is StopReason.INTERRUPTED
    await party.resume()
    await party.play(moves=2)
    await on_loopback.settle(party)


@each_absence
async def test_a_result_that_an_absence_kept_back_is_posted_after_it(on_loopback, begin, end):
    party = await on_loopback.game()
    leaver, stayer = party.users
    await party.leave(leaver)
    getattr(on_loopback.discord, begin)(on_loopback.guild)
    await asyncio.sleep(1)
    table_id = on_loopback.truth.table_id(party.channel)
    await on_loopback.bot.tables.apply(table_id, endings.take_win, stayer.id)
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
    assert on_loopback.timeouts(party) == 0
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
    discord.invite(on_loopback.guild)
    await asyncio.sleep(A_WHILE)
    assert sorted(stops_logged(caplog)) == sorted(
        f"Table {on_loopback.truth.table_id(party.channel)} has stopped (interrupted)."
        for party in parties
    )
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
    mover = party.panel_to_move().owner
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


@pytest.mark.parametrize(
    ("minutes", "reason"), [(29, None), (31, StopReason.INTERRUPTED)], ids=["short", "long"]
)
async def test_a_live_game_stops_once_the_bot_was_down_for_half_an_hour(
    on_loopback, minutes, reason
):
    party = await on_loopback.game(pace="live")
    await on_loopback.stay_down(minutes * MINUTE)
    assert await reason_of(on_loopback, party) is reason
    assert bool(control(party.board(), "resume")) == bool(reason)


async def test_after_a_restore_a_slow_game_goes_on_and_its_player_is_pinged_anew(on_loopback):
    party = await on_loopback.game(pace="daily", thread=False)
    mover, before = party.panel_to_move().owner, await on_loopback.time_left(party)
    backup = await on_loopback.back_up()
    await party.pass_turn()
    await on_loopback.stay_up(5 * HOUR)
    await on_loopback.restore(backup)
    await on_loopback.start()
    await asyncio.sleep(A_WHILE)
    assert await reason_of(on_loopback, party) is None
    assert await on_loopback.time_left(party) == pytest.approx(before - A_WHILE, abs=NOTICING)
    assert [each.pings for each in on_loopback.pings(party)] == [{mover.id}]
    await party.open_panels()
    await on_loopback.settle(party)
