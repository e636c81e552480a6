"""Holds that people bring about or end: silence, Pause, Call off and Resume."""

import logging

import pytest

from bot.tables.model.table import Presence
from tests.cogs.test_clocks import (
    DAY,
    HOUR,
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
async def test_when_all_stop_the_game_is_held_with_one_ping_and_nobody_pays(
    on_simcord, people, caplog
):
    caplog.set_level(logging.INFO)
    players = await on_simcord.begin(people)
    await play_a_round(on_simcord)
    await time_out_everyone(on_simcord)
    moves = sources(on_simcord)
    await on_simcord.wait(6 * DAY)
    assert sources(on_simcord) == moves
    assert [sorted(each.pinged) for each in on_simcord.pings()] == [[each.id for each in players]]
    assert caplog.text.count("is on hold (quiet)") == 1
    assert "Everyone has stopped playing" in on_simcord.board().text
    for person in players:
        await on_simcord.press(person, on_simcord.board(), "Resume")
    table = (await on_simcord.state()).table
    assert {(each.timeouts, each.stand_in_moves) for each in table.present} == {(0, 0)}
    assert (len(table.present), table.hold, on_simcord.pings()) == (people, None, [])


async def test_a_game_that_nobody_resumes_closes_after_a_week_without_a_result(on_simcord):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    await time_out_everyone(on_simcord)
    await on_simcord.wait(7 * DAY - 60)
    assert (await on_simcord.state()).table.is_running
    await on_simcord.wait(120)
    assert on_simcord.sql("SELECT status, ending FROM tables") == [("ended", "lapsed")]
    assert (places(on_simcord), ratings(on_simcord)) == ({}, {})
    assert pings_about(on_simcord, "closed without a result") == [
        [on_simcord.ann.id, on_simcord.bo.id]
    ]


async def test_after_a_long_outage_clocks_start_when_all_are_back(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.wait(20)
    await on_simcord.restart(down_for=8 * HOUR)
    assert on_simcord.pings() == []
    for _ in range(2):
        panel = await on_simcord.press(ann, on_simcord.board(), "Resume")
    assert ("Waiting for" in panel.text, panel.moves) == (True, {})
    await on_simcord.press(bo, on_simcord.pings()[0], "Resume")
    assert pings_about(on_simcord, "ready to go on") == [[bo.id, cy.id]]
    assert "on hold" in (await on_simcord.slash(await on_simcord.on_turn(), "play", move="up")).text
    await on_simcord.wait(20 * 60)
    await on_simcord.press(cy, on_simcord.board(), "Resume")
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)
    assert sources(on_simcord) == []


async def test_who_has_not_come_a_day_after_the_ping_has_left(on_simcord):
    await on_simcord.begin()
    await play_a_round(on_simcord)
    await on_simcord.restart(down_for=8 * HOUR)
    await on_simcord.wait(5 * DAY)
    await on_simcord.press(on_simcord.ann, on_simcord.board(), "Resume")
    await on_simcord.wait(DAY - 60)
    assert await presence(on_simcord, on_simcord.bo) is Presence.PRESENT
    await on_simcord.wait(120)
    assert await presence(on_simcord, on_simcord.bo) is Presence.AWAY
    await on_simcord.wait(3 * DAY)
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}


async def test_a_game_of_one_person_goes_on_at_their_next_move(on_simcord):
    await on_simcord.begin(1, computers=1)
    await on_simcord.restart(down_for=3 * DAY)
    panel = await on_simcord.slash(on_simcord.ann, "hand")
    assert "Your next move goes on with it" in panel.text
    await on_simcord.move()
    assert (await on_simcord.state()).table.hold is None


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
    assert await on_simcord.cog("Statistics").seasons.podium(on_simcord.guild.id, "2026-01") == []


async def test_a_pause_needs_everyone_and_costs_no_time_until_then(on_simcord):
    ann, bo, cy = await on_simcord.begin(3)
    await on_simcord.wait(20)
    await under_more(on_simcord, ann, "Pause")
    assert "Ann would like to pause" in on_simcord.panel(bo).text
    await on_simcord.press(bo, on_simcord.panel(bo), "Agree to pause")
    assert (await time_left(on_simcord), on_simcord.pings()) == (pytest.approx(70, abs=1), [])
    await on_simcord.press(cy, on_simcord.panel(cy), "Agree to pause")
    await on_simcord.wait(DAY)
    assert (
        "agreed to pause" in on_simcord.board().text,
        sources(on_simcord),
        on_simcord.pings(),
    ) == (True, [], [])


async def test_an_offer_lapses_at_the_others_move_and_cannot_be_made_for_ever(on_simcord):
    await on_simcord.begin(pace="untimed", length="5-rounds")
    mover, pest = await waiting_for(on_simcord)
    for _ in range(3):
        await under_more(on_simcord, pest, "Pause")
        await on_simcord.play_until(lambda state: state.person_on_turn == mover.id)
        assert "Agree to pause" in on_simcord.panel(mover).controls.values()
        await on_simcord.move()
        assert "pause" not in on_simcord.panel(mover).text
    more = await on_simcord.press(pest, on_simcord.board(), "More…")
    assert not {"Pause", "Call off"} & set(more.controls.values())
    control = f"pause:{(await on_simcord.state()).table.id}"
    assert "cannot offer that now" in (await on_simcord.use(pest, more, control)).text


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


async def test_a_held_game_leaves_room_for_a_table_in_a_thread(on_simcord):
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


async def test_the_last_to_resume_cannot_ambush_someone_who_came_hours_ago(on_simcord):
    await pause(on_simcord, await on_simcord.begin())
    early, late = await waiting_for(on_simcord)
    await on_simcord.press(early, on_simcord.board(), "Resume")
    await on_simcord.wait(23 * HOUR)
    await on_simcord.press(late, on_simcord.board(), "Resume")
    assert await time_left(on_simcord) == pytest.approx(DAY, abs=1)
    assert pings_about(on_simcord, "your turn") == [[early.id]]
    await on_simcord.wait(60)
    await on_simcord.slash(early, "hand")
    await on_simcord.finish_turn()
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)


@pytest.mark.parametrize("pace", ["live", "untimed"])
@pytest.mark.parametrize("leaver", ["only joins", "plays", "resumes after an outage"])
async def test_a_leaver_gains_nothing_by_coming_back_once_the_stayer_has_gone(
    on_simcord, pace, leaver
):
    await on_simcord.begin(pace=pace)
    await play_a_round(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.wait(100)
    if leaver == "resumes after an outage":
        await on_simcord.restart(down_for=8 * HOUR)
        await on_simcord.press(on_simcord.bo, on_simcord.board(), "Resume")
    else:
        await on_simcord.slash(on_simcord.bo, "join")
    while leaver == "plays" and (await on_simcord.state()).table.is_running:
        if await on_simcord.on_turn() is on_simcord.bo:
            await on_simcord.slash(on_simcord.bo, "hand")
            await on_simcord.finish_turn()
        await on_simcord.wait(80 if pace == "live" else 601)
        if (
            panel := on_simcord.panel(on_simcord.bo)
        ) and "Give them 10 minutes" in panel.controls.values():
            await on_simcord.press(on_simcord.bo, panel, "Give them 10 minutes")
    await on_simcord.wait(9 * DAY)
    assert ratings(on_simcord) == {"Ann": 1069, "Bo": 947}


async def test_a_stayer_who_plays_with_whoever_came_back_has_no_claim_left(on_simcord):
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.play_until(lambda state: state.person_on_turn == on_simcord.ann.id)
    assert "the win is theirs unless they play on" in on_simcord.panel(on_simcord.bo).text
    await on_simcord.move()
    await on_simcord.wait(9 * DAY)
    assert on_simcord.sql("SELECT ending FROM tables") == [("lapsed",)]


async def test_an_outage_keeps_a_resume_and_calls_the_others_anew(on_simcord):
    await pause(on_simcord, await on_simcord.begin())
    await on_simcord.press(on_simcord.ann, on_simcord.board(), "Resume")
    await on_simcord.wait(20 * HOUR)
    await on_simcord.restart(down_for=5 * HOUR)
    assert pings_about(on_simcord, "ready to go on") == [[on_simcord.bo.id]]
    await on_simcord.wait(DAY - 60)
    assert await presence(on_simcord, on_simcord.bo) is Presence.PRESENT
    await on_simcord.wait(120)
    assert await presence(on_simcord, on_simcord.bo) is Presence.AWAY


async def test_a_game_goes_to_the_panels_if_a_player_is_shut_out_of_its_channel(on_simcord):
    club = on_simcord.guild.create_text_channel("club")
    await on_simcord.begin(channel=club)
    victim = await on_simcord.on_turn(club)
    hide(on_simcord, club, victim)
    await on_simcord.wait(100)
    assert sources(on_simcord) == []
    [told] = [each for each in on_simcord.pings() if "left its channel" in each.text]
    assert (await on_simcord.press(victim, told, "My hand")).moves


async def test_a_held_tournament_waits_for_a_moderator_whatever_its_tables_do(on_simcord):
    overview = await tournament_of(on_simcord, on_simcord.people[:2], games=2)
    [thread] = on_simcord.channel.threads
    await on_simcord.restart(down_for=8 * HOUR)
    for person in (on_simcord.ann, on_simcord.bo):
        await on_simcord.press(person, on_simcord.board(thread), "Resume")
    await on_simcord.finish(thread)
    await on_simcord.wait(DAY)
    assert len(on_simcord.channel.threads) == 1
    await on_simcord.press(on_simcord.moderator, on_simcord.current(overview), "Resume")
    [call] = on_simcord.pings()
    await on_simcord.press(on_simcord.ann, call, "I am here")
    assert "Start" not in on_simcord.current(overview).controls.values()
    await on_simcord.press(on_simcord.bo, on_simcord.current(overview), "I am here")
    assert (len(on_simcord.channel.threads), on_simcord.pings()) == (2, [])
