"""Games that stop for silence, an outage or a pause, and how they go on or close."""

import logging

import pytest

from bot.tables.model.table import Presence
from bot.tables.rules.clock import TIME_TO_READ
from tests.cogs.test_clocks import (
    DAY,
    HOUR,
    leave_and_come_back,
    presence,
    sources,
    time_left,
    time_out,
    time_out_everyone,
)
from tests.cogs.test_leaving import places, play_a_round, ratings
from tests.cogs.test_staying import waiting_for
from tests.cogs.test_true_screens import tournament_of
from tests.cogs.test_who_may_see import hide

SLOW_DOWN = "Go on at a turn a day"


def pings_about(on_simcord, words):
    return [sorted(each.pinged) for each in on_simcord.pings() if words in each.text]


async def under_more(on_simcord, person, label):
    more = await on_simcord.press(person, on_simcord.board(), "More…")
    return await on_simcord.press(person, more, label)


async def pause(on_simcord, people):
    await under_more(on_simcord, people[0], "Pause")
    for person in people[1:]:
        await on_simcord.press(person, on_simcord.panel(person), "Agree to pause")


@pytest.mark.parametrize("people", [2, 3])
async def test_when_all_go_quiet_the_game_stops_with_one_ping_and_nobody_pays(
    on_simcord, people, caplog
):
    caplog.set_level(logging.INFO)
    players = await on_simcord.begin(people)
    await play_a_round(on_simcord)
    await time_out_everyone(on_simcord)
    moves = sources(on_simcord)
    await on_simcord.wait(5 * DAY)
    assert sources(on_simcord) == moves
    assert [sorted(each.pinged) for each in on_simcord.pings()] == [[each.id for each in players]]
    assert caplog.text.count("has stopped (quiet)") == 1
    assert "Everyone has gone quiet" in on_simcord.board().text
    for person in players:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    table = (await on_simcord.state()).table
    assert {each.timeouts for each in table.present} == {0}
    assert (len(table.present), table.stop, on_simcord.pings()) == (people, None, [])
    assert {each.penalty for each in (await on_simcord.finish()).table.players} == {None}


@pytest.mark.parametrize("one_resumes", [False, True])
async def test_a_stopped_game_warns_once_and_closes_after_a_week_without_a_result(
    on_simcord, one_resumes
):
    ann, bo = await on_simcord.begin()
    await play_a_round(on_simcord)
    await time_out_everyone(on_simcord)
    if one_resumes:
        await on_simcord.press(ann, on_simcord.board(), "Resume")
    await on_simcord.wait(6 * DAY - 60)
    assert pings_about(on_simcord, "one day left") == []
    await on_simcord.wait(120)
    [warning] = on_simcord.pings()
    assert pings_about(on_simcord, "one day left") == [[ann.id, bo.id]]
    await on_simcord.restart()
    await on_simcord.wait(DAY - 120)
    assert [each.id for each in on_simcord.pings()] == [warning.id]
    assert (await on_simcord.state()).table.is_running
    await on_simcord.wait(120)
    assert on_simcord.sql("SELECT status, ending FROM tables") == [("ended", "lapsed")]
    assert (places(on_simcord), ratings(on_simcord)) == ({}, {})
    assert pings_about(on_simcord, "closed without a result") == [[ann.id, bo.id]]
    assert on_simcord.current(warning) is None


async def test_after_a_long_outage_clocks_start_when_all_are_back(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.wait(20)
    await on_simcord.restart(down_for=8 * HOUR)
    assert on_simcord.pings() == []
    for _ in range(2):
        panel = await on_simcord.press(ann, on_simcord.board(), "Resume")
    assert ("Waiting for" in panel.text, panel.moves) == (True, {})
    await on_simcord.press(bo, on_simcord.pings()[0], "Resume")
    assert pings_about(on_simcord, "pressed Resume, and") == [[cy.id]]
    assert (
        "has stopped"
        in (await on_simcord.slash(await on_simcord.on_turn(), "play", move="up")).text
    )
    await on_simcord.wait(9 * 60)
    await on_simcord.press(cy, on_simcord.board(), "Resume")
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)
    assert sources(on_simcord) == []


async def test_a_friend_who_comes_30_hours_after_the_other_loses_nothing(on_simcord):
    ann, bo = await on_simcord.begin()
    await play_a_round(on_simcord)
    await time_out_everyone(on_simcord)
    moves = sources(on_simcord)
    await on_simcord.wait(3 * DAY)
    await on_simcord.press(ann, on_simcord.board(), "Resume")
    await on_simcord.wait(30 * HOUR)
    await on_simcord.press(bo, on_simcord.board(), "Resume")
    assert (await presence(on_simcord, bo), ratings(on_simcord)) == (Presence.PRESENT, {})
    [call] = on_simcord.pings()
    assert (call.pinged, "Bo pressed Resume" in call.text) == ([ann.id], True)
    await on_simcord.press(ann, call, "Resume")
    assert ((await on_simcord.state()).table.stop, sources(on_simcord)) == (None, moves)


@pytest.mark.parametrize(
    ("pace", "life"), [("live", 600), ("daily", 3 * DAY), ("untimed", 3 * DAY)]
)
@pytest.mark.parametrize("is_in_time", [True, False])
async def test_a_press_of_resume_counts_only_for_a_while(on_simcord, pace, life, is_in_time):
    await pause(on_simcord, await on_simcord.begin(pace=pace, thread=False))
    early, late = await waiting_for(on_simcord)
    await on_simcord.press(early, on_simcord.board(), "Resume")
    await on_simcord.restart()
    await on_simcord.wait(life + (-10 if is_in_time else 10))
    assert (f"Waiting for {late.name}" in on_simcord.board().text) is is_in_time
    await on_simcord.press(late, on_simcord.board(), "Resume")
    assert ((await on_simcord.state()).table.stop is None) is is_in_time


async def test_an_onlooker_can_neither_resume_nor_slow_a_game(on_simcord):
    await pause(on_simcord, await on_simcord.begin())
    before = await on_simcord.state()
    for label in ("Resume", SLOW_DOWN):
        assert "no seat" in (await on_simcord.press(on_simcord.cy, on_simcord.board(), label)).text
    assert await on_simcord.state() == before


async def test_a_stopped_game_goes_on_at_a_turn_a_day_if_all_agree(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.restart(down_for=HOUR)
    await on_simcord.press(ann, on_simcord.board(), SLOW_DOWN)
    [call] = on_simcord.pings()
    assert pings_about(on_simcord, "at a turn a day") == [[bo.id, cy.id]]
    await on_simcord.wait(DAY)
    await on_simcord.press(bo, call, "Agree to a turn a day")
    await on_simcord.restart()
    assert (await on_simcord.state()).table.options.pace == "live"
    await on_simcord.press(cy, await on_simcord.slash(cy, "hand"), "Agree to a turn a day")
    assert await time_left(on_simcord) == pytest.approx(4 * DAY, abs=1)
    assert on_simcord.current(call) is None
    await pause(on_simcord, [ann, bo, cy])
    assert SLOW_DOWN not in on_simcord.board().controls.values()


async def test_resuming_turns_down_a_turn_a_day(on_simcord):
    await pause(on_simcord, people := await on_simcord.begin())
    await on_simcord.press(on_simcord.ann, on_simcord.board(), SLOW_DOWN)
    for person in people:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)
    assert "the offer of a turn a day lapsed" in on_simcord.panel(on_simcord.bo).text


async def test_a_computer_that_is_off_each_night_neither_stops_nor_stalls_a_slow_game(on_simcord):
    await on_simcord.begin(pace="daily", thread=False)
    for day in range(6):
        assert sources(on_simcord) == []
        await on_simcord.wait(16 * HOUR)
        await on_simcord.restart(down_for=8 * HOUR)
        assert "Resume" not in on_simcord.board().controls.values()
        if day == 2:
            assert await time_left(on_simcord) == pytest.approx(2 * DAY, abs=10)
    await on_simcord.wait(60)
    assert set(sources(on_simcord)) == {"timeout"}


@pytest.mark.parametrize("table", [{"pace": "untimed"}, {"people": 1, "computers": 1}])
async def test_a_game_without_a_clock_simply_goes_on_after_an_outage(on_simcord, table):
    await on_simcord.begin(**table)
    await on_simcord.restart(down_for=10 * DAY)
    assert (await on_simcord.state()).table.stop is None
    assert (await on_simcord.slash(await on_simcord.on_turn(), "hand")).moves


async def test_a_stopped_game_of_one_person_goes_on_at_their_next_move(on_simcord):
    await on_simcord.begin(1, computers=1)
    await on_simcord.wait(3 * DAY)
    panel = await on_simcord.slash(on_simcord.ann, "hand")
    assert "Your next move goes on with it" in panel.text
    await on_simcord.move()
    assert (await on_simcord.state()).table.stop is None


@pytest.mark.parametrize("how", ["leaves", "goes silent", "is unseated"])
@pytest.mark.parametrize("answers", [True, False])
async def test_the_stayer_gets_the_same_win_however_the_rival_went(on_simcord, how, answers):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    if how == "leaves":
        await on_simcord.confirmed(on_simcord.bo, "leave")
    elif how == "is unseated":
        await on_simcord.confirmed(on_simcord.moderator, "unseat", player=on_simcord.bo)
    while await presence(on_simcord, on_simcord.bo) is Presence.PRESENT:
        await (
            on_simcord.finish_turn()
            if await on_simcord.on_turn() is on_simcord.ann
            else time_out(on_simcord)
        )
    if answers:
        await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    await on_simcord.wait(HOUR)
    assert ratings(on_simcord) == {"Ann": 1069, "Bo": 947}


async def test_forfeits_by_a_rival_who_never_played_count_as_no_games(on_simcord):
    for _ in range(5):
        await on_simcord.begin()
        await on_simcord.confirmed(on_simcord.bo, "leave")
        await on_simcord.play_until(lambda state: state.game.results)
        await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    assert on_simcord.sql("SELECT max(games) FROM ratings") == [(0,)]
    assert list(ratings(on_simcord)) == ["Bo"]
    assert await on_simcord.cog("Statistics").seasons.podium(on_simcord.guild.id, "2026-01") == []


async def test_a_pause_needs_everyone_and_costs_no_time_until_then(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.wait(20)
    await under_more(on_simcord, ann, "Pause")
    assert "Ann would like to pause" in on_simcord.panel(bo).text
    assert all("closes with no result" in on_simcord.panel(each).text for each in (ann, bo))
    await on_simcord.press(bo, on_simcord.panel(bo), "Agree to pause")
    assert (await time_left(on_simcord), on_simcord.pings()) == (pytest.approx(70, abs=1), [])
    await on_simcord.press(cy, on_simcord.panel(cy), "Agree to pause")
    await on_simcord.wait(DAY)
    assert (
        "agreed to pause" in on_simcord.board().text,
        sources(on_simcord),
        on_simcord.pings(),
    ) == (True, [], [])


async def test_a_proposal_is_made_once_and_lapses_at_the_others_move(on_simcord):
    await on_simcord.begin(pace="untimed")
    mover, proposer = await waiting_for(on_simcord)
    panel = await under_more(on_simcord, proposer, "Pause")
    control = on_simcord.panel(mover).control("Agree to pause")
    assert "already agreed" in (await on_simcord.use(proposer, panel, control)).text
    await on_simcord.move()
    assert "turned down the offer to pause" in on_simcord.panel(proposer).text
    await under_more(on_simcord, mover, "Pause")
    assert (await on_simcord.state()).table.stop is None


@pytest.mark.parametrize("is_paused", [False, True])
async def test_a_game_that_all_call_off_has_no_result(on_simcord, is_paused):
    people = await on_simcord.begin()
    await play_a_round(on_simcord)
    if is_paused:
        await pause(on_simcord, people)
    question = await under_more(on_simcord, on_simcord.ann, "Call off")
    await on_simcord.use(on_simcord.ann, question, question.yes)
    question = await on_simcord.press(
        on_simcord.bo, on_simcord.panel(on_simcord.bo), "Agree to call off"
    )
    assert (await on_simcord.state()).table.is_running
    await on_simcord.use(on_simcord.bo, question, question.yes)
    assert (on_simcord.sql("SELECT status FROM tables"), places(on_simcord)) == ([("ended",)], {})
    assert pings_about(on_simcord, "called off") == [[on_simcord.ann.id]]


async def test_a_leaver_cannot_be_outvoted_into_or_out_of_their_loss(on_simcord):
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.bo, "leave")
    for person in (on_simcord.ann, on_simcord.bo):
        more = await on_simcord.press(person, on_simcord.board(), "More…")
        assert not {"Pause", "Call off"} & set(more.controls.values())


async def test_leaving_a_paused_game_still_costs_the_game(on_simcord):
    people = await on_simcord.begin()
    await play_a_round(on_simcord)
    await pause(on_simcord, people)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.wait(8 * DAY)
    assert ratings(on_simcord) == {"Ann": 1069, "Bo": 947}


async def test_a_stopped_game_leaves_room_for_a_table_in_a_thread(on_simcord):
    await pause(on_simcord, await on_simcord.begin())
    await on_simcord.press(
        on_simcord.cy, await on_simcord.slash(on_simcord.cy, "easypeasy"), "Open mine in a thread"
    )
    assert on_simcord.sql("SELECT status FROM tables ORDER BY 1") == [("lobby",), ("playing",)]


async def test_a_daily_deal_waits_until_the_time_that_its_panel_states(on_simcord):
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    [(closes_at,)] = on_simcord.sql("SELECT closes_at FROM tables")
    assert f"finish by <t:{round(closes_at)}:f>" in panel.text
    moves = sources(on_simcord)
    await on_simcord.wait(closes_at - on_simcord.bot.now() - 60)
    assert (on_simcord.sql("SELECT status FROM tables"), sources(on_simcord)) == (
        [("playing",)],
        moves,
    )
    await on_simcord.wait(120)
    assert (on_simcord.sql("SELECT status FROM tables"), sources(on_simcord)) == (
        [("ended",)],
        moves,
    )


async def test_leaving_and_joining_after_a_pause_leaves_a_turn_its_90_seconds(on_simcord):
    await pause(on_simcord, people := await on_simcord.begin(3, length="5-rounds"))
    mover = await on_simcord.on_turn()
    await on_simcord.press(mover, on_simcord.board(), "Resume")
    await on_simcord.confirmed(mover, "leave")
    await on_simcord.wait(31 * 60)
    assert "once those who stayed" in (await on_simcord.slash(mover, "join")).text
    for person in people:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    await on_simcord.slash(mover, "join")
    await on_simcord.play_until(lambda state: state.person_on_turn == mover.id)
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)


async def test_a_leaver_cannot_come_back_to_keep_a_stopped_game_from_going_on(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.confirmed(cy, "leave")
    await pause(on_simcord, [ann, bo])
    await on_simcord.slash(cy, "join")
    for person in (ann, bo):
        await on_simcord.press(person, on_simcord.board(), "Resume")
    assert (await on_simcord.state()).table.stop is None


async def test_whoever_leaves_a_resumed_game_comes_back_to_turns_of_90_seconds(on_simcord):
    await pause(on_simcord, people := await on_simcord.begin(3, length="5-rounds"))
    for person in people:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    leaver, back_at = await on_simcord.on_turn(), on_simcord.bot.now() + 31 * 60
    await on_simcord.confirmed(leaver, "leave")
    while on_simcord.bot.now() < back_at:
        await on_simcord.wait(80)
        await on_simcord.slash(await on_simcord.on_turn(), "hand")
        await on_simcord.finish_turn()
    await on_simcord.slash(leaver, "join")
    await on_simcord.play_until(lambda state: state.person_on_turn == leaver.id)
    assert await time_left(on_simcord) <= 90 + TIME_TO_READ


@pytest.mark.parametrize("pace", ["live", "untimed"])
@pytest.mark.parametrize("down_for", [0, 8 * HOUR])
async def test_a_leaver_cannot_come_back_to_take_a_silent_stayers_win(on_simcord, pace, down_for):
    await on_simcord.begin(pace=pace)
    await play_a_round(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.restart(down_for=down_for)
    assert "if they choose to play on" in (await on_simcord.slash(on_simcord.bo, "join")).text
    resume = f"resume:{(await on_simcord.state()).table.id}"
    await on_simcord.use(on_simcord.bo, on_simcord.board(), resume)
    assert await presence(on_simcord, on_simcord.bo) is Presence.LEFT
    await on_simcord.wait(8 * DAY)
    assert ratings(on_simcord) == {"Ann": 1069, "Bo": 947}


async def test_a_stayer_who_let_the_leaver_back_has_no_win_left_to_take(on_simcord):
    await on_simcord.begin()
    await leave_and_come_back(on_simcord, on_simcord.bo)
    await on_simcord.wait(9 * DAY)
    assert on_simcord.sql("SELECT ending FROM tables") == [("lapsed",)]


async def test_a_stopped_game_gets_back_the_days_that_an_outage_took(on_simcord):
    await pause(on_simcord, await on_simcord.begin())
    await on_simcord.restart(down_for=10 * DAY)
    await on_simcord.wait(7 * DAY - 60)
    assert (await on_simcord.state()).table.is_running
    await on_simcord.wait(120)
    assert on_simcord.sql("SELECT ending FROM tables") == [("lapsed",)]


async def test_a_game_goes_to_the_panels_if_a_player_is_shut_out_of_its_channel(on_simcord):
    club = on_simcord.guild.create_text_channel("club")
    await on_simcord.begin(channel=club)
    victim = await on_simcord.on_turn(club)
    hide(on_simcord, club, victim)
    await on_simcord.wait(100)
    assert sources(on_simcord) == []
    [told] = [each for each in on_simcord.pings() if "left its channel" in each.text]
    assert (await on_simcord.press(victim, told, "My hand")).moves


async def test_a_stopped_tournament_waits_for_a_moderator_whatever_its_tables_do(on_simcord):
    overview = await tournament_of(on_simcord, on_simcord.people[:2], games=2)
    [thread] = on_simcord.channel.threads
    await on_simcord.restart(down_for=8 * HOUR)
    for person in (on_simcord.ann, on_simcord.bo):
        await on_simcord.press(person, on_simcord.board(thread), "Resume")
    await on_simcord.finish(thread)
    await on_simcord.wait(DAY)
    assert len(on_simcord.channel.threads) == 1
    await on_simcord.press(on_simcord.moderator, on_simcord.current(overview), "Resume")
    await on_simcord.wait(120)
    assert len(on_simcord.channel.threads) == 2


async def test_a_press_of_resume_does_not_count_for_the_next_stop(on_simcord):
    await pause(on_simcord, people := await on_simcord.begin())
    for person in people:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    await pause(on_simcord, people)
    await on_simcord.press(on_simcord.ann, on_simcord.board(), "Resume")
    assert "Waiting for Bo" in on_simcord.board().text
