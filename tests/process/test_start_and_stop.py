import sys

import aiohttp
import pytest

from tests.loopback import ApiError, BotProcess, Refusal
from tests.process.party import control
from tests.process.stage import closed_port
from tests.support.host import spoil_table, used_database

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows kills instead")
either_signal = pytest.mark.parametrize("stop", [BotProcess.terminate, BotProcess.interrupt])


@needs_signals
@either_signal
async def test_a_stop_during_start_up_is_clean(stage, stop):
    stage.env["PYTHONPROFILEIMPORTTIME"] = "1"
    await stage.bot.start(wait=False)
    await stage.until(lambda: "typer" in stage.bot.log)
    assert await stop(stage.bot) == 0

    await stage.bot.start(wait=False)
    await stage.until(lambda: stage.discord.counters.requests["get_user"])
    assert await stop(stage.bot) == 0


@needs_signals
@either_signal
async def test_a_stop_in_mid_game_answers_the_last_click(stage, stop):
    await stage.bot.start()
    party = await stage.game(people=1, computers=1)
    panel = await party.next_turn()
    stage.discord.rest.delays["callback"] = [0.5]
    hint = stage.discord.click(panel.owner, panel, control(panel, "hint"))
    await stage.until(lambda: not stage.discord.rest.delays["callback"])

    assert await stop(stage.bot) == 0
    assert await hint.answer()
    assert "Stopped." in stage.bot.log
    assert "Warning" not in stage.bot.log


async def test_a_damaged_list_of_tables_is_named(stage):
    spoil_table(used_database(stage.bot.database), "tables")
    await stage.bot.start(wait=False)
    assert await stage.bot.exited() == 1
    assert "is damaged" in stage.bot.log
    assert "Traceback" not in stage.bot.log
    stage.bot.log_file.write_text("")  # That it is logged as an error is right.


async def test_a_refused_token_is_named(stage):
    stage.env["DISCORD_TOKEN"] = "not.the.right-one"
    await stage.bot.start(wait=False)
    assert await stage.bot.exited() == 1
    assert "Discord refused DISCORD_TOKEN" in stage.bot.log
    assert "right-one" not in stage.bot.log


async def test_commands_that_discord_refuses_at_the_first_start_are_named(stage):
    refusal = ApiError(Refusal.TOO_MANY_COMMANDS)
    stage.discord.rest.refusal = lambda kind, call: refusal if kind == "put_commands" else None
    await stage.bot.start(wait=False)
    assert await stage.bot.exited() == 1
    assert "refused to register the slash commands: HTTP 400, code 30032" in stage.bot.log
    assert "cannot be reached" not in stage.bot.log


async def test_a_token_reset_while_the_bot_runs_is_named(stage):
    await stage.bot.start()
    stage.discord.gateway.token = "a.new.token"
    stage.discord.cut_gateway()
    assert await stage.bot.exited() == 1
    assert "Discord refused DISCORD_TOKEN" in stage.bot.log


async def test_an_unreachable_api_is_named(stage):
    with closed_port() as port:
        stage.env["DISCORD_API_URL"] = f"http://127.0.0.1:{port}"
        await stage.bot.start(wait=False)
        assert await stage.bot.exited() == 1
    assert f"Discord cannot be reached at http://127.0.0.1:{port}" in stage.bot.log


async def test_an_unreachable_gateway_is_retried_and_shows_in_the_health(stage):
    with closed_port() as gateway:
        stage.env["DISCORD_GATEWAY_URL"] = f"ws://127.0.0.1:{gateway}"
        port = _ask_for_metrics(stage)
        await stage.bot.start(wait=False)
        await stage.until(lambda: "gateway cannot be reached" in stage.bot.log)
        assert "Retrying" in stage.bot.log
        assert (await _get(port, "health"))[0] == 503


async def test_health_and_metrics_listen_on_loopback(stage):
    port = _ask_for_metrics(stage)
    await stage.bot.start()
    await stage.game()
    assert stage.listening() == [("127.0.0.1", port)]
    assert await _get(port, "health") == (200, "ok\n")
    _, metrics = await _get(port, "metrics")
    values = dict(line.split() for line in metrics.splitlines() if not line.startswith("#"))
    assert float(values["easy_peasy_open_tables"]) == 1
    assert float(values["easy_peasy_hard_moves_total"]) == 0
    for name in ("loop_lag_seconds", "edit_backlog", "tasks", 'answer_seconds_bucket{le="3.0"}'):
        assert f"easy_peasy_{name}" in values
    for name in ("discord_errors_total", "hard_moves_total"):
        assert f"# TYPE easy_peasy_{name} counter" in metrics
    assert float(values["easy_peasy_answer_seconds_count"]) >= 2


def _ask_for_metrics(stage):
    with closed_port() as port:
        stage.env["EASY_PEASY_METRICS_PORT"] = str(port)
    return port


async def _get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()
