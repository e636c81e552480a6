"""Results, statistics and ratings. Each query walks an index, never all games."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from bot.ai.levels import Level
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert
from bot.tables.model.results import Rating, Result
from bot.tables.model.table import Table
from bot.tables.storage.people import PERSON, keep_nickname, person_lookup, user_id_in

AGAINST_PEOPLE = "people"


def result_statements(table: Table, results: Sequence[Result], now: float) -> Iterator[Statement]:
    """Yield statements for a game's last commit, so that each result counts exactly once."""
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
        if rating:
            yield keep_nickname(table.guild_id, result.user_id, result.name)
            yield insert(
                "ratings",
                {**where, "games": result.was_played, **asdict(rating)},
                person,
                on_conflict="(person, guild_id) DO UPDATE SET"
                " mu = :mu, sigma = :sigma, shown = :shown, games = games + :games",
            )


class ResultStore(Queries):
    """Reads what `result_statements` wrote."""

    async def rating(self, guild_id: int, user_id: int) -> Rating | None:
        rows = await self._database.read(
            f"SELECT mu, sigma, shown FROM ratings WHERE person = {PERSON} AND guild_id = ?",
            *(user_id, guild_id),
        )
        return Rating(**rows[0]) if rows else None

    async def meetings(
        self, guild_id: int, user_id: int, since: float, until: float
    ) -> dict[int | None, int]:
        """Count the games per rival that moved both ratings. Forgotten rivals are under None."""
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
        """Update a nickname, and return whether the server's rankings had a different one."""
        differs = f"person = {PERSON} AND guild_id = ? AND name != ?"
        values = user_id, guild_id, name
        if found := await self._database.read(f"SELECT 1 FROM nicknames WHERE {differs}", *values):
            await self._commit(f"UPDATE nicknames SET name = ? WHERE {differs}", name, *values)
        return bool(found)

    async def solo_wins(self, user_id: int) -> dict[Level, int]:
        """Count the person's wins against each computer level, across all servers."""
        rows = await self._database.read(
            "SELECT against, sum(wins) FROM tallies"
            f" WHERE person = {PERSON} AND against != ? GROUP BY 1",
            *(user_id, AGAINST_PEOPLE),
        )
        return {Level(against): wins for against, wins in rows}
