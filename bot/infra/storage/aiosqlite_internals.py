"""The one use of aiosqlite that its documentation does not promise."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar, cast

import aiosqlite

T = TypeVar("T")


async def on_thread_of(
    connection: aiosqlite.Connection, work: Callable[[sqlite3.Connection], T]
) -> T:
    """Do many statements in one trip to the connection's thread.

    With a trip for each, every one would wait for a turn of a busy event loop while the write
    lock is held.
    """
    return cast(T, await connection._execute(work, connection._conn))  # type: ignore[no-untyped-call]
