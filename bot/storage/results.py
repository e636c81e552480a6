"""Results, statistics and ratings. Each query walks an index, never all games."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from bot.model.options import Level
from bot.model.results import PastGame, Ranked, Rating, Result, Stats, Tally
from bot.model.table import Table
from bot.storage.database import Database, Statement, statement

AGAINST_PEOPLE = "people"
CHARTED_GAMES = 50


def result_statements(table: Table, results: Sequence[Result], now: float) -> Iterator[Statement]:
    """Part of a game's last commit, so that a result counts exactly once."""
    for result in results:
        rating = result.rating
        yield statement(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(table.id, result.seat, table.guild_id, result.user_id, now, result.place),
            *(len(table.players), result.tally.points, rating.shown if rating else None),
        )
        yield statement(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (user_id, guild_id, against) DO UPDATE SET"
            " games = games + ?4, wins = wins + ?5, rounds = rounds + ?6, points = points + ?7,"
            " zeroed = zeroed + ?8, doubled = doubled + ?9,"
            " longest_chain = max(longest_chain, ?10)",
            *(result.user_id, table.guild_id, result.against or AGAINST_PEOPLE),
            *astuple(result.tally),
        )
        if rating:
            yield statement(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, 1)"
                " ON CONFLICT (user_id, guild_id) DO UPDATE SET"
                " name = ?3, mu = ?4, sigma = ?5, shown = ?6, games = games + 1",
                *(result.user_id, table.guild_id, result.name, *astuple(rating)),
            )


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rating(self, guild_id: int, user_id: int) -> Rating | None:
        rows = await self._database.read(
            "SELECT mu, sigma, shown FROM ratings WHERE user_id = ? AND guild_id = ?",
            *(user_id, guild_id),
        )
        return Rating(*rows[0]) if rows else None

    async def stats(self, guild_id: int, user_id: int) -> Stats:
        tallies = await self._database.read(
            "SELECT against, games, wins, rounds, points, zeroed, doubled, longest_chain"
            " FROM tallies WHERE user_id = ? AND guild_id = ?",
            *(user_id, guild_id),
        )
        ratings = await self._database.read(
            "SELECT rating FROM results WHERE user_id = ? AND guild_id = ? AND rating IS NOT NULL"
            " ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, CHARTED_GAMES),
        )
        return Stats(
            tallies={
                None if against == AGAINST_PEOPLE else Level(against): Tally(*sums)
                for against, *sums in tallies
            },
            ratings=tuple(rating for (rating,) in reversed(ratings)),
        )

    async def leaderboard(self, guild_id: int, skip: int, count: int) -> list[Ranked]:
        rows = await self._database.read(
            "SELECT user_id, name, shown, games FROM ratings WHERE guild_id = ?"
            " ORDER BY shown DESC, user_id LIMIT ? OFFSET ?",
            *(guild_id, count, skip),
        )
        return [Ranked(*row) for row in rows]

    async def recent_games(self, guild_id: int, user_id: int, count: int) -> list[PastGame]:
        rows = await self._database.read(
            "SELECT table_id, finished_at, place, players, points FROM results"
            " WHERE user_id = ? AND guild_id = ? ORDER BY finished_at DESC LIMIT ?",
            *(user_id, guild_id, count),
        )
        return [PastGame(*row) for row in rows]
