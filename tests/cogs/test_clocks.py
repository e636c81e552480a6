import pytest
from msgspec.structs import replace

from bot.tables.model import state as table_state
from bot.tables.model.outage import Downtime, Outage
from bot.tables.model.table import Presence
from bot.tables.rules import clock

HOUR, DAY = 3600, 24 * 3600


async def time_left(on_simcord, channel=None):
    return (await on_simcord.state(channel)).table.turn.deadline - on_simcord.bot.now()


def sources(on_simcord):
    return [source for (source,) in on_simcord.sql("SELECT source FROM moves ORDER BY number")]


async def presence(on_simcord, person):
    table = (await on_simcord.state()).table
    return table.players[table.seat_of(person.id)].presence


async def time_out(on_simcord):
    await on_simcord.wait(await time_left(on_simcord) + 0.01)


async def play_on(on_simcord):
    """Let the last stayer choose to play on, if there is one."""
    table = (await on_simcord.state()).table
    for person in on_simcord.people:
        if table.awaits_the_stayer and table.seat_of(person.id) == table.last_stayer:
            await on_simcord.press(person, await on_simcord.slash(person, "hand"), "Play on")


async def leave_and_come_back(on_simcord, person):
    await on_simcord.confirmed(person, "leave")
    await play_on(on_simcord)
    await on_simcord.slash(person, "join")
    assert await presence(on_simcord, person) is Presence.PRESENT


async def time_out_everyone(on_simcord):
    while not (await on_simcord.state()).table.stop:
        await time_out(on_simcord)


@pytest.mark.parametrize(("pace", "seconds"), [("fast", 30), (None, 90), ("daily", 4 * DAY)])
async def test_the_deadline_is_stored_and_shown(on_simcord, pace, seconds):
    await on_simcord.begin(thread=False, **({"pace": pace} if pace else {}))
    [(deadline,)] = on_simcord.sql("SELECT deadline FROM tables")
    assert deadline - on_simcord.bot.now() == pytest.approx(seconds, abs=1)
    for message in (
        on_simcord.board(),
        on_simcord.panel(on_simcord.ann),
        on_simcord.panel(on_simcord.bo),
    ):
        assert f"<t:{round(deadline)}:R>" in message.text


@pytest.mark.parametrize("table", [{"pace": "untimed"}, {"people": 1, "computers": 1}])
async def test_untimed_and_solo_tables_have_no_clock(on_simcord, table):
    await on_simcord.begin(**table)
    moves = sources(on_simcord)
    await on_simcord.wait(HOUR)
    assert (await on_simcord.state()).table.turn.deadline is None
    assert sources(on_simcord) == moves


async def test_a_move_that_keeps_the_turn_leaves_at_least_15_seconds(on_simcord):
    await on_simcord.begin(pace="fast")
    await on_simcord.move()
    assert await time_left(on_simcord) == pytest.approx(30, abs=1)
    await on_simcord.wait(28)
    person = await on_simcord.on_turn()
    await on_simcord.slash(person, "play", move="draw")
    assert await on_simcord.on_turn() is person
    assert await time_left(on_simcord) == pytest.approx(15, abs=1)


async def test_downtime_is_given_back(on_simcord):
    await on_simcord.begin()
    await on_simcord.restart(down_for=29 * 60)
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)
    assert (
        f"<t:{round((await on_simcord.state()).table.turn.deadline)}:R>" in on_simcord.board().text
    )
    assert sources(on_simcord) == []


async def test_time_that_passed_before_a_restart_stays_spent(on_simcord):
    await on_simcord.begin(pace="daily", thread=False)
    await on_simcord.wait(on_simcord.timing.heartbeat + 1)
    await on_simcord.restart(down_for=29 * 60)
    assert await time_left(on_simcord) == pytest.approx(
        4 * DAY - on_simcord.timing.heartbeat, abs=2
    )


async def test_time_without_a_connection_is_given_back(on_simcord):
    await on_simcord.begin()
    on_simcord.bot.dispatch("shard_disconnect", 0)
    await on_simcord.wait(600)
    on_simcord.bot.dispatch("shard_resumed", 0)
    await on_simcord.wait(20)
    assert sources(on_simcord) == []
    assert await time_left(on_simcord) == pytest.approx(70, abs=1)


async def test_one_ping_after_a_third_of_the_time_goes_with_the_move(on_simcord):
    await on_simcord.begin(3)
    person = await on_simcord.on_turn()
    await on_simcord.wait(20)
    assert on_simcord.pings() == []
    await on_simcord.wait(11)
    [ping] = on_simcord.pings()
    assert (ping.pinged, list(ping.controls.values())) == ([person.id], ["My hand"])
    await on_simcord.wait(40)
    assert [each.id for each in on_simcord.pings()] == [ping.id]
    await on_simcord.move()
    await on_simcord.wait(6)
    assert on_simcord.pings() == []


async def test_those_without_a_live_panel_are_pinged_at_the_start_and_on_their_turn(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", pace="untimed")
    for joiner in (on_simcord.bo, on_simcord.cy):
        await on_simcord.press(joiner, lobby, "Join")
    await on_simcord.wait(15 * 60)
    await on_simcord.press(on_simcord.ann, lobby, "Start")
    pinged = [user_id for message in on_simcord.pings() for user_id in message.pinged]
    assert sorted(pinged) == [on_simcord.bo.id, on_simcord.cy.id]
    while (person := await on_simcord.on_turn()) is on_simcord.ann:
        await on_simcord.finish_turn()
    assert on_simcord.pings()[-1].pinged == [person.id]
    assert (await on_simcord.press(person, on_simcord.pings()[-1], "My hand")).moves


async def test_the_end_pings_those_without_a_live_panel_but_no_leaver(on_simcord):
    await on_simcord.begin(3, pace="untimed")
    await on_simcord.confirmed(on_simcord.cy, "leave")
    await on_simcord.wait(15 * 60)
    await on_simcord.skip_to_last_move()
    last = await on_simcord.on_turn()
    await on_simcord.slash(last, "hand")
    await on_simcord.finish()
    [ping] = [each for each in on_simcord.pings() if "The game is over" in each.text]
    assert set(ping.pinged) == {on_simcord.ann.id, on_simcord.bo.id} - {last.id}


@pytest.mark.parametrize("phase", ["point", "turn", "drawn", "bonus"])
async def test_a_timeout_plays_that_one_turn_from_wherever_it_stands(on_simcord, phase):
    await on_simcord.begin(length="5-rounds")
    await on_simcord.play_until(lambda state: state.game.round.phase == phase)
    late, made = await on_simcord.on_turn(), len(sources(on_simcord))
    await time_out(on_simcord)
    assert set(sources(on_simcord)[made:]) == {"timeout"}
    assert on_simcord.sql("SELECT count(DISTINCT seat) FROM moves WHERE source = 'timeout'") == [
        (1,)
    ]
    assert await presence(on_simcord, late) is Presence.PRESENT
    assert await time_left(on_simcord) == pytest.approx(90, abs=1)


async def test_two_timeouts_in_a_row_give_the_seat_to_a_computer_until_it_is_taken_back(on_simcord):
    await on_simcord.begin()
    late = await on_simcord.on_turn()
    await time_out(on_simcord)
    await on_simcord.finish_turn()
    await time_out(on_simcord)
    assert await presence(on_simcord, late) is Presence.AWAY
    await on_simcord.finish_turn()
    assert await on_simcord.on_turn() is not late
    assert sources(on_simcord)[-1] == "computer"
    await play_on(on_simcord)
    game = (await on_simcord.state()).game
    await on_simcord.press(late, on_simcord.panel(late), "Take my seat back")
    assert (await on_simcord.state()).game == game
    await on_simcord.finish_turn()
    assert await on_simcord.on_turn() is late


async def test_a_move_between_two_timeouts_keeps_the_seat(on_simcord):
    await on_simcord.begin()
    late = await on_simcord.on_turn()
    await time_out(on_simcord)
    for _ in range(3):
        await on_simcord.finish_turn()
    assert await on_simcord.on_turn() is late
    await time_out(on_simcord)
    assert await presence(on_simcord, late) is Presence.PRESENT


async def test_a_round_that_people_drag_out_is_played_out_by_computers(on_simcord, monkeypatch):
    monkeypatch.setattr(table_state, "MAX_MOVES_PER_ROUND", 12)
    await on_simcord.begin()
    while not (await on_simcord.state()).game.results:
        person = await on_simcord.on_turn()
        panel = on_simcord.panel(person)
        await on_simcord.use(person, panel, list(panel.moves.values())[-1])
    assert sources(on_simcord)[:13] == ["person"] * 12 + ["computer"]
    assert await on_simcord.on_turn()


@pytest.mark.parametrize("people", [2, 3])
async def test_leaving_and_coming_back_buys_no_time(on_simcord, people):
    on_simcord.timing = replace(on_simcord.timing, computer_pause=20)
    await on_simcord.restart()
    await on_simcord.begin(people)
    person = await on_simcord.on_turn()
    await on_simcord.wait(50)
    await leave_and_come_back(on_simcord, person)
    assert await time_left(on_simcord) == pytest.approx(40, abs=1)


async def test_a_player_is_told_of_their_timeout_and_can_still_take_over(on_simcord):
    on_simcord.timing = replace(on_simcord.timing, computer_pause=20)
    await on_simcord.restart()
    await on_simcord.begin()
    late = await on_simcord.on_turn()
    await time_out(on_simcord)
    assert "ran out of time" in on_simcord.panel(late).text
    await on_simcord.move()
    assert await time_left(on_simcord) == pytest.approx(15, abs=1)
    await time_out(on_simcord)
    while await on_simcord.on_turn() is late:
        await on_simcord.wait(20)
    assert "The next miss costs your seat" in on_simcord.panel(late).text


async def test_leaving_and_coming_back_does_not_wipe_out_a_timeout(on_simcord):
    await on_simcord.begin()
    late = await on_simcord.on_turn()
    await time_out(on_simcord)
    await leave_and_come_back(on_simcord, late)
    await on_simcord.finish_turn()
    await time_out(on_simcord)
    assert await presence(on_simcord, late) is Presence.AWAY
    [told] = [each for each in on_simcord.pings() if "ran out of time" in each.text]
    assert told.pinged == [late.id]
    await play_on(on_simcord)
    await on_simcord.press(late, await on_simcord.press(late, told, "My hand"), "Take my seat back")
    assert await presence(on_simcord, late) is Presence.PRESENT


async def test_time_given_back_to_a_game_that_has_just_finished_changes_nothing(on_simcord):
    await on_simcord.begin()
    finished = await on_simcord.finish()
    now = on_simcord.bot.now()
    downtime = Downtime(now, [Outage(1, now - HOUR, now, is_long=True)], 1, is_absent=False)
    assert clock.on_time(finished, downtime) == finished


async def test_a_turn_gets_back_only_the_part_of_an_outage_that_lies_within_it(on_simcord):
    await on_simcord.begin()
    await on_simcord.wait(20)
    state, now = await on_simcord.state(), on_simcord.bot.now()
    outage = Outage(state.table.last_outage + 1, now - 600, now)
    after = clock.on_time(state, Downtime(now, [outage], outage.number, is_absent=False))
    assert after.table.turn.deadline - now == pytest.approx(90, abs=1)
