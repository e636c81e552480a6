from bot.model.table import Status


async def test_a_leaver_gets_the_same_seat_and_cards_back(world):
    await world.begin(3)
    leaver = next(p for p in world.people[:3] if not world.panel(p).moves)
    before = await world.state()
    more = await world.press(leaver, world.panel(leaver), "More…")
    question = await world.press(leaver, more, "Leave")
    assert await world.state() == before
    assert "a computer is playing" in (await world.press(leaver, question, "Leave")).text
    assert f"**{leaver.name}** 🤖" in world.board().text
    await world.slash(leaver, "join")
    after = await world.state()
    assert after.scene(leaver.id).view == before.scene(leaver.id).view
    assert "🤖" not in world.board().text


async def test_the_game_goes_on_without_a_leaver_who_then_ranks_last(world):
    await world.begin(3)
    await world.slash(world.ann, "leave")
    assert (await world.state()).table.host.name != "Ann"
    await world.finish()
    assert world.sql("SELECT place FROM results WHERE user_id = ?", world.ann.id) == [(3,)]
    ranking = world.sql("SELECT name FROM ratings ORDER BY shown DESC")
    assert ranking[-1] == ("Ann",)


async def test_when_everyone_has_left_computers_finish_and_it_counts(world):
    for person in await world.begin(2):
        await world.slash(person, "leave")
    state = await world.state()
    [winner] = (state.table.players[seat].user_id for seat in state.game.winners)
    assert world.sql("SELECT user_id FROM tallies WHERE wins") == [(winner,)]
    assert world.sql("SELECT user_id FROM ratings WHERE shown > 1000") == [(winner,)]
    assert world.sql("SELECT games FROM ratings") == [(1,), (1,)]
    assert "🏆" in world.public()[-1].text
    assert world.pings() == []


async def test_only_a_moderator_unseats_and_that_is_for_good(world):
    await world.begin(3)
    assert "Only a moderator" in (await world.slash(world.ann, "unseat", player=world.bo)).text
    assert "no seat" in (await world.slash(world.moderator, "unseat", player=world.people[5])).text
    await world.slash(world.moderator, "unseat", player=world.bo)
    assert "Take my seat back" not in world.panel(world.bo).controls.values()
    await world.slash(world.bo, "leave")
    assert "cannot take the seat back" in (await world.slash(world.bo, "join")).text
    assert (await world.finish()).table.status is Status.FINISHED


async def test_the_host_may_end_a_lobby_or_a_solo_game(world):
    await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    assert "Only the table's host" in (await world.slash(world.bo, "end")).text
    await world.slash(world.ann, "end")
    await world.begin(1, computers=1)
    more = await world.press(world.ann, world.board(), "More…")
    question = await world.press(world.ann, more, "End the table")
    await world.press(world.ann, question, "End the table")
    assert world.sql("SELECT status FROM tables") == [("ended",), ("ended",)]


async def test_only_a_moderator_ends_a_game_that_others_play(world):
    await world.begin(2)
    board, panel = world.board(), world.panel(world.bo)
    assert "only a moderator" in (await world.slash(world.ann, "end")).text
    await world.slash(world.moderator, "end")
    for message in (board, panel):
        assert "ended without a result" in world.current(message).text
    assert world.sql("SELECT * FROM results") == []
    assert not (await world.slash(world.ann, "replay")).files


async def test_end_asks_first_when_it_could_mean_the_turn(world):
    await world.begin(1, computers=1, length="5-rounds")
    await world.play_until(lambda state: state.game.round.phase == "bonus")
    assert "End the whole game" in (await world.slash(world.ann, "end")).text
    assert (await world.state()).table.status is Status.PLAYING


async def test_the_last_person_to_leave_is_told_that_it_is_final(world):
    await world.begin(1, computers=1)
    more = await world.press(world.ann, world.board(), "More…")
    assert "finish it at once" in (await world.press(world.ann, more, "Leave")).text
