"""Large databases: a few games are played through the bot's own storage, and then copied."""

import asyncio
import math
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import Thinker, choose
from bot.engine.chance import RandomChance
from bot.engine.secrecy import view_of
from bot.tables.computers import Computers
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options, ServerSettings
from bot.tables.model.state import TableState
from bot.tables.model.table import Player, Table
from bot.tables.registry import Registry
from bot.tables.rules import lobby, play
from bot.tables.storage.store import open_store
from bot.tables.uptime import Uptime

SEATS = 4
FIRST_USER = 1
"""Of every original. A copy's people have consecutive ids too, from its own first user."""

COPIED = {
    "tables": {"id": "c.id", "guild_id": "c.guild", "channel_id": "c.channel"},
    "seats": {"person": "{person}", "name_number": "c.guild"},
    "deals": {},
    "moves": {},
    "results": {
        "person": "{person}",
        "guild_id": "c.guild",
        "finished_at": "finished_at - c.rowid",
    },
}
"""For each SQL table, the columns in which a copy `c` differs from its original `o`."""

PEOPLE = f"""
CREATE TEMP TABLE seated AS SELECT DISTINCT guild, first_user + user_id - {FIRST_USER} AS user_id
    FROM copies, original.people;
INSERT INTO main.people (user_id) SELECT DISTINCT user_id FROM seated;
INSERT INTO main.names (person, name_number, guild_id, name)
    SELECT person, guild, guild, 'P' || user_id FROM seated JOIN main.people USING (user_id);
"""
"""Everyone has one name in a server, so the server's id will do as the name's number."""
PERSON = (
    f"(SELECT person FROM main.people WHERE user_id = c.first_user - {FIRST_USER}"
    " + (SELECT user_id FROM original.people WHERE person = o.person))"
)

SUMMARIES = """
INSERT INTO nicknames (person, guild_id, name) SELECT person, guild_id, name FROM names;
INSERT INTO guilds (id) SELECT DISTINCT guild_id FROM tables;
INSERT INTO boards (table_id, delivery, message_id, revision, told_revision, notices_sent)
    SELECT id, 'shown', board, revision, revision, notices_due FROM copies JOIN tables USING (id)
    WHERE board NOT NULL;
INSERT INTO tallies
    (person, guild_id, against, games, wins, rounds, points, zeroed, doubled, longest_chain)
    SELECT person, guild_id, 'people', count(), sum(place = 1), 3 * count(), sum(points), 0, 0, 1
    FROM results GROUP BY 1, 2;
INSERT INTO ratings (person, guild_id, mu, sigma, shown, games)
    SELECT person, guild_id, 25, 5, round(avg(rating)), count()
    FROM results GROUP BY 1, 2;
INSERT INTO season_scores (guild_id, month, person, games, weight, beaten, score)
    SELECT guild_id, strftime('%Y-%m'), person, games, games, 0, shown / 2 FROM ratings;
"""


class Copy(NamedTuple):
    id: str
    guild: int
    channel: int
    first_user: int
    board: int | None = None
    """The board's message. A copy without one is of a finished game."""


async def seed(database: Path, copies: Sequence[Copy], real_games: int, options: Options) -> None:
    """Open tables stand anywhere between their first move and their last."""
    originals = database.with_name("originals.db")
    kinds = {copy.board is None for copy in copies}
    async with open_store(originals) as store:
        registry = Registry(
            store, Uptime(time.time, lambda: 1, math.inf), Computers(Thinker(), Random(), 0)
        )
        await asyncio.gather(
            *(
                _store_game(registry, number, is_finished, options)
                for is_finished in kinds
                for number in range(real_games)
            )
        )
    async with open_store(database):
        pass  # The bot's own schema.
    rows = [
        (*copy, _original_id(number % real_games, copy.board is None))
        for number, copy in enumerate(copies)
    ]
    await asyncio.to_thread(_copy_rows, originals, database, rows)


def _original_id(number: int, is_finished: bool) -> str:
    return f"{is_finished}-{number}"


async def _store_game(registry: Registry, number: int, is_finished: bool, options: Options) -> None:
    random = Random(number)
    people = tuple(Player(FIRST_USER + seat, "P", is_host=not seat) for seat in range(SEATS))
    table_id, channel_id = _original_id(number, is_finished), 2 * number + is_finished
    table = Table(table_id, Location(Surface.SERVER, 1, channel_id), options, people, time.time())
    states = _whole_game(table, random)
    await registry.create(TableState(table))
    for state in states if is_finished else states[: random.randrange(1, len(states))]:
        await registry.act(table_id, lambda before, state=state: _with_clock_of(before, state))


def _with_clock_of(before: TableState, state: TableState) -> TableState:
    clock = {"turn": before.table.turn}
    return replace(state, table=replace(state.table, **clock))


def _whole_game(table: Table, random: Random) -> list[TableState]:
    states = [lobby.start(table, FIRST_USER, ServerSettings(), random, table.active_at)]
    while not (game := play.game_of(states[-1])).is_over:
        user_id = states[-1].person_on_turn
        move = choose(view_of(game, game.round.turn), Level.NORMAL, random.getrandbits(32))
        chance = RandomChance(random)
        states.append(play.person_moves(states[-1], user_id, move, None, chance))
    return states


def _copy_rows(originals: Path, database: Path, copies: list[tuple[object, ...]]) -> None:
    with closing(sqlite3.connect(database)) as sql:
        sql.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        sql.execute("ATTACH ? AS original", [str(originals)])
        sql.execute(f"CREATE TEMP TABLE copies ({', '.join(Copy._fields)}, original)")
        sql.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?)", sorted(copies))
        sql.executescript(PEOPLE)
        for name, differences in COPIED.items():
            columns = [row[1] for row in sql.execute(f"PRAGMA table_info({name})")]
            own = {"table_id": "c.id", **differences}
            values = ", ".join(own.get(column, f"o.{column}") for column in columns)
            sql.execute(
                f"INSERT INTO main.{name}"
                f" SELECT {values.format(person=PERSON)}"
                f" FROM copies c CROSS JOIN original.{name} o ON o.{columns[0]} = c.original"
            )
        sql.executescript(SUMMARIES)
