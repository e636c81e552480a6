"""Leaving, unseating and ending: each asks first, and none improves a result."""

import pytest

from bot.tables.model.table import Presence, Status


def places(world):
    named = "seats JOIN names USING (person, name_number)"
    return dict(world.sql(f"SELECT name, place FROM {named} JOIN results USING (table_id, seat)"))


def ratings(world):
    return dict(
        world.sql("SELECT name, shown FROM ratings JOIN nicknames USING (person, guild_id)")
    )


def standings(world):
    return next(each for each in reversed(world.public()) if "Rematch" in each.controls.values())


async def play_a_round(world):
    await world.play_until(lambda state: state.game.results)


async def test_a_leaver_gets_the_same_seat_and_cards_back(world):
    await world.begin(3)
    leaver = next(p for p in world.people[:3] if not world.panel(p).moves)
    before = await world.state()
    more = await world.press(leaver, world.panel(leaver), "More…")
    question = await world.press(leaver, more, "Leave")
    assert question.text == (await world.slash(leaver, "leave")).text
    assert await world.state() == before
    assert "a computer is playing" in (await world.press(leaver, question, "Leave")).text
    assert f"**{leaver.name}** 🤖" in world.board().text
    await world.slash(leaver, "join")
    after = await world.state()
    assert after.scene(leaver.id).view == before.scene(leaver.id).view
    assert "🤖" not in world.board().text


async def test_the_game_goes_on_without_a_leaver_who_then_ranks_last(world):
    await world.begin(3)
    await world.confirmed(world.ann, "leave")
    host = (await world.state()).table.host.name
    assert host != "Ann"
    assert f"host: {host}" in world.board().text
    await world.finish()
    assert places(world)["Ann"] == 3
    assert min(ratings(world), key=ratings(world).get) == "Ann"


async def test_leavers_rank_by_when_they_left_and_a_game_that_all_left_raises_nobody(world):
    await world.begin(3)
    await play_a_round(world)
    for person in (world.bo, world.cy, world.ann):
        await world.confirmed(person, "leave")
    assert places(world) == {"Ann": 1, "Cy": 2, "Bo": 3}
    assert ratings(world)["Bo"] < ratings(world)["Cy"] < 1000
    assert ratings(world)["Ann"] == 1000
    crown, how, *lines = standings(world).text.splitlines()
    assert ("**Ann**" in crown, how) == (True, "Computers finished this game.")
    medals = [(line[0], line.split("**")[1]) for line in lines if "pt" in line]
    assert medals == [("🥇", "Ann"), ("🥈", "Cy"), ("🥉", "Bo")]
    assert "**Ann**" in world.last_board().text.splitlines()[0]
    state = await world.state()
    assert state.scene().view.winners == (state.table.seat_of(world.ann.id),)


async def test_coming_back_only_to_leave_again_does_not_make_one_the_last_to_leave(world):
    await world.begin(3)
    await world.confirmed(world.ann, "leave")
    await world.confirmed(world.bo, "leave")
    await world.slash(world.ann, "join")
    await world.confirmed(world.ann, "leave")
    await world.confirmed(world.cy, "leave")
    assert places(world) == {"Cy": 1, "Bo": 2, "Ann": 3}


async def test_whoever_a_computer_carried_ranks_behind_those_who_played_and_is_marked(world):
    await world.begin(2, length="5-rounds")
    await world.confirmed(world.ann, "leave")
    await world.play_until(lambda state: len(state.game.results) == 3)
    await world.slash(world.ann, "join")
    await world.play_until(lambda state: state.table.status is Status.FINISHED)
    state = await world.state()
    assert state.game.winners == (state.table.seat_of(world.ann.id),)
    assert places(world) == {"Bo": 1, "Ann": 2}
    assert ratings(world)["Ann"] < 1000 < ratings(world)["Bo"]
    assert "over a third of their moves" in standings(world).text


async def test_two_accounts_that_start_and_quit_gain_nothing(world):
    for number in range(10):
        quitter, stayer = (world.ann, world.bo) if number % 2 else (world.bo, world.ann)
        await world.begin()
        await world.confirmed(quitter, "leave")
        await world.press(stayer, world.panel(stayer), "Take the win")
    assert max(ratings(world).values()) < 1000
    assert "no rating rises" in standings(world).text
    assert "won 5 of 10" in (await world.slash(world.ann, "stats")).text


async def test_a_question_that_has_stopped_being_true_is_asked_anew(world):
    await world.begin()
    question = await world.slash(world.ann, "leave")
    await world.confirmed(world.bo, "leave")
    again = await world.press(world.ann, question, "Leave")
    assert "you can take the win" in again.text
    assert (await world.state()).table.is_running
    await world.press(world.ann, again, "Take the win")
    assert places(world) == {"Ann": 1, "Bo": 2}


async def test_agreeing_to_close_a_lobby_does_not_end_the_game_that_it_became(world):
    await world.slash(world.ann, "easypeasy", computers=1)
    question = await world.slash(world.ann, "end")
    await world.slash(world.ann, "start")
    assert "counts as a loss" in (await world.use(world.ann, question, question.yes)).text
    assert (await world.state()).table.is_running


async def test_the_last_person_to_leave_is_told_that_it_is_final(world):
    await world.begin(1, computers=1)
    assert "finish it at once" in (await world.slash(world.ann, "leave")).text


async def test_only_a_moderator_unseats_and_that_is_for_good(world):
    await world.begin(3)
    assert "Only a moderator" in (await world.slash(world.ann, "unseat", player=world.bo)).text
    assert "no seat" in (await world.slash(world.moderator, "unseat", player=world.people[5])).text
    question = await world.slash(world.moderator, "unseat", player=world.bo)
    assert "Only a moderator" in (await world.use(world.ann, question, question.yes)).text
    await world.use(world.moderator, question, question.yes)
    assert [each.pinged for each in world.pings() if "removed you" in each.text] == [[world.bo.id]]
    assert "Take my seat back" not in world.panel(world.bo).controls.values()
    assert "cannot take the seat back" in (await world.slash(world.bo, "join")).text
    await world.finish()
    assert places(world)["Bo"] == 3


async def test_someone_unseated_from_a_lobby_is_told_and_stays_out(world):
    await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    await world.confirmed(world.moderator, "unseat", player=world.bo)
    await world.restart()
    assert [(each.pinged, "removed you" in each.text) for each in world.pings()] == [
        ([world.bo.id], True)
    ]
    assert "cannot join it again" in (await world.slash(world.bo, "join")).text


async def test_a_moderator_who_is_playing_gains_nothing_by_unseating_a_rival(world):
    world.people[0] = moderator = world.moderator
    await world.begin()
    question = await world.slash(moderator, "unseat", player=world.bo)
    assert "you will rank behind that seat" in question.text
    await world.use(moderator, question, question.yes)
    forged = f"take-win:{(await world.state()).table.id}"
    assert "not yours to take" in (await world.use(moderator, world.board(), forged)).text
    await world.finish()
    assert places(world) == {"Bo": 1, "Mod": 2}


async def test_the_host_may_close_a_lobby_and_those_in_it_are_told(world):
    await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    assert "host, Ann, or a moderator" in (await world.slash(world.bo, "end")).text
    await world.confirmed(world.ann, "end")
    assert world.sql("SELECT status, ending FROM tables") == [("ended", "called-off")]
    [told] = world.pings()
    assert (told.pinged, "host has closed" in told.text) == ([world.bo.id], True)


async def test_ending_a_solo_game_is_a_loss(world):
    await world.begin(1, computers=1)
    question = await world.slash(world.ann, "end")
    assert "counts as a loss" in question.text
    assert "End turn" in question.text
    await world.use(world.ann, question, question.yes)
    assert places(world) == {"Ann": 2}
    assert "won 0 of 1 game" in (await world.slash(world.ann, "stats")).text
    replay = await world.slash(world.ann, "replay")
    assert "✋" in (await world.press(world.ann, replay, "Step through")).text


async def test_only_a_moderator_ends_a_game_that_others_play_and_they_are_pinged(world):
    await world.begin(2)
    board, panel = world.board(), world.panel(world.bo)
    for person in (world.ann, world.bo):
        assert "only a moderator" in (await world.slash(person, "end")).text
    await world.confirmed(world.moderator, "end")
    for message in (board, panel):
        assert "ended without a result" in world.current(message).text
    told = world.public()[-1]
    assert "A moderator has ended" in told.text
    assert sorted(told.pinged) == [world.ann.id, world.bo.id]
    assert world.sql("SELECT * FROM results") == []
    assert not (await world.slash(world.ann, "replay")).files


async def test_a_moderator_who_ends_their_own_game_loses_it_and_nobody_else_does(world):
    world.people[0] = world.moderator
    await world.begin(3)
    await play_a_round(world)
    await world.confirmed(world.moderator, "end")
    assert places(world)["Mod"] == 3
    assert [name for name, rating in ratings(world).items() if rating < 1000] == ["Mod"]
    assert sorted(world.public()[-1].pinged) == [world.bo.id, world.cy.id]


@pytest.mark.parametrize("action", ["quit", "abort"])
async def test_the_yes_of_an_earlier_releases_question_still_acts(world, action):
    await world.begin(3)
    table = (await world.state()).table
    person = world.ann if action == "quit" else world.moderator
    await world.use(person, world.board(), f"{action}:{table.id}")
    table = (await world.state()).table
    has_left = table.players[table.seat_of(world.ann.id)].presence is Presence.LEFT
    assert (has_left, table.status is Status.ENDED) == (action == "quit", action == "abort")
