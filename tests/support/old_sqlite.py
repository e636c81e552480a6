"""A pytest plugin for the run on an old SQLite, which `.ci/run` preloads.

conda-forge has no build of the oldest that the bot accepts, so the release before stands in.
"""

import sqlite3
from contextlib import closing

from bot.infra.storage.schema import OLDEST_SQLITE

STAND_IN = (3, 30, 1)


def pytest_configure():
    with closing(sqlite3.connect(":memory:")) as connection:
        [(version,)] = connection.execute("SELECT sqlite_version()")
    assert tuple(map(int, version.split("."))) == STAND_IN <= (*OLDEST_SQLITE, 0), version
    sqlite3.sqlite_version_info = (*OLDEST_SQLITE, 0)
