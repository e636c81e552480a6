"""Holds that people bring about or end: silence, Pause, Call off and Resume."""

import logging

import pytest

from bot.tables.model.table import Presence
from tests.cogs.test_clocks import (
    DAY,
    HOUR,
    makers,
    presence,
    time_left,
    time_out,
    time_out_everyone,
)
from tests.cogs.test_leaving import places, play_a_round, ratings
from tests.cogs.test_staying import waiting_for
from tests.cogs.test_true_screens import tournament_of
from tests.cogs.test_who_may_see import hide


def pings_about(world, words):
    return [sorted(each.pinged) for each in world.pings() if words in each.text]


async def under_more(world, person, label):
    more = await world.press(person, world.board(), "More…")
    return await world.press(person, more, label)


async def pause(world, people):
    await under_more(world, people[0], "Pause")
    for person in people[1:]:
        await world.press(person, world.panel(person), "Agree to pause")


@pytest.mark.parametrize("people", [2, 3])
async def test_when_all_stop_the_game_is_held_with_one_ping_and_nobody_pays(world, people, caplog):
    caplog.set_level(logging.INFO)
    players = await world.begin(people)
    await play_a_round(world)
    await time_out_everyone(world)
    moves = makers(world)
    await world.wait(6 * DAY)
    assert makers(world) == moves
    assert [sorted(each.pinged) for each in world.pings()] == [[each.id for each in players]]
    assert caplog.text.count("is on hold (quiet)") == 1
    assert "Everyone has stopped playing" in world.board().text
    for person in players:
        await world.press(person, world.board(), "Resume")
    table = (await world.state()).table
    assert {(each.timeouts, each.stand_in_moves) for each in table.present} == {(0, 0)}
    assert (len(table.present), table.hold, world.pings()) == (people, None, [])


async def test_a_game_that_nobody_resumes_closes_after_a_week_without_a_result(world):
    await world.begin()
    await play_a_round(world)
    await time_out_everyone(world)
    await world.wait(7 * DAY - 60)
    assert (await world.state()).table.is_running
    await world.wait(120)
    assert world.sql("SELECT status, ending FROM tables") == [("ended", "lapsed")]
    assert (places(world), ratings(world)) == ({}, {})
    assert pings_about(world, "closed without a result") == [[world.ann.id, world.bo.id]]


async def test_after_a_long_outage_clocks_start_when_all_are_back(world):
    ann, bo, cy = await world.begin(3)
    await world.wait(20)
    await world.restart(down_for=8 * HOUR)
    assert world.pings() == []
    for _ in range(2):
        panel = await world.press(ann, world.board(), "Resume")
    assert ("Waiting for" in panel.text, panel.moves) == (True, {})
    await world.press(bo, world.pings()[0], "Resume")
    assert pings_about(world, "ready to go on") == [[bo.id, cy.id]]
    assert "on hold" in (await world.slash(await world.on_turn(), "play", move="up")).text
    await world.wait(20 * 60)
    await world.press(cy, world.board(), "Resume")
    assert await time_left(world) == pytest.approx(90, abs=1)
    assert makers(world) == []


async def test_who_has_not_come_a_day_after_the_ping_has_left(world):
    await world.begin()
    await play_a_round(world)
    await world.restart(down_for=8 * HOUR)
    await world.wait(5 * DAY)
    await world.press(world.ann, world.board(), "Resume")
    await world.wait(DAY - 60)
    assert await presence(world, world.bo) is Presence.PRESENT
    await world.wait(120)
    assert await presence(world, world.bo) is Presence.AWAY
    await world.wait(3 * DAY)
    assert places(world) == {"Ann": 1, "Bo": 2}


async def test_a_game_of_one_person_goes_on_at_their_next_move(world):
    await world.begin(1, computers=1)
    await world.restart(down_for=3 * DAY)
    panel = await world.slash(world.ann, "hand")
    assert "Your next move goes on with it" in panel.text
    await world.move()
    assert (await world.state()).table.hold is None


@pytest.mark.parametrize("how", ["leaves", "goes silent", "is unseated"])
@pytest.mark.parametrize("answers", [True, False])
async def test_the_stayer_gets_the_same_win_however_the_rival_went(world, how, answers):
    await world.begin()
    await play_a_round(world)
    if how == "leaves":
        await world.confirmed(world.bo, "leave")
    elif how == "is unseated":
        await world.confirmed(world.moderator, "unseat", player=world.bo)
    while await presence(world, world.bo) is Presence.PRESENT:
        await (world.finish_turn() if await world.on_turn() is world.ann else time_out(world))
    if answers:
        await world.press(world.ann, world.panel(world.ann), "Take the win")
    await world.wait(HOUR)
    assert ratings(world) == {"Ann": 1069, "Bo": 947}


async def test_forfeits_by_a_rival_who_never_played_count_as_no_games(world):
    for _ in range(5):
        await world.begin()
        await world.confirmed(world.bo, "leave")
        await world.play_until(lambda state: state.game.results)
        await world.press(world.ann, world.panel(world.ann), "Take the win")
    assert world.sql("SELECT max(games) FROM ratings") == [(0,)]
    assert await world.cog("Statistics").seasons.podium(world.guild.id, "2026-01") == []


async def test_a_pause_needs_everyone_and_costs_no_time_until_then(world):
    ann, bo, cy = await world.begin(3)
    await world.wait(20)
    await under_more(world, ann, "Pause")
    assert "Ann would like to pause" in world.panel(bo).text
    await world.press(bo, world.panel(bo), "Agree to pause")
    assert (await time_left(world), world.pings()) == (pytest.approx(70, abs=1), [])
    await world.press(cy, world.panel(cy), "Agree to pause")
    await world.wait(DAY)
    assert ("agreed to pause" in world.board().text, makers(world), world.pings()) == (True, [], [])


async def test_an_offer_lapses_at_the_others_move_and_cannot_be_made_for_ever(world):
    await world.begin(pace="untimed", length="5-rounds")
    mover, pest = await waiting_for(world)
    for _ in range(3):
        await under_more(world, pest, "Pause")
        await world.play_until(lambda state: state.person_on_turn == mover.id)
        assert "Agree to pause" in world.panel(mover).controls.values()
        await world.move()
        assert "pause" not in world.panel(mover).text
    more = await world.press(pest, world.board(), "More…")
    assert not {"Pause", "Call off"} & set(more.controls.values())
    control = f"pause:{(await world.state()).table.id}"
    assert "cannot offer that now" in (await world.use(pest, more, control)).text


@pytest.mark.parametrize("is_paused", [False, True])
async def test_a_game_that_all_call_off_has_no_result(world, is_paused):
    people = await world.begin()
    await play_a_round(world)
    if is_paused:
        await pause(world, people)
    question = await under_more(world, world.ann, "Call off")
    await world.use(world.ann, question, question.yes)
    question = await world.press(world.bo, world.panel(world.bo), "Agree to call off")
    assert (await world.state()).table.is_running
    await world.use(world.bo, question, question.yes)
    assert (world.sql("SELECT status FROM tables"), places(world)) == ([("ended",)], {})
    assert pings_about(world, "called off") == [[world.ann.id]]


async def test_a_leaver_cannot_be_outvoted_into_or_out_of_their_loss(world):
    await world.begin()
    await world.confirmed(world.bo, "leave")
    for person in (world.ann, world.bo):
        more = await world.press(person, world.board(), "More…")
        assert not {"Pause", "Call off"} & set(more.controls.values())


async def test_leaving_a_paused_game_still_costs_the_game(world):
    people = await world.begin()
    await play_a_round(world)
    await pause(world, people)
    await world.confirmed(world.bo, "leave")
    await world.wait(8 * DAY)
    assert ratings(world) == {"Ann": 1069, "Bo": 947}


async def test_a_held_game_leaves_room_for_a_table_in_a_thread(world):
    await pause(world, await world.begin())
    await world.press(world.cy, await world.slash(world.cy, "easypeasy"), "Open mine in a thread")
    assert world.sql("SELECT status FROM tables ORDER BY 1") == [("lobby",), ("playing",)]


async def test_a_daily_deal_waits_until_the_time_that_its_panel_states(world):
    panel = await world.slash(world.ann, "daily")
    [(closes_at,)] = world.sql("SELECT closes_at FROM tables")
    assert f"finish by <t:{round(closes_at)}:f>" in panel.text
    moves = makers(world)
    await world.wait(closes_at - world.bot.now() - 60)
    assert (world.sql("SELECT status FROM tables"), makers(world)) == ([("playing",)], moves)
    await world.wait(120)
    assert (world.sql("SELECT status FROM tables"), makers(world)) == ([("ended",)], moves)


async def test_the_last_to_resume_cannot_ambush_someone_who_came_hours_ago(world):
    await pause(world, await world.begin())
    early, late = await waiting_for(world)
    await world.press(early, world.board(), "Resume")
    await world.wait(23 * HOUR)
    await world.press(late, world.board(), "Resume")
    assert await time_left(world) == pytest.approx(DAY, abs=1)
    assert pings_about(world, "your turn") == [[early.id]]
    await world.wait(60)
    await world.slash(early, "hand")
    await world.finish_turn()
    assert await time_left(world) == pytest.approx(90, abs=1)


@pytest.mark.parametrize("pace", ["live", "untimed"])
@pytest.mark.parametrize("leaver", ["only joins", "plays", "resumes after an outage"])
async def test_a_leaver_gains_nothing_by_coming_back_once_the_stayer_has_gone(world, pace, leaver):
    await world.begin(pace=pace)
    await play_a_round(world)
    await world.confirmed(world.bo, "leave")
    await world.wait(100)
    if leaver == "resumes after an outage":
        await world.restart(down_for=8 * HOUR)
        await world.press(world.bo, world.board(), "Resume")
    else:
        await world.slash(world.bo, "join")
    while leaver == "plays" and (await world.state()).table.is_running:
        if await world.on_turn() is world.bo:
            await world.slash(world.bo, "hand")
            await world.finish_turn()
        await world.wait(80 if pace == "live" else 601)
        if (panel := world.panel(world.bo)) and "Give them 10 minutes" in panel.controls.values():
            await world.press(world.bo, panel, "Give them 10 minutes")
    await world.wait(9 * DAY)
    assert ratings(world) == {"Ann": 1069, "Bo": 947}


async def test_a_stayer_who_plays_with_whoever_came_back_has_no_claim_left(world):
    await world.begin()
    await world.confirmed(world.bo, "leave")
    await world.slash(world.bo, "join")
    await world.play_until(lambda state: state.person_on_turn == world.ann.id)
    assert "the win is theirs unless they play on" in world.panel(world.bo).text
    await world.move()
    await world.wait(9 * DAY)
    assert world.sql("SELECT ending FROM tables") == [("lapsed",)]


async def test_an_outage_keeps_a_resume_and_calls_the_others_anew(world):
    await pause(world, await world.begin())
    await world.press(world.ann, world.board(), "Resume")
    await world.wait(20 * HOUR)
    await world.restart(down_for=5 * HOUR)
    assert pings_about(world, "ready to go on") == [[world.bo.id]]
    await world.wait(DAY - 60)
    assert await presence(world, world.bo) is Presence.PRESENT
    await world.wait(120)
    assert await presence(world, world.bo) is Presence.AWAY


async def test_a_game_goes_to_the_panels_if_a_player_is_shut_out_of_its_channel(world):
    club = world.guild.create_text_channel("club")
    await world.begin(channel=club)
    victim = await world.on_turn(club)
    hide(world, club, victim)
    await world.wait(100)
    assert makers(world) == []
    [told] = [each for each in world.pings() if "left its channel" in each.text]
    assert (await world.press(victim, told, "My hand")).moves


async def test_a_held_tournament_waits_for_a_moderator_whatever_its_tables_do(world):
    overview = await tournament_of(world, world.people[:2], games=2)
    [thread] = world.channel.threads
    await world.restart(down_for=8 * HOUR)
    for person in (world.ann, world.bo):
        await world.press(person, world.board(thread), "Resume")
    await world.finish(thread)
    await world.wait(DAY)
    assert len(world.channel.threads) == 1
    await world.press(world.moderator, world.current(overview), "Resume")
    [call] = world.pings()
    await world.press(world.ann, call, "I am here")
    assert "Start" not in world.current(overview).controls.values()
    await world.press(world.bo, world.current(overview), "I am here")
    assert (len(world.channel.threads), world.pings()) == (2, [])
