"""Games that the released bots left running, in tests/data."""

import asyncio
import time

import pytest

from bot.engine.moves import Draw
from bot.tables.model.results import final_places
from bot.tables.model.table import Status
from bot.tables.rules import endings
from tests.support.host import sql, used_database
from tests.tables.without_discord import open_without_discord

RUNNING = "(SELECT id FROM tables WHERE status = 'playing')"


@pytest.fixture
def path(tmp_path):
    return used_database(tmp_path / "games.db", 1)


async def running_game(services, path):
    """After its players have come back from the long time that the bot was away."""
    [(table_id,)] = sql(path, f"SELECT {RUNNING}")
    state = await services.tables.up_to_date(table_id)
    for player in state.table.present:
        state = await services.tables.resume(table_id, player.user_id)
    return state


async def play_out(services, state):
    while (state := await services.tables.get(state.table.id)).table.status.is_open:
        if state.person_on_turn:
            move = next((each for each in state.game.legal_moves if each != Draw()), Draw())
            await services.tables.move(state.table.id, state.person_on_turn, move, None)
        else:
            await asyncio.sleep(0.001)
    return state


@pytest.mark.parametrize("took_a_hint", [False, True])
async def test_a_running_game_has_its_clock_and_is_rated_unless_a_hint_was_taken(path, took_a_hint):
    sql(path, f"UPDATE seats SET used_hints = ? WHERE table_id = {RUNNING}", took_a_hint)
    async with open_without_discord(path, time.time) as services:
        state = await running_game(services, path)
        assert state.table.turn.deadline - time.time() == pytest.approx(90, abs=5)
        assert (state.table.is_rated, state.table.has_hints) == (not took_a_hint, took_a_hint)
        await play_out(services, state)
    rated = sql(path, "SELECT count(rating) FROM results WHERE table_id = ?", state.table.id)
    assert rated == [(0 if took_a_hint else 2,)]


async def test_who_stayed_in_a_game_that_a_rival_had_left_can_take_the_win(path):
    sql(path, f"UPDATE seats SET presence = 'left' WHERE seat = 0 AND table_id = {RUNNING}")
    async with open_without_discord(path, time.time, computer_pause=60) as services:
        table = (await running_game(services, path)).table
        after = await services.tables.apply(table.id, endings.take_win, table.players[1].user_id)
    assert final_places(after.table, after.game.results) == [2, 1]


async def test_a_game_that_computers_were_finishing_is_finished(path):
    sql(path, f"UPDATE seats SET presence = 'left' WHERE table_id = {RUNNING}")
    sql(path, "UPDATE tables SET abandoned = 1, wake_at = active_at WHERE status = 'playing'")
    async with open_without_discord(path, time.time) as services:
        state = await play_out(services, await running_game(services, path))
    assert (state.table.status, state.table.ending) == (Status.FINISHED, "by-computers")
    assert all(player.rating_change <= 0 for player in state.table.players)


async def test_a_deadline_that_a_wrong_clock_put_a_year_away_is_mended(path):
    year = 365 * 24 * 3600
    ahead = ", ".join(f"{each} = {each} + {year}" for each in ("active_at", "deadline", "wake_at"))
    sql(path, f"UPDATE tables SET {ahead} WHERE status = 'playing'")
    [(began,)] = sql(path, "SELECT min(active_at) FROM tables")
    async with open_without_discord(path, lambda: began + 1000) as services:
        assert (await running_game(services, path)).table.turn.deadline == pytest.approx(
            began + 1090, rel=0, abs=5
        )


async def test_a_finished_game_keeps_the_places_that_it_was_stored_with(path):
    [(table_id, first)] = sql(path, "SELECT table_id, seat FROM results WHERE place = 1")
    sql(path, "UPDATE seats SET presence = 'left' WHERE table_id = ? AND seat = ?", table_id, first)
    sql(path, "UPDATE results SET place = CASE place WHEN 1 THEN 3 ELSE place - 1 END")
    async with open_without_discord(path, time.time) as services:
        state = await services.tables.get(table_id)
    stored = [place for (place,) in sql(path, "SELECT place FROM results ORDER BY seat")]
    assert final_places(state.table, state.game.results) == stored
    assert (state.table.ending, state.table.is_rated) == ("played-out", True)


@pytest.mark.parametrize("schema", [1, 5])
async def test_each_releases_running_game_waits_for_its_players_and_is_played_out(tmp_path, schema):
    path = used_database(tmp_path / "games.db", schema)
    [(table_id, moves)] = sql(
        path, f"SELECT table_id, count(*) FROM moves WHERE table_id = {RUNNING}"
    )
    async with open_without_discord(path, time.time) as services:
        state = await services.tables.up_to_date(table_id)
        assert (state.table.stop.reason, state.move_number) == ("interrupted", moves)
        assert state.table.location.surface == "server"
        assert sum(each.own_moves for each in state.table.players) == moves
        state = await play_out(services, await running_game(services, path))
    assert state.table.ending == "played-out"
    results = "SELECT place FROM results WHERE table_id = ? AND rating IS NOT NULL ORDER BY seat"
    places = final_places(state.table, state.game.results)
    assert sql(path, results, table_id) == [(each,) for each in places]


@pytest.mark.parametrize("schema", [1, 5])
async def test_each_releases_finished_game_keeps_its_places(tmp_path, schema):
    path = used_database(tmp_path / "games.db", schema)
    stored = sql(path, "SELECT table_id, place FROM results ORDER BY seat")
    async with open_without_discord(path, time.time) as services:
        state = await services.tables.get(stored[0][0])
    assert final_places(state.table, state.game.results) == [place for _, place in stored]


async def test_a_game_in_which_all_had_timed_out_is_stopped_with_its_seats_given_back(tmp_path):
    path = used_database(tmp_path / "games.db", 5)
    sql(path, f"UPDATE seats SET presence = 'away', gone_at = seat WHERE table_id = {RUNNING}")
    async with open_without_discord(path, time.time) as services:
        [(table_id,)] = sql(path, f"SELECT {RUNNING}")
        table = (await services.tables.up_to_date(table_id)).table
        assert (table.stop.reason, len(table.present)) == ("quiet", 2)
        state = await play_out(services, await running_game(services, path))
    assert [each.penalty for each in state.table.players] == [None, None]
