import gc
import logging
import os
import sys
from random import Random
from types import SimpleNamespace

import pytest

from bot.cli.simcord_internals import honouring_nonces
from bot.tables.model import table
from tests.support.kills import Killer
from tests.support.on_simcord import BotOnSimcord


def pytest_configure():
    # The bot obeys a developer's proxy, and tests must stay on this machine.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]
    # Each test loads the cogs anew, and leaves a whole bot as garbage.
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Tests of the real process spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def same_ids_in_every_run(monkeypatch):
    """The deals of a challenge or a league follow from its id, so a chance id makes chance ties."""
    random = Random(0)
    monkeypatch.setattr(
        table, "secrets", SimpleNamespace(token_hex=lambda n: random.randbytes(n).hex())
    )


@pytest.fixture
def errors_logged(caplog):
    """Call it to take the errors logged so far. Any that are left fail the test."""
    taken = []

    def take():
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        new = [r for r in records if r.levelno >= logging.ERROR and r not in taken]
        taken.extend(new)
        return [logging.Formatter().format(record) for record in new]

    yield take
    assert take() == []


@pytest.fixture
async def on_simcord(tmp_path, errors_logged):
    async with BotOnSimcord(tmp_path / "games.db") as on_simcord:
        yield on_simcord
        assert on_simcord.env.errors == []
        assert all(record.responded for record in on_simcord.backend.interactions.values())


@pytest.fixture
def killer(on_simcord):
    with honouring_nonces():
        yield Killer(on_simcord, Random(1))


@pytest.fixture
def env(on_simcord):
    """simcord's plugin runs a test on the simulated clock only if it takes an Env."""
    return on_simcord.env


def pytest_collection_modifyitems(items):
    for item in items:
        if "on_simcord" in item.fixturenames and "env" not in item.fixturenames:
            item.fixturenames.append("env")
