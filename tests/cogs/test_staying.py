"""What those who stay can do about rivals who go or idle, and newcomers about a taken channel."""

import pytest

from bot.tables.model.table import Presence, Status
from tests.cogs.test_channels import thread_in
from tests.cogs.test_clocks import (
    DAY,
    leave_and_come_back,
    play_on,
    presence,
    time_left,
    time_out,
    time_out_everyone,
)
from tests.cogs.test_leaving import let_all_move, places, play_a_round, ratings, standings

HAND_OVER = "Give them 10 minutes"


async def waiting_for(on_simcord):
    """The person on turn, and the other of the first two."""
    idler = await on_simcord.on_turn()
    return idler, on_simcord.bo if idler is on_simcord.ann else on_simcord.ann


@pytest.mark.parametrize("has_played", [False, True])
async def test_the_one_who_stayed_is_offered_the_win_which_pays_after_a_round(
    on_simcord, has_played
):
    await on_simcord.begin()
    await (play_a_round if has_played else let_all_move)(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    [told] = [each for each in on_simcord.pings() if "Everyone else has gone" in each.text]
    assert told.pinged == [on_simcord.ann.id]
    choice = await on_simcord.slash(on_simcord.ann, "end")
    assert ("only once a round is complete" in choice.text) is not has_played
    assert list(choice.controls.values()) == ["Take the win", "Play on"]
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}
    assert on_simcord.sql("SELECT ending FROM tables") == [("forfeit",)]
    rating = {"Ann": 1000} | ratings(on_simcord)
    assert (rating["Ann"] > 1000, rating["Bo"] < 1000) == (has_played, True)
    gain = f"+{rating['Ann'] - 1000}" if has_played else "±0"
    for words in ("Won by forfeit", f"rating {gain}", f"rating −{1000 - rating['Bo']}"):
        assert words in standings(on_simcord).text


async def test_playing_on_keeps_the_pace_and_the_win_stays_under_more(on_simcord):
    await on_simcord.begin(pace="fast")
    await on_simcord.confirmed(on_simcord.bo, "leave")
    panel = await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Play on")
    assert "Take the win" not in panel.controls.values()
    await on_simcord.finish_turn()
    assert await time_left(on_simcord) == pytest.approx(30, abs=1)
    choice = await on_simcord.press(
        on_simcord.ann,
        await on_simcord.use(on_simcord.ann, panel, panel.action("more")),
        "Take the win",
    )
    await on_simcord.slash(on_simcord.bo, "join")
    assert (
        "not yours to take" in (await on_simcord.press(on_simcord.ann, choice, "Take the win")).text
    )
    assert (await on_simcord.state()).table.is_running


async def test_a_leaver_gets_back_in_only_after_play_on_and_a_move_gives_up_no_win(on_simcord):
    ann, bo = await on_simcord.begin()
    await play_a_round(on_simcord)
    await on_simcord.confirmed(bo, "leave")
    await on_simcord.finish_turn()
    for _ in range(2):
        panel = await on_simcord.slash(bo, "join")
        assert "Take my seat back" not in panel.controls.values()
        assert await presence(on_simcord, bo) is Presence.LEFT
        await on_simcord.press(ann, on_simcord.panel(ann), "Play on")
        await on_simcord.press(bo, await on_simcord.slash(bo, "hand"), "Take my seat back")
        assert await presence(on_simcord, bo) is Presence.PRESENT
        assert "Take the win" not in on_simcord.panel(ann).controls.values()
        await on_simcord.confirmed(bo, "leave")
    await on_simcord.press(ann, on_simcord.panel(ann), "Take the win")
    assert ratings(on_simcord) == {"Ann": 1069, "Bo": 947}


async def test_a_rival_who_keeps_trying_to_come_back_pings_the_stayer_only_once(on_simcord):
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.bo, "leave")
    for _ in range(3):
        await on_simcord.slash(on_simcord.bo, "join")
        await on_simcord.slash(on_simcord.bo, "leave")
    posted = (str(call.json) for call in on_simcord.env.http_requests if "/channels/" in call.path)
    assert sum("Everyone else has gone" in each for each in posted) == 1


async def test_a_stayer_who_never_answers_still_wins(on_simcord):
    await on_simcord.begin(pace="untimed")
    await let_all_move(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.wait(DAY + 60)
    assert on_simcord.sql("SELECT ending FROM tables") == [("forfeit",)]
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}


async def test_after_ten_idle_minutes_a_rival_can_start_a_clock_of_which_the_idler_is_told(
    on_simcord,
):
    await on_simcord.begin(pace="untimed", casual=True)
    idler, waiter = await waiting_for(on_simcord)
    control = f"hand-over:{(await on_simcord.state()).table.id}:0"
    await on_simcord.wait(9 * 60)
    assert "Nobody is keeping" in (await on_simcord.use(waiter, on_simcord.board(), control)).text
    await on_simcord.press(idler, on_simcord.panel(idler), "Hint")  # Only a move buys time.
    await on_simcord.wait(61)
    assert HAND_OVER not in on_simcord.panel(idler).controls.values()
    assert "no seat" in (await on_simcord.press(on_simcord.cy, on_simcord.board(), HAND_OVER)).text
    await on_simcord.press(waiter, on_simcord.panel(waiter), HAND_OVER)
    [warning] = on_simcord.pings()
    assert (warning.pinged, "ends <t:" in warning.text) == ([idler.id], True)
    take_win = f"take-win:{(await on_simcord.state()).table.id}"
    await on_simcord.wait(9 * 60)
    assert "not yours to take" in (await on_simcord.use(waiter, on_simcord.board(), take_win)).text
    await on_simcord.wait(61)
    assert await presence(on_simcord, idler) is Presence.AWAY
    assert await on_simcord.on_turn() is waiter
    [told] = [each for each in on_simcord.pings() if "ran out of time" in each.text]
    assert told.pinged == [idler.id]


async def test_a_leaver_who_comes_back_finds_no_idle_seat_to_hand_over(on_simcord):
    await on_simcord.begin(pace="untimed")
    _, leaver = await waiting_for(on_simcord)
    await on_simcord.confirmed(leaver, "leave")
    await play_on(on_simcord)
    await on_simcord.wait(3600)
    await on_simcord.slash(leaver, "join")
    assert await presence(on_simcord, leaver) is Presence.PRESENT
    await on_simcord.wait(9 * 60)
    assert HAND_OVER not in on_simcord.board().controls.values()


async def test_an_idler_who_moves_in_time_is_rid_of_the_clock(on_simcord):
    await on_simcord.begin(pace="untimed")
    idler, waiter = await waiting_for(on_simcord)
    await on_simcord.wait(11 * 60)
    await on_simcord.press(waiter, on_simcord.panel(waiter), HAND_OVER)
    await on_simcord.move()
    await on_simcord.wait(3600)
    assert await presence(on_simcord, idler) is Presence.PRESENT


async def test_a_second_table_is_offered_a_thread_with_the_options_asked_for(on_simcord):
    await on_simcord.begin(pace="untimed")
    await on_simcord.wait(3600)
    choice = await on_simcord.slash(
        on_simcord.cy, "easypeasy", computers=2, length="5-rounds", peek=True
    )
    assert on_simcord.channel.threads == []
    answer = await on_simcord.press(on_simcord.cy, choice, "Open mine in a thread")
    [thread] = on_simcord.channel.threads
    assert thread.mention in answer.text
    table = (await on_simcord.state(thread)).table
    assert (len(table.players), table.options.length, table.options.peek) == (3, "5-rounds", True)
    assert (await on_simcord.state()).table.is_running


async def test_a_taken_thread_offers_one_beside_it(on_simcord):
    taken = thread_in(on_simcord, on_simcord.channel)
    await on_simcord.begin(channel=taken)
    choice = await on_simcord.slash(on_simcord.cy, "easypeasy", taken)
    await on_simcord.press(on_simcord.cy, choice, "Open mine in a thread")
    assert len(on_simcord.channel.threads) == 2


@pytest.mark.parametrize("pace", ["untimed", "fast"])
async def test_without_threads_an_idle_game_gives_way_after_a_question(on_simcord, pace):
    on_simcord.deny("create_public_threads")
    await on_simcord.begin(pace=pace)
    if pace == "fast":
        await time_out_everyone(on_simcord)
    else:
        await on_simcord.wait(14 * 60)
        assert "has a table already" in (await on_simcord.slash(on_simcord.cy, "easypeasy")).text
        await on_simcord.wait(61)
    game = (await on_simcord.state()).game
    question = await on_simcord.slash(on_simcord.cy, "easypeasy")
    assert (await on_simcord.state()).table.is_running
    await on_simcord.use(on_simcord.cy, question, question.yes)
    assert on_simcord.sql("SELECT status FROM tables ORDER BY status") == [("lobby",), ("playing",)]
    assert "Cy (host)" in on_simcord.board().text
    [told] = [each for each in on_simcord.pings() if "left its channel" in each.text]
    assert sorted(told.pinged) == [on_simcord.ann.id, on_simcord.bo.id]
    assert "Game with Bo" in (await on_simcord.press(on_simcord.ann, told, "My hand")).text
    assert (
        await on_simcord.bot.tables.get(await on_simcord.private_game(on_simcord.ann))
    ).game == game
    assert on_simcord.sql("SELECT * FROM results") == []


async def test_a_game_that_has_woken_since_the_question_stays(on_simcord):
    on_simcord.deny("create_public_threads")
    await on_simcord.begin(pace="untimed")
    await on_simcord.wait(16 * 60)
    question = await on_simcord.slash(on_simcord.cy, "easypeasy")
    await on_simcord.move()
    assert (
        "nothing was changed" in (await on_simcord.use(on_simcord.cy, question, question.yes)).text
    )
    assert (await on_simcord.state()).table.is_running


@pytest.mark.parametrize("asker", ["bo", "cy"])
async def test_a_game_whose_clock_is_running_does_not_give_way(on_simcord, asker):
    on_simcord.deny("create_public_threads")
    await on_simcord.begin(pace="daily", thread=False)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.wait(3600)
    person, table = getattr(on_simcord, asker), (await on_simcord.state()).table
    assert "has a table already" in (await on_simcord.slash(person, "easypeasy")).text
    await on_simcord.use(person, on_simcord.board(), f"displace:{table.id}:0")
    assert on_simcord.sql("SELECT status, surface FROM tables") == [(Status.PLAYING, "server")]


async def test_a_stayer_who_walks_off_keeps_the_win_from_the_quitter(on_simcord):
    await on_simcord.begin(pace="fast")
    await let_all_move(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.wait(200)
    await on_simcord.slash(on_simcord.bo, "join")
    assert on_simcord.sql("SELECT ending FROM tables") == [("forfeit",)]
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}


async def test_who_comes_back_to_an_empty_table_has_no_win_to_take(on_simcord):
    await on_simcord.begin(pace="fast")
    await time_out_everyone(on_simcord)
    await on_simcord.press(on_simcord.bo, on_simcord.board(), "Resume")
    control = f"take-win:{(await on_simcord.state()).table.id}"
    assert (
        "not yours to take"
        in (await on_simcord.use(on_simcord.bo, on_simcord.board(), control)).text
    )


async def test_who_has_just_come_back_is_offered_the_win_when_the_other_leaves(on_simcord):
    await on_simcord.begin(pace="untimed")
    await let_all_move(on_simcord)
    await leave_and_come_back(on_simcord, on_simcord.ann)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}


@pytest.mark.parametrize("plays_on", [False, True])
async def test_a_stayers_first_missed_turn_takes_the_win_unless_they_play_on(on_simcord, plays_on):
    await on_simcord.begin()
    await let_all_move(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    if plays_on:
        await play_on(on_simcord)
    await time_out(on_simcord)
    assert on_simcord.sql("SELECT ending FROM tables") == [(None if plays_on else "forfeit",)]
