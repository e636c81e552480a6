import re
import sqlite3
from contextlib import closing

import pytest

from bot.table_ui.live.writer import MOST_RETRIES
from bot.tables.model.table import Status

BOARD_EDITS = "/channels/*/messages/*"
PANEL_EDITS = "/webhooks/*/messages/*"


def calls(on_simcord, since, prefix):
    return [call for call in on_simcord.env.http_requests[since:] if call.path.startswith(prefix)]


async def test_old_buttons_work_after_a_restart_at_every_move(on_simcord):
    await on_simcord.begin(length="30-points")
    for _ in range(12):
        before = (await on_simcord.state()).game
        await on_simcord.restart()
        assert (await on_simcord.state()).game == before
        await on_simcord.move()
    assert (await on_simcord.finish()).table.status is Status.FINISHED


async def test_a_restart_draws_what_is_behind_and_nothing_else(on_simcord):
    await on_simcord.begin(pace="untimed")
    since = len(on_simcord.env.http_requests)
    await on_simcord.restart()
    assert [call for call in on_simcord.env.http_requests[since:] if call.method == "PATCH"] == []
    failing = on_simcord.backend.faults
    on_simcord.env.inject_error("PATCH", "*", status=503, times=None)
    await on_simcord.move()
    assert "↕️" in on_simcord.board().text
    failing.clear()
    await on_simcord.restart()
    for message in (
        on_simcord.board(),
        on_simcord.panel(on_simcord.ann),
        on_simcord.panel(on_simcord.bo),
    ):
        assert "↕️" not in message.text


async def test_retries_are_bounded_and_a_sweep_mends_what_they_left(on_simcord):
    await on_simcord.begin(pace="untimed")
    since = len(on_simcord.env.http_requests)
    on_simcord.env.inject_error("PATCH", BOARD_EDITS, status=500, times=MOST_RETRIES + 1)
    await on_simcord.move()
    assert len(calls(on_simcord, since, "/channels")) == MOST_RETRIES + 1
    assert "↕️" in on_simcord.board().text
    await on_simcord.wait(on_simcord.timing.sweep + 1)
    assert "pointed the arrow" in on_simcord.board().text


async def test_standings_that_could_not_be_sent_follow_after_a_restart(on_simcord):
    await on_simcord.begin(pace="untimed")
    on_simcord.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await on_simcord.finish()
    assert len(on_simcord.public()) == 1
    on_simcord.backend.faults.clear()
    for _ in range(2):
        await on_simcord.restart()
        assert len(on_simcord.public()) == 2


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_not_used_again(on_simcord, status, code):
    await on_simcord.begin()
    since = len(on_simcord.env.http_requests)
    on_simcord.env.inject_error("PATCH", PANEL_EDITS, status=status, code=code)
    await on_simcord.finish_turn()
    assert len(calls(on_simcord, since, "/webhooks")) == 1
    assert on_simcord.pings()[0].pinged == [(await on_simcord.on_turn()).id]


async def test_a_locked_database_refuses_the_move(on_simcord):
    await on_simcord.begin()
    before = await on_simcord.state()
    with closing(sqlite3.connect(on_simcord.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not save" in (await on_simcord.move()).text
    await on_simcord.env.settle()
    assert await on_simcord.state() == before
    await on_simcord.move()
    assert on_simcord.sql("SELECT count(*) FROM moves") == [(1,)]


async def test_a_full_disk_refuses_the_move_and_memory_agrees_with_it(on_simcord):
    await on_simcord.begin()
    writer = on_simcord.bot.store.tables._database._writer
    # The file may not grow, and the transaction needs it to once it is half written.
    await writer.executescript(
        "CREATE TABLE ballast (x); PRAGMA max_page_count = 1;"
        "CREATE TRIGGER heavy AFTER INSERT ON moves"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
    )
    assert "could not save" in (await on_simcord.move()).text
    state = await on_simcord.state()
    assert state == await on_simcord.bot.store.tables.load(state.table.id)
    await writer.execute_fetchall("PRAGMA max_page_count = 1000000")
    await on_simcord.move()
    assert (await on_simcord.state()).game.move_number == 1


async def test_a_mistake_in_the_sql_is_logged_and_not_blamed_on_the_disk(on_simcord, errors_logged):
    await on_simcord.begin()
    on_simcord.sql("ALTER TABLE moves RENAME COLUMN made_at TO at")
    assert "something went wrong" in (await on_simcord.move()).text
    [logged] = errors_logged()
    assert "no column named made_at" in logged


async def test_an_unexpected_error_gets_an_apology_with_an_id_from_the_log(
    on_simcord, monkeypatch, errors_logged
):
    await on_simcord.begin()
    with monkeypatch.context() as patch:
        patch.setattr("bot.tables.rules.play.apply_and_deal", lambda *_: 1 / 0)
        answer = await on_simcord.move()
    [incident] = re.findall("`(.+)`", answer.text)
    [logged] = errors_logged()
    assert answer.is_private
    assert incident in logged
    assert "ZeroDivisionError" in logged
    await on_simcord.move()
    assert (await on_simcord.state()).game.move_number == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'flip1' WHERE table_id = ?",
        "UPDATE deals SET deck = substr(deck, 4) WHERE table_id = ?",
        "UPDATE tables SET options = '{' WHERE id = ?",
        "DELETE FROM deals WHERE table_id = ?",
    ],
)
async def test_an_unreadable_game_is_kept_and_harms_no_other(on_simcord, errors_logged, damage):
    other = on_simcord.guild.create_text_channel("other")
    await on_simcord.begin(channel=other)
    await on_simcord.begin()
    await on_simcord.move()
    broken = await on_simcord.state()
    await on_simcord.stop()
    on_simcord.sql(damage, broken.table.id)
    await on_simcord.restart()
    [incident] = re.findall(
        "`(.+)`", (await on_simcord.press(on_simcord.ann, on_simcord.board(), "My hand")).text
    )
    await on_simcord.move(other)
    assert (await on_simcord.state(other)).game.move_number == 1
    assert not (await on_simcord.slash(on_simcord.cy, "easypeasy")).is_private
    assert on_simcord.sql("SELECT count(*) FROM moves WHERE table_id = ?", broken.table.id) == [
        (1,)
    ]
    log = "\n".join(errors_logged())
    assert incident in log
    assert not re.search(r"\b[RYGB]\d+\b", log)
