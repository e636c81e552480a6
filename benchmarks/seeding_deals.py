"""Databases with many attempts at the daily deal, whose tables are copies of two real ones."""

import asyncio
import math
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import Thinker, choose
from bot.deals import dealing
from bot.features.daily.model import deals_of
from bot.tables.computers import Computers
from bot.tables.model.state import TableState
from bot.tables.model.table import Person
from bot.tables.registry import Registry
from bot.tables.rules import lobby, play, randomness
from bot.tables.storage.store import open_store
from bot.tables.uptime import Uptime

MOVES_BEFORE_LEAVING = 15
PERSON = "(SELECT person FROM main.people WHERE user_id = c.user)"
DIFFERENCES = {
    "tables": {
        **{"id": "c.id", "guild_id": "c.guild", "origin_id": "c.day", "closes_at": "c.closes_at"},
        **{"active_at": "c.closes_at - 7200", "wake_at": "o.wake_at * 0 + c.closes_at"},
    },
    "seats": {"person": f"o.person * 0 + {PERSON}", "name_number": "o.name_number * 0 + c.guild"},
    "deals": {},
    "moves": {},
}
"""These columns differ between a copy `c` and its original `o`. Multiplying by 0 keeps a NULL."""
ROWS = f"""
INSERT OR IGNORE INTO main.people (user_id) SELECT DISTINCT user FROM copies;
CREATE TEMP TABLE named AS
    SELECT DISTINCT {PERSON} AS person, guild, 'P' || user AS name FROM copies c;
INSERT OR IGNORE INTO main.names SELECT person, guild, guild, name FROM named;
INSERT OR IGNORE INTO main.nicknames SELECT * FROM named;
CREATE TEMP TABLE played AS
    SELECT *, {PERSON} AS person, total * 0 + closes_at - 7200 - user % 3600 AS at FROM copies c;
INSERT INTO main.attempts
    (origin, deals, guild_id, person, table_id, closes_by, is_over, total, finished_at)
    SELECT 'daily', day, 0, person, id, closes_at, total NOT NULL, total, at FROM played;
INSERT INTO main.entries SELECT id, guild, 'daily', day, person, NULL, closes_at, closes_at,
    at, total, NULL, total / 3 FROM played;
INSERT INTO main.judgements SELECT id, 0, person, at, 1, total / 3, total / 3, 0, 0, 0, 0, 0
    FROM played WHERE has_table AND total NOT NULL;
INSERT INTO main.daily_streaks SELECT person, day, 1, 0 FROM played WHERE total NOT NULL;
"""


class DealCopy(NamedTuple):
    id: str
    guild: int
    user: int
    day: str
    closes_at: float
    total: int | None
    """A copy without a total is of an attempt that was left half-way."""
    has_table: bool = True
    """Nothing reads the table of an attempt that nobody replays."""


async def seed_deals(database: Path, copies: Sequence[DealCopy]) -> None:
    originals = database.with_name("deals.db")
    async with open_store(originals) as store:
        uptime = Uptime(time.time, lambda: 1, math.inf)
        registry = Registry(store, uptime, Computers(Thinker(), Random(0), 0))
        await _store_attempt(registry, "0", MOVES_BEFORE_LEAVING)
        await _store_attempt(registry, "1", 1000)
    async with open_store(database):
        pass  # The bot's own schema.
    await asyncio.to_thread(_copy_rows, originals, database, copies)


async def _store_attempt(registry: Registry, table_id: str, moves: int) -> None:
    random, deals = Random(0), deals_of(date.max.replace(year=2100))
    table = replace(dealing.table_for("seed", deals, 1, Person(1, "P"), 25), id=table_id)
    state = await registry.create(lobby.begin(TableState(table, seed="seed"), random))
    while state.table.is_running and (moves := moves - 1):
        if view := state.person_on_turn and state.scene(1).view:
            move, chance = choose(view, Level.NORMAL, 0), randomness.chance_at(state, random)
            after = play.person_moves(state, 1, move, None, chance)
            state = await registry.act(table_id, lambda _, after=after: after)
        else:
            state = await registry.move_computer(table_id)


def _copy_rows(originals: Path, database: Path, copies: Sequence[DealCopy]) -> None:
    with closing(sqlite3.connect(database)) as sql:
        sql.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        sql.execute("ATTACH ? AS original", [str(originals)])
        sql.execute(f"CREATE TEMP TABLE copies ({', '.join(DealCopy._fields)})")
        sql.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)", copies)
        sql.executescript(ROWS)
        for name, differences in DIFFERENCES.items():
            columns = [row[1] for row in sql.execute(f"PRAGMA table_info({name})")]
            own = {"table_id": "c.id", **differences}
            values = ", ".join(own.get(column, f"o.{column}") for column in columns)
            sql.execute(
                f"INSERT INTO main.{name} SELECT {values}"
                f" FROM copies c CROSS JOIN original.{name} o"
                f" ON o.{columns[0]} = CAST(c.total NOT NULL AS TEXT) WHERE c.has_table"
            )
        sql.commit()
