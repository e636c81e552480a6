"""Results, statistics and ratings. Each query walks an index, never all games."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from bot.model.options import Level
from bot.model.results import (
    GAMES_TO_ESTABLISH,
    ExportedResult,
    PastGame,
    Ranked,
    Rating,
    Result,
    Stats,
    Tally,
)
from bot.model.table import Table
from bot.storage.chats import LOCATION, location_in
from bot.storage.database import Database
from bot.storage.people import (
    PERSON,
    SEAT_NAME,
    keep_nickname,
    nickname_in,
    person_lookup,
    user_id_in,
)
from bot.storage.seasons import rated_games_of, season_statement
from bot.storage.statements import Statement, insert, statement

AGAINST_PEOPLE = "people"
CHARTED_GAMES = 50
COMPARED_GAMES = 500
RANKS_COUNTED = 1000
_UNSEATED = (
    "EXISTS (SELECT 1 FROM seats other WHERE other.table_id = id AND unseated_by = seats.seat)"
)
_PEOPLE_AT = "(SELECT count(*) FROM seats other WHERE other.table_id = id AND level IS NULL)"


def result_statements(table: Table, results: Sequence[Result], now: float) -> Iterator[Statement]:
    """Part of a game's last commit, so that a result counts exactly once."""
    for result in results:
        rating = result.rating
        where, person = {"guild_id": table.guild_id}, person_lookup(result.user_id)
        outcome = {
            "table_id": table.id,
            "seat": result.seat,
            "finished_at": now,
            "place": result.place,
            "players": len(table.players),
            "points": result.tally.points,
            "rating": rating.shown if rating else None,
        }
        yield insert("results", where | outcome, person)
        yield insert(
            "tallies",
            {**where, "against": result.against or AGAINST_PEOPLE, **asdict(result.tally)},
            person,
            on_conflict="(person, guild_id, against) DO UPDATE SET games = games + :games,"
            " wins = wins + :wins, rounds = rounds + :rounds, points = points + :points,"
            " zeroed = zeroed + :zeroed, doubled = doubled + :doubled,"
            " longest_chain = max(longest_chain, :longest_chain)",
        )
        if result.season:
            yield season_statement(table.guild_id, result.user_id, result.season)
        if rating:
            yield keep_nickname(table.guild_id, result.user_id, result.name)
            yield insert(
                "ratings",
                {**where, "games": result.was_played, **asdict(rating)},
                person,
                on_conflict="(person, guild_id) DO UPDATE SET"
                " mu = :mu, sigma = :sigma, shown = :shown, games = games + :games",
            )


def _exported(row: Any) -> ExportedResult:
    return msgspec.convert({**row, "location": location_in(row)}, ExportedResult)


def _against(stored: str) -> Level | None:
    return None if stored == AGAINST_PEOPLE else Level(stored)


class ResultStore:
    """Reads what `result_statements` wrote."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def rating(self, guild_id: int, user_id: int) -> Rating | None:
        rows = await self._database.read(
            f"SELECT mu, sigma, shown FROM ratings WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )
        return Rating(**rows[0]) if rows else None

    async def meetings(
        self, guild_id: int, user_id: int, since: float, until: float
    ) -> dict[int | None, int]:
        """For each rival, how many games in that time moved both ratings. None: the forgotten."""
        rows = await self._database.read(
            f"SELECT {user_id_in('other')}, count(*) FROM results own CROSS JOIN seats other"
            " ON other.table_id = own.table_id AND other.seat != own.seat"
            " CROSS JOIN seats mine ON mine.table_id = own.table_id AND mine.seat = own.seat"
            f" WHERE own.person = {PERSON} AND own.guild_id = ?"
            " AND own.finished_at BETWEEN ? AND ?"
            " AND own.rating IS NOT NULL AND mine.rating_change != 0 AND other.level IS NULL"
            " AND (other.person IS NULL OR other.rating_change != 0) GROUP BY 1",
            *(user_id, guild_id, since, until),
        )
        return dict(map(tuple, rows))

    async def rename(self, guild_id: int, user_id: int, name: str) -> bool:
        """Return whether the server's rankings had them under another name."""
        differs = f"person = {PERSON} AND guild_id = ? AND name != ?"
        values = user_id, guild_id, name
        if found := await self._database.read(f"SELECT 1 FROM nicknames WHERE {differs}", *values):
            await self._database.write(
                statement(f"UPDATE nicknames SET name = ? WHERE {differs}", name, *values)
            )
        return bool(found)

    async def stats(self, guild_id: int, user_id: int) -> Stats:
        tallies = await self._database.read(
            "SELECT against, games, wins, rounds, points, zeroed, doubled, longest_chain"
            f" FROM tallies WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )
        ratings = await self._database.read(
            f"SELECT rating FROM results WHERE person = {PERSON} AND guild_id = ?"
            " AND rating IS NOT NULL ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, CHARTED_GAMES),
        )
        rated = await self._database.read(
            f"SELECT {rated_games_of('ratings')}, games FROM ratings"
            f" WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )
        return Stats(
            tallies={
                _against(row["against"]): msgspec.convert(dict(row), Tally) for row in tallies
            },
            ratings=tuple(rating for (rating,) in reversed(ratings)),
            rated_games=rated[0][0] if rated else 0,
            full_games=rated[0][1] if rated else 0,
        )

    async def solo_wins(self, user_id: int) -> dict[Level, int]:
        """In all servers."""
        rows = await self._database.read(
            "SELECT against, sum(wins) FROM tallies"
            f" WHERE person = {PERSON} AND against != ? GROUP BY 1",
            *(user_id, AGAINST_PEOPLE),
        )
        return {Level(against): wins for against, wins in rows}

    async def leaderboard(self, guild_id: int, skip: int, count: int) -> list[Ranked]:
        order = f"ORDER BY games < {GAMES_TO_ESTABLISH}, shown DESC"
        rows = await self._database.read(
            f"SELECT {user_id_in('page')} AS user_id, {nickname_in('page')} AS name,"
            f" shown AS rating, {rated_games_of('page')} AS games, games AS full_games, place"
            f" FROM (SELECT person, guild_id, shown, games, rank() OVER ({order}) AS place"
            f" FROM ratings WHERE guild_id = ? {order} LIMIT ? OFFSET ?) page"
            " ORDER BY place, person",
            *(guild_id, count, skip),
        )
        return [
            Ranked(**row, is_provisional=row["full_games"] < GAMES_TO_ESTABLISH) for row in rows
        ]

    async def rank(self, guild_id: int, user_id: int) -> int | None:
        """As on the leaderboard, if they have a place among its first RANKS_COUNTED."""
        is_established = f"(games < {GAMES_TO_ESTABLISH}) = 0"
        rows = await self._database.read(
            "SELECT (SELECT 1 + count(*) FROM (SELECT 1 FROM ratings WHERE guild_id = own.guild_id"
            f" AND {is_established} AND shown > own.shown LIMIT {RANKS_COUNTED}))"
            f" FROM ratings own WHERE person = {PERSON} AND guild_id = ? AND {is_established}",
            *(user_id, guild_id),
        )
        return next((int(rank) for (rank,) in rows if rank <= RANKS_COUNTED), None)

    async def head_to_head(self, guild_id: int, user_id: int, rival_id: int) -> tuple[int, int]:
        """How often the person ranked ahead and behind, in the rival's latest games."""
        [(ahead, behind)] = await self._database.read(
            "SELECT total(own.place < rival.place), total(own.place > rival.place)"
            " FROM (SELECT table_id, place FROM results"
            f" WHERE person = {PERSON} AND guild_id = ?"
            " ORDER BY finished_at DESC LIMIT ?) rival"
            f" CROSS JOIN results own USING (table_id) WHERE +own.person = {PERSON}",
            *(rival_id, guild_id, COMPARED_GAMES, user_id),
        )
        return int(ahead), int(behind)

    async def exported(
        self, guild_id: int, since: float, until: float, most: int
    ) -> list[ExportedResult]:
        """Return the latest results first."""
        rows = await self._database.read(
            f"SELECT finished_at, table_id, {user_id_in('results')} AS user_id,"
            f" {SEAT_NAME} AS name, place, players, points, rating, origin, ending, mark,"
            f" rating_change, presence, {_UNSEATED} AS unseated_a_rival,"
            f" {_PEOPLE_AT} AS people, {LOCATION}"
            " FROM results CROSS JOIN seats USING (table_id, seat)"
            " CROSS JOIN tables ON id = table_id WHERE results.guild_id = ?"
            " AND finished_at >= ? AND finished_at < ? ORDER BY finished_at DESC LIMIT ?",
            *(guild_id, since, until, most),
        )
        return await asyncio.to_thread(lambda: [_exported(row) for row in rows])

    async def recent_games(self, guild_id: int, user_id: int, count: int) -> list[PastGame]:
        rows = await self._database.read(
            f"SELECT table_id, finished_at, place, players, points, {LOCATION}"
            " FROM results CROSS JOIN tables ON id = table_id"
            f" WHERE person = {PERSON} AND results.guild_id = ? ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, count),
        )
        return [msgspec.convert({**row, "location": location_in(row)}, PastGame) for row in rows]
