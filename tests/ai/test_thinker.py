"""The pool, with real worker processes."""

import asyncio
import multiprocessing
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from bot.ai import thinker as thinking
from bot.ai.advice import HintReason
from bot.ai.players import choose
from bot.ai.thinker import BusyError, Thinker
from bot.engine.moves import parse_move
from bot.model.options import Level
from tests.ai.positions import decisions, sure_double, sure_zero, zero_that_loses

# Hard and normal differ here, so a move tells which of them made it.
TELLING = zero_that_loses()
AS_HARD, AS_NORMAL = parse_move("draw"), parse_move("R9>L")


@pytest.fixture
def thinker(monkeypatch):
    # A busy test machine must not pass for an overloaded bot.
    monkeypatch.setattr(thinking, "BUDGET_SECONDS", 60)
    monkeypatch.setattr(thinking, "HUNG_SECONDS", 120)
    with closing(Thinker(simulations=100)) as thinker:
        yield thinker


@pytest.fixture
def new_workers():
    before = set(multiprocessing.active_children())
    return lambda: [psutil.Process(p.pid) for p in set(multiprocessing.active_children()) - before]


@pytest.fixture
async def worker(thinker, new_workers):
    assert await thinker.choose(TELLING, Level.HARD) == AS_HARD
    (process,) = new_workers()
    return process


def wait_for_exit(process):
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)


async def test_quick_questions_start_no_worker(thinker, new_workers):
    forced = next(v for v, _ in decisions(2, [Level.EASY] * 2) if len(v.legal_moves) == 1)
    assert await thinker.choose(TELLING, Level.NORMAL) == AS_NORMAL
    assert await thinker.choose(TELLING, Level.EASY) == choose(TELLING, Level.EASY, 0)
    assert await thinker.choose(forced, Level.HARD) == forced.legal_moves[0]
    assert (await thinker.hint(forced)).reason is HintReason.ONLY_MOVE
    assert await thinker.review([(forced, forced.legal_moves[0])]) == []
    assert not new_workers()


async def test_hints_get_through_while_a_review_runs(thinker):
    tasks = asyncio.all_tasks()
    blunders = [(sure_double(), parse_move("R9>L"))] * 6
    reviews = [asyncio.create_task(thinker.review(blunders)) for _ in range(3)]
    await asyncio.sleep(0)
    with pytest.raises(BusyError, match="too many reviews"):
        await thinker.review(blunders)
    assert (await thinker.hint(sure_zero())).reason is HintReason.GOES_OUT
    assert not any(review.done() for review in reviews)
    for mistakes in await asyncio.gather(*reviews):
        assert [str(mistake.better) for mistake in mistakes] == ["draw"] * 3
    assert asyncio.all_tasks() == tasks


async def test_a_backlog_falls_back_to_normal(thinker):
    moves = await asyncio.gather(*(thinker.choose(TELLING, Level.HARD) for _ in range(30)))
    assert moves == [AS_HARD] * 16 + [AS_NORMAL] * 14
    assert await thinker.choose(TELLING, Level.HARD) == AS_HARD


async def test_a_worker_that_dies_at_work_is_replaced(thinker, worker):
    worker.suspend()
    move = asyncio.create_task(thinker.choose(TELLING, Level.HARD))
    hint = asyncio.create_task(thinker.hint(TELLING))
    await asyncio.sleep(0)
    worker.kill()
    assert await move == AS_NORMAL
    with pytest.raises(BusyError):
        await hint
    assert await thinker.choose(TELLING, Level.HARD) == AS_HARD


async def test_a_worker_that_hangs_is_replaced(thinker, worker, monkeypatch):
    worker.suspend()
    monkeypatch.setattr(thinking, "BUDGET_SECONDS", 0.05)
    assert await thinker.choose(TELLING, Level.HARD) == AS_NORMAL
    await asyncio.sleep(0.05)
    with pytest.raises(BusyError, match="behind"):
        await thinker.hint(TELLING)
    monkeypatch.setattr(thinking, "BUDGET_SECONDS", 60)
    monkeypatch.setattr(thinking, "HUNG_SECONDS", 0.05)
    assert await thinker.choose(TELLING, Level.HARD) == AS_HARD
    wait_for_exit(worker)


async def test_closing_ends_even_a_hung_worker_and_answers_those_who_wait(thinker, worker):
    worker.suspend()
    moves = [asyncio.create_task(thinker.choose(TELLING, Level.HARD)) for _ in range(5)]
    await asyncio.sleep(0)
    thinker.close()
    assert await asyncio.gather(*moves) == [AS_NORMAL] * 5
    wait_for_exit(worker)
    with pytest.raises(BusyError, match="stopping"):
        await thinker.hint(TELLING)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and nice")
async def test_a_worker_gives_way_and_ignores_ctrl_c(thinker, worker):
    assert worker.nice() >= min(19, psutil.Process().nice() + 1)
    worker.send_signal(signal.SIGINT)
    assert await thinker.choose(TELLING, Level.HARD) == AS_HARD
    assert worker.is_running()


BOT = """
import asyncio, os, sys
from bot.cli import main  # All that the `easy-peasy` script imports, which a worker repeats.

def report():
    return os.getpid(), any(name.startswith(("discord", "aiohttp")) for name in sys.modules)

async def run():
    import discord
    from bot.ai import thinker
    from tests.ai.positions import sure_zero

    thinker.BUDGET_SECONDS = 60
    pool = thinker.Thinker(simulations=10)
    await pool.hint(sure_zero())
    print(*await pool._run(report), flush=True)
    await asyncio.sleep(60)

if __name__ == "__main__":
    asyncio.run(run())
"""


def test_a_worker_loads_no_discord_code_and_exits_when_the_bot_is_killed(
    tmp_path, monkeypatch, pytestconfig
):
    script = tmp_path / "start.py"
    script.write_text(BOT)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as bot:
        try:
            pid, has_discord = bot.stdout.readline().split()
            worker = psutil.Process(int(pid))
        finally:
            bot.kill()
    assert has_discord == "False"
    wait_for_exit(worker)
