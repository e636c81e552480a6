import re
import sqlite3
from contextlib import closing

import pytest

from bot.table_ui.live.writer import MOST_RETRIES
from bot.tables.model.table import Status

BOARD_EDITS = "/channels/*/messages/*"
PANEL_EDITS = "/webhooks/*/messages/*"


def calls(world, since, prefix):
    return [call for call in world.env.http_requests[since:] if call.path.startswith(prefix)]


async def test_old_buttons_work_after_a_restart_at_every_move(world):
    await world.begin(length="30-points")
    for _ in range(12):
        before = (await world.state()).game
        await world.restart()
        assert (await world.state()).game == before
        await world.move()
    assert (await world.finish()).table.status is Status.FINISHED


async def test_a_restart_draws_what_is_behind_and_nothing_else(world):
    await world.begin(pace="untimed")
    since = len(world.env.http_requests)
    await world.restart()
    assert [call for call in world.env.http_requests[since:] if call.method == "PATCH"] == []
    failing = world.backend.faults
    world.env.inject_error("PATCH", "*", status=503, times=None)
    await world.move()
    assert "pointed" not in world.board().text
    failing.clear()
    await world.restart()
    for message in (world.board(), world.panel(world.ann), world.panel(world.bo)):
        assert "pointed the arrow" in message.text


async def test_retries_are_bounded_and_a_sweep_mends_what_they_left(world):
    await world.begin(pace="untimed")
    since = len(world.env.http_requests)
    world.env.inject_error("PATCH", BOARD_EDITS, status=500, times=MOST_RETRIES + 1)
    await world.move()
    assert len(calls(world, since, "/channels")) == MOST_RETRIES + 1
    assert "pointed" not in world.board().text
    await world.wait(world.timing.sweep + 1)
    assert "pointed the arrow" in world.board().text


async def test_score_sheets_that_could_not_be_sent_follow_after_a_restart(world):
    await world.begin(pace="untimed")
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await world.finish()
    assert len(world.public()) == 1
    world.backend.faults.clear()
    for _ in range(2):
        await world.restart()
        assert len(world.public()) == 1 + 3 + 1


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_not_used_again(world, status, code):
    await world.begin()
    since = len(world.env.http_requests)
    world.env.inject_error("PATCH", PANEL_EDITS, status=status, code=code)
    await world.finish_turn()
    assert len(calls(world, since, "/webhooks")) == 1
    assert world.pings()[0].pinged == [(await world.on_turn()).id]


async def test_a_locked_database_refuses_the_move(world):
    await world.begin()
    before = await world.state()
    with closing(sqlite3.connect(world.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not save" in (await world.move()).text
    await world.env.settle()
    assert await world.state() == before
    await world.move()
    assert world.sql("SELECT count(*) FROM moves") == [(1,)]


async def test_a_full_disk_refuses_the_move_and_memory_agrees_with_it(world):
    await world.begin()
    writer = world.bot.store.tables._database._writer
    # The file may not grow, and the transaction needs it to once it is half written.
    await writer.executescript(
        "CREATE TABLE ballast (x); PRAGMA max_page_count = 1;"
        "CREATE TRIGGER heavy AFTER INSERT ON moves"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
    )
    assert "could not save" in (await world.move()).text
    state = await world.state()
    assert state == await world.bot.store.tables.load(state.table.id)
    await writer.execute_fetchall("PRAGMA max_page_count = 1000000")
    await world.move()
    assert (await world.state()).game.move_number == 1


async def test_a_mistake_in_the_sql_is_logged_and_not_blamed_on_the_disk(world, errors_logged):
    await world.begin()
    world.sql("ALTER TABLE moves RENAME COLUMN maker TO mover")
    assert "something went wrong" in (await world.move()).text
    [logged] = errors_logged()
    assert "no column named maker" in logged


async def test_an_unexpected_error_gets_an_apology_with_an_id_from_the_log(
    world, monkeypatch, errors_logged
):
    await world.begin()
    with monkeypatch.context() as patch:
        patch.setattr("bot.tables.rules.play.apply_and_deal", lambda *_: 1 / 0)
        answer = await world.move()
    [incident] = re.findall("`(.+)`", answer.text)
    [logged] = errors_logged()
    assert answer.is_private
    assert incident in logged
    assert "ZeroDivisionError" in logged
    await world.move()
    assert (await world.state()).game.move_number == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'flip1' WHERE table_id = ?",
        "UPDATE deals SET deck = substr(deck, 4) WHERE table_id = ?",
        "UPDATE tables SET options = '{' WHERE id = ?",
        "DELETE FROM deals WHERE table_id = ?",
    ],
)
async def test_an_unreadable_game_is_kept_and_harms_no_other(world, errors_logged, damage):
    other = world.guild.create_text_channel("other")
    await world.begin(channel=other)
    await world.begin()
    await world.move()
    broken = await world.state()
    await world.stop()
    world.sql(damage, broken.table.id)
    await world.restart()
    [incident] = re.findall("`(.+)`", (await world.press(world.ann, world.board(), "My hand")).text)
    await world.move(other)
    assert (await world.state(other)).game.move_number == 1
    assert not (await world.slash(world.cy, "easypeasy")).is_private
    assert world.sql("SELECT count(*) FROM moves WHERE table_id = ?", broken.table.id) == [(1,)]
    log = "\n".join(errors_logged())
    assert incident in log
    assert not re.search(r"\b[RYGB]\d+\b", log)
