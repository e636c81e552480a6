import pytest
from msgspec.structs import replace

from bot.tables.model import state as table_state
from bot.tables.model.hold import Outage, Service
from bot.tables.model.table import Presence
from bot.tables.rules import clock

HOUR, DAY = 3600, 24 * 3600


async def time_left(world, channel=None):
    return (await world.state(channel)).table.turn.deadline - world.bot.now()


def makers(world):
    return [maker for (maker,) in world.sql("SELECT maker FROM moves ORDER BY number")]


async def presence(world, person):
    table = (await world.state()).table
    return table.players[table.seat_of(person.id)].presence


async def time_out(world):
    await world.wait(await time_left(world) + 0.01)


async def time_out_everyone(world):
    while not (await world.state()).table.hold:
        await time_out(world)


@pytest.mark.parametrize(("pace", "seconds"), [("fast", 30), (None, 90), ("daily", DAY)])
async def test_the_deadline_is_stored_and_shown(world, pace, seconds):
    await world.begin(thread=False, **({"pace": pace} if pace else {}))
    [(deadline,)] = world.sql("SELECT deadline FROM tables")
    assert deadline - world.bot.now() == pytest.approx(seconds, abs=1)
    for message in (world.board(), world.panel(world.ann), world.panel(world.bo)):
        assert f"<t:{round(deadline)}:R>" in message.text


@pytest.mark.parametrize("table", [{"pace": "untimed"}, {"people": 1, "computers": 1}])
async def test_untimed_and_solo_tables_have_no_clock(world, table):
    await world.begin(**table)
    moves = makers(world)
    await world.wait(HOUR)
    assert (await world.state()).table.turn.deadline is None
    assert makers(world) == moves


async def test_a_move_that_keeps_the_turn_leaves_at_least_15_seconds(world):
    await world.begin(pace="fast")
    await world.move()
    assert await time_left(world) == pytest.approx(30, abs=1)
    await world.wait(28)
    person = await world.on_turn()
    await world.slash(person, "play", move="draw")
    assert await world.on_turn() is person
    assert await time_left(world) == pytest.approx(15, abs=1)


async def test_downtime_is_given_back(world):
    await world.begin()
    await world.restart(down_for=29 * 60)
    assert await time_left(world) == pytest.approx(90, abs=1)
    assert f"<t:{round((await world.state()).table.turn.deadline)}:R>" in world.board().text
    assert makers(world) == []


async def test_time_that_passed_before_a_restart_stays_spent(world):
    await world.begin(pace="daily", thread=False)
    await world.wait(world.timing.heartbeat + 1)
    await world.restart(down_for=29 * 60)
    assert await time_left(world) == pytest.approx(DAY - world.timing.heartbeat, abs=2)


async def test_time_without_a_connection_is_given_back(world):
    await world.begin()
    world.bot.dispatch("shard_disconnect", 0)
    await world.wait(600)
    world.bot.dispatch("shard_resumed", 0)
    await world.wait(20)
    assert makers(world) == []
    assert await time_left(world) == pytest.approx(70, abs=1)


async def test_one_ping_after_a_third_of_the_time_goes_with_the_move(world):
    await world.begin(3)
    person = await world.on_turn()
    await world.wait(20)
    assert world.pings() == []
    await world.wait(11)
    [ping] = world.pings()
    assert (ping.pinged, list(ping.controls.values())) == ([person.id], ["My hand"])
    await world.wait(40)
    assert [each.id for each in world.pings()] == [ping.id]
    await world.move()
    await world.wait(6)
    assert world.pings() == []


async def test_daily_pings_at_once_and_again_before_the_deadline(world):
    await world.begin(pace="daily", thread=False)
    person = await world.on_turn()
    [first] = world.pings()
    await world.wait(20 * HOUR)
    assert [each.id for each in world.pings()] == [first.id]
    await world.wait(2 * HOUR)
    [second] = world.pings()
    assert second.id != first.id
    assert first.pinged == second.pinged == [person.id]


async def test_those_without_a_live_panel_are_pinged_at_the_start_and_on_their_turn(world):
    lobby = await world.slash(world.ann, "easypeasy", pace="untimed")
    for guest in (world.bo, world.cy):
        await world.press(guest, lobby, "Join")
    await world.wait(15 * 60)
    await world.press(world.ann, lobby, "Start")
    pinged = [user_id for message in world.pings() for user_id in message.pinged]
    assert sorted(pinged) == [world.bo.id, world.cy.id]
    while (person := await world.on_turn()) is world.ann:
        await world.finish_turn()
    assert world.pings()[-1].pinged == [person.id]
    assert (await world.press(person, world.pings()[-1], "My hand")).moves


async def test_the_end_pings_those_without_a_live_panel_but_no_leaver(world):
    await world.begin(3, pace="untimed")
    await world.confirmed(world.cy, "leave")
    await world.wait(15 * 60)
    await world.skip_to_last_move()
    last = await world.on_turn()
    await world.slash(last, "hand")
    await world.finish()
    [ping] = [each for each in world.pings() if "The game is over" in each.text]
    assert set(ping.pinged) == {world.ann.id, world.bo.id} - {last.id}


@pytest.mark.parametrize("phase", ["point", "turn", "drawn", "bonus"])
async def test_a_timeout_plays_that_one_turn_from_wherever_it_stands(world, phase):
    await world.begin(length="5-rounds")
    await world.play_until(lambda state: state.game.round.phase == phase)
    late, made = await world.on_turn(), len(makers(world))
    await time_out(world)
    assert set(makers(world)[made:]) == {"timeout"}
    assert world.sql("SELECT count(DISTINCT seat) FROM moves WHERE maker = 'timeout'") == [(1,)]
    assert await presence(world, late) is Presence.PRESENT
    assert await time_left(world) == pytest.approx(90, abs=1)


async def test_two_timeouts_in_a_row_give_the_seat_to_a_computer_until_it_is_taken_back(world):
    await world.begin()
    late = await world.on_turn()
    await time_out(world)
    await world.finish_turn()
    await time_out(world)
    assert await presence(world, late) is Presence.AWAY
    await world.finish_turn()
    assert await world.on_turn() is not late
    assert makers(world)[-1] == "computer"
    game = (await world.state()).game
    await world.press(late, world.panel(late), "Take my seat back")
    assert (await world.state()).game == game
    await world.finish_turn()
    assert await world.on_turn() is late


async def test_a_move_between_two_timeouts_keeps_the_seat(world):
    await world.begin()
    late = await world.on_turn()
    await time_out(world)
    for _ in range(3):
        await world.finish_turn()
    assert await world.on_turn() is late
    await time_out(world)
    assert await presence(world, late) is Presence.PRESENT


async def test_a_round_that_people_drag_out_is_played_out_by_computers(world, monkeypatch):
    monkeypatch.setattr(table_state, "MAX_MOVES_PER_ROUND", 12)
    await world.begin()
    while not (await world.state()).game.results:
        person = await world.on_turn()
        panel = world.panel(person)
        await world.use(person, panel, list(panel.moves.values())[-1])
    assert makers(world)[:13] == ["person"] * 12 + ["computer"]
    assert await world.on_turn()


@pytest.mark.parametrize("people", [2, 3])
async def test_leaving_and_coming_back_buys_no_time(world, people):
    world.timing = replace(world.timing, computer_pause=20)
    await world.restart()
    await world.begin(people)
    person = await world.on_turn()
    await world.wait(50)
    await world.confirmed(person, "leave")
    await world.slash(person, "join")
    assert await time_left(world) == pytest.approx(40, abs=1)


async def test_a_player_is_told_of_their_timeout_and_can_still_take_over(world):
    world.timing = replace(world.timing, computer_pause=20)
    await world.restart()
    await world.begin()
    late = await world.on_turn()
    await time_out(world)
    assert "ran out of time" in world.panel(late).text
    await world.move()
    assert await time_left(world) == pytest.approx(15, abs=1)
    await time_out(world)
    while await world.on_turn() is late:
        await world.wait(20)
    assert "Once more in a row" in world.panel(late).text


async def test_leaving_and_coming_back_does_not_wipe_out_a_timeout(world):
    await world.begin()
    late = await world.on_turn()
    await time_out(world)
    await world.confirmed(late, "leave")
    await world.slash(late, "join")
    await world.finish_turn()
    await time_out(world)
    assert await presence(world, late) is Presence.AWAY
    [told] = [each for each in world.pings() if "ran out of time" in each.text]
    assert told.pinged == [late.id]
    await world.press(late, told, "Take my seat back")
    assert await presence(world, late) is Presence.PRESENT


async def test_time_given_back_to_a_game_that_has_just_finished_changes_nothing(world):
    await world.begin()
    finished = await world.finish()
    now = world.bot.now()
    service = Service(now, [Outage(1, 0, 1, now - HOUR, now, is_long=True)], 1, None)
    assert clock.on_time(finished, service) == finished
