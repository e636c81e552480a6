"""What those who stay can do about rivals who go or idle, and newcomers about a taken channel."""

import pytest

from bot.tables.model.table import Presence, Status
from tests.cogs.test_channels import thread_in
from tests.cogs.test_clocks import DAY, presence, time_left, time_out_everyone
from tests.cogs.test_leaving import places, play_a_round, ratings, standings

HAND_OVER = "Give them 10 minutes"


async def waiting_for(world):
    """The person on turn, and the other of the first two."""
    idler = await world.on_turn()
    return idler, world.bo if idler is world.ann else world.ann


@pytest.mark.parametrize("has_played", [False, True])
async def test_the_one_who_stayed_is_offered_the_win_which_pays_after_a_round(world, has_played):
    await world.begin()
    if has_played:
        await play_a_round(world)
    await world.confirmed(world.bo, "leave")
    [told] = [each for each in world.pings() if "Everyone else has gone" in each.text]
    assert told.pinged == [world.ann.id]
    offer = await world.slash(world.ann, "end")
    assert ("only once a round is complete" in offer.text) is not has_played
    assert list(offer.controls.values()) == ["Take the win", "Play on"]
    await world.press(world.ann, world.panel(world.ann), "Take the win")
    assert places(world) == {"Ann": 1, "Bo": 2}
    assert world.sql("SELECT ending FROM tables") == [("forfeit",)]
    rating = {"Ann": 1000} | ratings(world)
    assert (rating["Ann"] > 1000, rating["Bo"] < 1000) == (has_played, True)
    gain = f"+{rating['Ann'] - 1000}" if has_played else "±0"
    for words in ("Won by forfeit", f"rating {gain}", f"rating −{1000 - rating['Bo']}"):
        assert words in standings(world).text


async def test_playing_on_keeps_the_pace_and_the_win_stays_under_more(world):
    await world.begin(pace="fast")
    await world.confirmed(world.bo, "leave")
    panel = await world.press(world.ann, world.panel(world.ann), "Play on")
    assert "Take the win" not in panel.controls.values()
    await world.finish_turn()
    assert await time_left(world) == pytest.approx(30, abs=1)
    offer = await world.press(
        world.ann, await world.use(world.ann, panel, panel.action("more")), "Take the win"
    )
    await world.slash(world.bo, "join")
    assert "not yours to take" in (await world.press(world.ann, offer, "Take the win")).text
    assert (await world.state()).table.is_running


async def test_a_rival_who_comes_and_goes_pings_the_stayer_only_once(world):
    await world.begin()
    for _ in range(3):
        await world.confirmed(world.bo, "leave")
        await world.slash(world.bo, "join")
    posted = (str(call.json) for call in world.env.http_requests if "/channels/" in call.path)
    assert sum("Everyone else has gone" in each for each in posted) == 1


async def test_a_stayer_who_never_answers_the_offer_still_wins(world):
    await world.begin(pace="untimed")
    await world.confirmed(world.bo, "leave")
    await world.wait(DAY + 60)
    assert world.sql("SELECT ending FROM tables") == [("forfeit",)]
    assert places(world) == {"Ann": 1, "Bo": 2}


async def test_after_ten_idle_minutes_a_rival_can_start_a_clock_of_which_the_idler_is_told(world):
    await world.begin(pace="untimed", casual=True)
    idler, waiter = await waiting_for(world)
    control = f"hand-over:{(await world.state()).table.id}:0"
    await world.wait(9 * 60)
    assert "Nobody is keeping" in (await world.use(waiter, world.board(), control)).text
    await world.press(idler, world.panel(idler), "Hint")  # Only a move buys time.
    await world.wait(61)
    assert HAND_OVER not in world.panel(idler).controls.values()
    assert "no seat" in (await world.press(world.cy, world.board(), HAND_OVER)).text
    await world.press(waiter, world.panel(waiter), HAND_OVER)
    [warning] = world.pings()
    assert (warning.pinged, "ends <t:" in warning.text) == ([idler.id], True)
    take_win = f"take-win:{(await world.state()).table.id}"
    await world.wait(9 * 60)
    assert "not yours to take" in (await world.use(waiter, world.board(), take_win)).text
    await world.wait(61)
    assert await presence(world, idler) is Presence.AWAY
    assert await world.on_turn() is waiter
    [told] = [each for each in world.pings() if "ran out of time" in each.text]
    assert told.pinged == [idler.id]


async def test_a_leaver_who_comes_back_finds_no_idle_seat_to_hand_over(world):
    await world.begin(pace="untimed")
    _, leaver = await waiting_for(world)
    await world.confirmed(leaver, "leave")
    await world.wait(3600)
    await world.slash(leaver, "join")
    await world.wait(9 * 60)
    assert HAND_OVER not in world.board().controls.values()


async def test_an_idler_who_moves_in_time_is_rid_of_the_clock(world):
    await world.begin(pace="untimed")
    idler, waiter = await waiting_for(world)
    await world.wait(11 * 60)
    await world.press(waiter, world.panel(waiter), HAND_OVER)
    await world.move()
    await world.wait(3600)
    assert await presence(world, idler) is Presence.PRESENT


async def test_a_second_table_is_offered_a_thread_with_the_options_asked_for(world):
    await world.begin(pace="untimed")
    await world.wait(3600)
    offer = await world.slash(world.cy, "easypeasy", computers=2, length="5-rounds", peek=True)
    assert world.channel.threads == []
    answer = await world.press(world.cy, offer, "Open mine in a thread")
    [thread] = world.channel.threads
    assert thread.mention in answer.text
    table = (await world.state(thread)).table
    assert (len(table.players), table.options.length, table.options.peek) == (3, "5-rounds", True)
    assert (await world.state()).table.is_running


async def test_a_taken_thread_offers_one_beside_it(world):
    taken = thread_in(world, world.channel)
    await world.begin(channel=taken)
    offer = await world.slash(world.cy, "easypeasy", taken)
    await world.press(world.cy, offer, "Open mine in a thread")
    assert len(world.channel.threads) == 2


@pytest.mark.parametrize("pace", ["untimed", "fast"])
async def test_without_threads_an_idle_game_gives_way_after_a_question(world, pace):
    world.deny("create_public_threads")
    await world.begin(pace=pace)
    if pace == "fast":
        await time_out_everyone(world)
    else:
        await world.wait(14 * 60)
        assert "has a table already" in (await world.slash(world.cy, "easypeasy")).text
        await world.wait(61)
    game = (await world.state()).game
    question = await world.slash(world.cy, "easypeasy")
    assert (await world.state()).table.is_running
    await world.use(world.cy, question, question.yes)
    assert world.sql("SELECT status FROM tables ORDER BY status") == [("lobby",), ("playing",)]
    assert "Cy (host)" in world.board().text
    [told] = [each for each in world.pings() if "left its channel" in each.text]
    assert sorted(told.pinged) == [world.ann.id, world.bo.id]
    assert "Game with Bo" in (await world.press(world.ann, told, "My hand")).text
    assert (await world.bot.tables.get(await world.private_game(world.ann))).game == game
    assert world.sql("SELECT * FROM results") == []


async def test_a_game_that_has_woken_since_the_question_stays(world):
    world.deny("create_public_threads")
    await world.begin(pace="untimed")
    await world.wait(16 * 60)
    question = await world.slash(world.cy, "easypeasy")
    await world.move()
    assert "nothing was changed" in (await world.use(world.cy, question, question.yes)).text
    assert (await world.state()).table.is_running


@pytest.mark.parametrize("asker", ["bo", "cy"])
async def test_a_game_whose_clock_is_running_does_not_give_way(world, asker):
    world.deny("create_public_threads")
    await world.begin(pace="daily", thread=False)
    await world.confirmed(world.bo, "leave")
    await world.wait(3600)
    person, table = getattr(world, asker), (await world.state()).table
    assert "has a table already" in (await world.slash(person, "easypeasy")).text
    await world.use(person, world.board(), f"displace:{table.id}:0")
    assert world.sql("SELECT status, surface FROM tables") == [(Status.PLAYING, "server")]


async def test_a_stayer_who_walks_off_keeps_the_win_from_the_quitter(world):
    await world.begin(pace="fast")
    await world.confirmed(world.bo, "leave")
    await world.wait(200)
    await world.slash(world.bo, "join")
    assert world.sql("SELECT ending FROM tables") == [("forfeit",)]
    assert places(world) == {"Ann": 1, "Bo": 2}


async def test_who_comes_back_to_an_empty_table_has_no_win_to_take(world):
    await world.begin(pace="fast")
    await time_out_everyone(world)
    await world.press(world.bo, world.board(), "Resume")
    control = f"take-win:{(await world.state()).table.id}"
    assert "not yours to take" in (await world.use(world.bo, world.board(), control)).text


async def test_who_has_just_come_back_is_offered_the_win_when_the_other_leaves(world):
    await world.begin(pace="untimed")
    await world.confirmed(world.ann, "leave")
    await world.slash(world.ann, "join")
    await world.confirmed(world.bo, "leave")
    await world.press(world.ann, world.panel(world.ann), "Take the win")
    assert places(world) == {"Ann": 1, "Bo": 2}


async def test_whoever_ends_their_own_game_ranks_behind_even_those_who_had_gone(world):
    world.backend.add_member_role(world.guild.id, world.ann.id, world.moderators.id)
    await world.begin(3, pace="untimed")
    await world.confirmed(world.bo, "leave")
    await world.confirmed(world.ann, "end")
    assert places(world) == {"Cy": 1, "Bo": 2, "Ann": 3}


async def test_one_move_back_at_the_table_does_not_make_a_leaver_leave_later(world):
    ann, bo, cy, _ = await world.begin(4, pace="untimed")
    for leaver in (ann, bo):
        await world.confirmed(leaver, "leave")
    await world.slash(ann, "join")
    await world.play_until(lambda state: state.person_on_turn == ann.id)
    await world.move()
    for leaver in (ann, cy):
        await world.confirmed(leaver, "leave")
    await world.press(dana := world.people[3], world.panel(dana), "Take the win")
    assert places(world) == {"Dana": 1, "Cy": 2, "Bo": 3, "Ann": 4}


async def test_a_moderator_who_has_left_cannot_unseat_the_stayer_out_of_their_gain(world):
    world.backend.add_member_role(world.guild.id, world.bo.id, world.moderators.id)
    await world.begin(pace="untimed")
    await play_a_round(world)
    await world.confirmed(world.bo, "leave")
    question = await world.slash(world.bo, "unseat", player=world.ann)
    assert "finish the game at once" in question.text
    await world.use(world.bo, question, question.yes)
    assert ratings(world)["Ann"] > 1000
