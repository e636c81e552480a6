"""Leaving, unseating and ending: each asks first, and none improves a result."""

import pytest
from msgspec.structs import replace

from bot.tables.model.table import Penalty, Person, Status
from bot.tables.rules import endings, seating
from tests.cogs.test_clocks import play_on, time_out


def places(on_simcord):
    named = "seats JOIN names USING (person, name_number)"
    return dict(
        on_simcord.sql(f"SELECT name, place FROM {named} JOIN results USING (table_id, seat)")
    )


def ratings(on_simcord):
    return dict(
        on_simcord.sql("SELECT name, shown FROM ratings JOIN nicknames USING (person, guild_id)")
    )


def standings(on_simcord):
    return next(
        each for each in reversed(on_simcord.public()) if "Rematch" in each.controls.values()
    )


async def play_a_round(on_simcord):
    await on_simcord.play_until(lambda state: state.game.results)


async def let_all_move(on_simcord):
    await on_simcord.play_until(lambda state: all(each.has_moved for each in state.table.people))


def by_score(state, *people):
    """List these people's names, the lowest total first."""
    ranked = sorted(people, key=lambda each: state.game.totals[state.table.seat_of(each.id)])
    return [each.name for each in ranked]


def by_place(on_simcord):
    return sorted(places(on_simcord), key=places(on_simcord).get)


async def test_a_leaver_gets_the_same_seat_and_cards_back(on_simcord):
    await on_simcord.begin(3)
    leaver = next(p for p in on_simcord.people[:3] if not on_simcord.panel(p).moves)
    before = await on_simcord.state()
    more = await on_simcord.press(leaver, on_simcord.panel(leaver), "More…")
    question = await on_simcord.press(leaver, more, "Leave")
    assert question.text == (await on_simcord.slash(leaver, "leave")).text
    assert await on_simcord.state() == before
    assert "a computer took your seat" in (await on_simcord.press(leaver, question, "Leave")).text
    assert f"**{leaver.name}** 🤖" in on_simcord.board().text
    await on_simcord.slash(leaver, "join")
    after = await on_simcord.state()
    assert after.scene(leaver.id).view == before.scene(leaver.id).view
    assert "🤖" not in on_simcord.board().text


async def test_the_game_goes_on_without_a_leaver_who_then_ranks_last(on_simcord):
    await on_simcord.begin(3)
    await on_simcord.confirmed(on_simcord.ann, "leave")
    host = (await on_simcord.state()).table.host.name
    assert host != "Ann"
    assert f"host: {host}" in on_simcord.board().text
    await on_simcord.finish()
    assert places(on_simcord)["Ann"] == 3
    assert min(ratings(on_simcord), key=ratings(on_simcord).get) == "Ann"


async def test_a_game_that_all_left_ranks_them_by_score_and_raises_nobody(on_simcord):
    people = await on_simcord.begin(3)
    await play_a_round(on_simcord)
    for person in people:
        await on_simcord.confirmed(person, "leave")
    names = by_score(await on_simcord.state(), *people)
    assert by_place(on_simcord) == names
    first, second, third = map(ratings(on_simcord).get, names)
    assert third < second < first == 1000
    crown, how, *lines = standings(on_simcord).text.splitlines()
    assert ("nobody wins" in crown, how) == (True, "Computers finished this game.")
    places = [(line[:2], line.split("**")[1]) for line in lines if "pt" in line]
    assert places == list(zip(("#1", "#2", "#3"), names, strict=True))
    assert "nobody wins" in on_simcord.last_board().text
    assert on_simcord.sql("SELECT sum(wins) FROM tallies") == [(0,)]


@pytest.mark.parametrize("order", [1, -1])
async def test_leavers_come_last_by_score_whenever_they_left(on_simcord, order):
    people = await on_simcord.begin(4)
    await play_a_round(on_simcord)
    stayers, leavers = people[:2], people[2:]
    for person in leavers[::order]:
        await on_simcord.confirmed(person, "leave")
        await on_simcord.finish_turn()
    state = await on_simcord.finish()
    assert by_place(on_simcord) == by_score(state, *stayers) + by_score(state, *leavers)
    assert all(ratings(on_simcord)[each.name] < 1000 for each in leavers)


async def test_whoever_a_computer_carried_ranks_behind_those_who_played_and_is_marked(on_simcord):
    await on_simcord.begin(2, length="5-rounds")
    await on_simcord.confirmed(on_simcord.ann, "leave")
    await play_on(on_simcord)
    await on_simcord.play_until(lambda state: len(state.game.results) == 3)
    await on_simcord.slash(on_simcord.ann, "join")
    await on_simcord.play_until(lambda state: state.table.status is Status.FINISHED)
    state = await on_simcord.state()
    assert state.game.winners == (state.table.seat_of(on_simcord.ann.id),)
    assert places(on_simcord) == {"Bo": 1, "Ann": 2}
    assert ratings(on_simcord)["Ann"] < 1000 < ratings(on_simcord)["Bo"]
    assert "over a third of their moves" in standings(on_simcord).text


async def test_two_accounts_that_start_and_quit_gain_nothing(on_simcord):
    for number in range(10):
        quitter, stayer = (
            (on_simcord.ann, on_simcord.bo) if number % 2 else (on_simcord.bo, on_simcord.ann)
        )
        await on_simcord.begin()
        await let_all_move(on_simcord)
        await on_simcord.confirmed(quitter, "leave")
        await on_simcord.press(stayer, on_simcord.panel(stayer), "Take the win")
    assert max(ratings(on_simcord).values()) < 1000
    assert "no rating rises" in standings(on_simcord).text
    assert "won 5 of 10" in (await on_simcord.slash(on_simcord.ann, "stats")).text


async def test_a_question_that_has_stopped_being_true_is_asked_anew(on_simcord):
    await on_simcord.begin()
    await let_all_move(on_simcord)
    question = await on_simcord.slash(on_simcord.ann, "leave")
    await on_simcord.confirmed(on_simcord.bo, "leave")
    again = await on_simcord.press(on_simcord.ann, question, "Leave")
    assert "you can take the win" in again.text
    assert (await on_simcord.state()).table.is_running
    await on_simcord.press(on_simcord.ann, again, "Take the win")
    assert places(on_simcord) == {"Ann": 1, "Bo": 2}


async def test_agreeing_to_close_a_lobby_does_not_end_the_game_that_it_became(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy", computers=1)
    question = await on_simcord.slash(on_simcord.ann, "end")
    await on_simcord.slash(on_simcord.ann, "start")
    assert "counts as a loss" in (await on_simcord.use(on_simcord.ann, question, question.yes)).text
    assert (await on_simcord.state()).table.is_running


async def test_the_last_person_to_leave_is_told_that_it_is_final(on_simcord):
    await on_simcord.begin(1, computers=1)
    assert "finish it at once" in (await on_simcord.slash(on_simcord.ann, "leave")).text


async def test_only_a_moderator_unseats_and_that_is_for_good(on_simcord):
    await on_simcord.begin(3)
    await let_all_move(on_simcord)
    assert (
        "Only a moderator"
        in (await on_simcord.slash(on_simcord.ann, "unseat", player=on_simcord.bo)).text
    )
    assert (
        "no seat"
        in (
            await on_simcord.slash(on_simcord.moderator, "unseat", player=on_simcord.people[5])
        ).text
    )
    question = await on_simcord.slash(on_simcord.moderator, "unseat", player=on_simcord.bo)
    assert "their rating falls" in question.text
    for person in (on_simcord.ann, on_simcord.people[5]):
        answer = await on_simcord.use(person, question, question.yes)
        assert "only a moderator" in answer.text.lower()
    await on_simcord.use(on_simcord.moderator, question, question.yes)
    assert [each.pinged for each in on_simcord.pings() if "removed you" in each.text] == [
        [on_simcord.bo.id]
    ]
    assert "Take my seat back" not in on_simcord.panel(on_simcord.bo).controls.values()
    assert "cannot take the seat back" in (await on_simcord.slash(on_simcord.bo, "join")).text
    await on_simcord.finish()
    assert places(on_simcord)["Bo"] == 3


async def test_someone_unseated_from_a_lobby_is_told_and_stays_out(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.confirmed(on_simcord.moderator, "unseat", player=on_simcord.bo)
    await on_simcord.restart()
    assert [(each.pinged, "removed you" in each.text) for each in on_simcord.pings()] == [
        ([on_simcord.bo.id], True)
    ]
    assert "cannot join it again" in (await on_simcord.slash(on_simcord.bo, "join")).text


@pytest.mark.parametrize("has_left", [False, True])
async def test_a_moderator_can_only_leave_a_game_that_they_play_in(on_simcord, has_left):
    on_simcord.people[0] = moderator = on_simcord.moderator
    await on_simcord.begin(3)
    if has_left:
        await on_simcord.confirmed(moderator, "leave")
    before, board, bo = await on_simcord.state(), on_simcord.board(), on_simcord.bo
    for answer in (
        await on_simcord.slash(moderator, "unseat", player=bo),
        await on_simcord.slash(moderator, "end"),
        await on_simcord.use(moderator, board, f"yes:unseat:unseat:{before.table.id}:{bo.id}"),
        await on_simcord.use(moderator, board, f"yes:end:end:{before.table.id}"),
    ):
        assert "a moderator who is not in it" in answer.text
    more = await on_simcord.press(moderator, board, "More…")
    assert f"end:{before.table.id}" not in more.controls
    assert (f"leave:{before.table.id}" in more.controls) is not has_left
    assert await on_simcord.state() == before


async def test_being_unseated_five_times_without_a_move_is_no_game_for_anyone(on_simcord):
    for _ in range(5):
        await on_simcord.begin()
        await on_simcord.confirmed(on_simcord.moderator, "unseat", player=on_simcord.bo)
        await on_simcord.finish()
    assert ratings(on_simcord) == {}
    assert "Whoever made no move" in standings(on_simcord).text
    assert "Bo" not in (await on_simcord.slash(on_simcord.ann, "leaderboard")).text
    assert "Bo" not in places(on_simcord)


@pytest.mark.parametrize("chose_to_leave", [False, True])
async def test_whoever_never_moved_loses_rating_only_by_choosing_to_leave(
    on_simcord, chose_to_leave
):
    ann, bo = await on_simcord.begin()
    if chose_to_leave:
        await on_simcord.confirmed(bo, "leave")
    while not (state := await on_simcord.state()).game.results:
        await (on_simcord.move() if state.person_on_turn == ann.id else time_out(on_simcord))
    await on_simcord.press(ann, await on_simcord.slash(ann, "hand"), "Take the win")
    assert ratings(on_simcord) == ({"Bo": 947} if chose_to_leave else {})
    assert "Ann" not in places(on_simcord)


async def test_the_host_may_close_a_lobby_and_those_in_it_are_told(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    assert "host, Ann, or a moderator" in (await on_simcord.slash(on_simcord.bo, "end")).text
    await on_simcord.confirmed(on_simcord.ann, "end")
    assert on_simcord.sql("SELECT status, ending FROM tables") == [("ended", "called-off")]
    [told] = on_simcord.pings()
    assert (told.pinged, "host has closed" in told.text) == ([on_simcord.bo.id], True)


async def test_ending_a_solo_game_is_a_loss(on_simcord):
    await on_simcord.begin(1, computers=1)
    question = await on_simcord.slash(on_simcord.ann, "end")
    assert "counts as a loss" in question.text
    assert "End turn" in question.text
    await on_simcord.use(on_simcord.ann, question, question.yes)
    assert places(on_simcord) == {"Ann": 2}
    assert "won 0 of 1 game" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    replay = await on_simcord.slash(on_simcord.ann, "replay")
    assert "✋" in (await on_simcord.press(on_simcord.ann, replay, "Step through")).text


async def test_only_a_moderator_ends_a_game_that_others_play_and_they_are_pinged(on_simcord):
    await on_simcord.begin(2)
    board, panel = on_simcord.board(), on_simcord.panel(on_simcord.bo)
    for person in (on_simcord.ann, on_simcord.bo):
        assert "only a moderator" in (await on_simcord.slash(person, "end")).text
    await on_simcord.confirmed(on_simcord.moderator, "end")
    for message in (board, panel):
        assert "moderator ended this table, without a result" in on_simcord.current(message).text
    told = on_simcord.public()[-1]
    assert "A moderator has ended" in told.text
    assert sorted(told.pinged) == [on_simcord.ann.id, on_simcord.bo.id]
    assert on_simcord.sql("SELECT * FROM results") == []
    assert not (await on_simcord.slash(on_simcord.ann, "replay")).files


@pytest.mark.parametrize("action", ["quit", "abort"])
async def test_a_button_that_is_no_longer_known_gets_a_polite_answer(on_simcord, action):
    await on_simcord.begin(3)
    before = await on_simcord.state()
    answer = await on_simcord.use(on_simcord.ann, on_simcord.board(), f"{action}:{before.table.id}")
    assert "I do not know that button" in answer.text
    assert await on_simcord.state() == before


@pytest.mark.parametrize(("extra", "penalty"), [(0, None), (1, Penalty.CARRIED)])
async def test_exactly_two_thirds_of_ones_own_moves_are_enough(on_simcord, extra, penalty):
    await on_simcord.begin()
    await on_simcord.play_until(
        lambda state: state.game.results and state.table.players[0].own_moves % 3 == 0
    )
    state = await on_simcord.state()
    third = state.table.players[0].own_moves // 3
    table = seating.with_player(state.table, 0, stand_in_moves=third + extra)
    closed = endings.close(replace(state, table=table), Person(1, "Mod", is_moderator=True))
    assert closed.table.players[0].penalty is penalty
