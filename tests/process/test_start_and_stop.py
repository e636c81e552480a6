import sys

import aiohttp
import pytest

from tests.loopback import ApiError, BotProcess, Refusal
from tests.process.party import control
from tests.process.real_process import closed_port
from tests.support.host import spoil_table, used_database

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows kills instead")
either_signal = pytest.mark.parametrize("stop", [BotProcess.terminate, BotProcess.interrupt])


@needs_signals
@either_signal
async def test_a_stop_during_start_up_is_clean(real_process, stop):
    real_process.env["PYTHONPROFILEIMPORTTIME"] = "1"
    await real_process.bot.start(wait=False)
    await real_process.until(lambda: "typer" in real_process.bot.log)
    assert await stop(real_process.bot) == 0

    await real_process.bot.start(wait=False)
    await real_process.until(lambda: real_process.discord.counters.requests["get_user"])
    assert await stop(real_process.bot) == 0


@needs_signals
@either_signal
async def test_a_stop_in_mid_game_answers_the_last_click(real_process, stop):
    await real_process.bot.start()
    party = await real_process.game(people=1, computers=1)
    panel = await party.next_turn()
    real_process.discord.rest.delays["callback"] = [0.5]
    hint = real_process.discord.click(panel.owner, panel, control(panel, "hint"))
    await real_process.until(lambda: not real_process.discord.rest.delays["callback"])

    assert await stop(real_process.bot) == 0
    assert await hint.answer()
    assert "Stopped." in real_process.bot.log
    assert "Warning" not in real_process.bot.log


async def test_a_damaged_list_of_tables_is_named(real_process):
    spoil_table(used_database(real_process.bot.database), "tables")
    await real_process.bot.start(wait=False)
    assert await real_process.bot.exited() == 1
    assert "is damaged" in real_process.bot.log
    assert "Traceback" not in real_process.bot.log
    real_process.bot.log_file.write_text("")  # That it is logged as an error is right.


async def test_a_refused_token_is_named(real_process):
    real_process.env["DISCORD_TOKEN"] = "not.the.right-one"
    await real_process.bot.start(wait=False)
    assert await real_process.bot.exited() == 1
    assert "Discord refused DISCORD_TOKEN" in real_process.bot.log
    assert "right-one" not in real_process.bot.log


async def test_commands_that_discord_refuses_at_the_first_start_are_named(real_process):
    refusal = ApiError(Refusal.TOO_MANY_COMMANDS)
    real_process.discord.rest.refusal = lambda kind, call: (
        refusal if kind == "put_commands" else None
    )
    await real_process.bot.start(wait=False)
    assert await real_process.bot.exited() == 1
    assert "refused to register the slash commands: HTTP 400, code 30032" in real_process.bot.log
    assert "cannot be reached" not in real_process.bot.log


async def test_a_token_reset_while_the_bot_runs_is_named(real_process):
    await real_process.bot.start()
    real_process.discord.gateway.token = "a.new.token"
    real_process.discord.cut_gateway()
    assert await real_process.bot.exited() == 1
    assert "Discord refused DISCORD_TOKEN" in real_process.bot.log


async def test_an_unreachable_api_is_named(real_process):
    with closed_port() as port:
        real_process.env["DISCORD_API_URL"] = f"http://127.0.0.1:{port}"
        await real_process.bot.start(wait=False)
        assert await real_process.bot.exited() == 1
    assert f"Discord cannot be reached at http://127.0.0.1:{port}" in real_process.bot.log


async def test_an_unreachable_gateway_is_retried_and_shows_in_the_health(real_process):
    with closed_port() as gateway:
        real_process.env["DISCORD_GATEWAY_URL"] = f"ws://127.0.0.1:{gateway}"
        port = _ask_for_metrics(real_process)
        await real_process.bot.start(wait=False)
        await real_process.until(lambda: "gateway cannot be reached" in real_process.bot.log)
        assert "Retrying" in real_process.bot.log
        assert (await _get(port, "health"))[0] == 503


async def test_health_and_metrics_listen_on_loopback(real_process):
    port = _ask_for_metrics(real_process)
    await real_process.bot.start()
    await real_process.game()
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
    assert real_process.listening() == [("127.0.0.1", port)]


def _ask_for_metrics(real_process):
    with closed_port() as port:
        real_process.env["EASY_PEASY_METRICS_PORT"] = str(port)
    return port


async def _get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()
