"""Statistics and leaderboards. Each query walks an index, never all games."""

import asyncio
from typing import Any

import msgspec

from bot.ai.levels import Level
from bot.deals.model import SEAT
from bot.features.stats.model import GAMES_TO_ESTABLISH, ExportedResult, PastSeat, Ranked, Stats
from bot.features.stats.season_store import ranking_sql, rated_games_of
from bot.tables.model.results import Tally
from bot.tables.storage.chats import LOCATION, location_in
from bot.tables.storage.people import PERSON, SEAT_NAME, user_id_in
from bot.tables.storage.results import AGAINST_PEOPLE
from bot.tables.storage.store import FeatureStore

CHARTED_GAMES = 50
REVIEWED_GAMES = 15
MOST_REVIEWED_MOVES = 1000
"""A longer game was dragged out, and its review would keep other people's waiting."""
COMPARED_GAMES = 500
RANKS_COUNTED = 1000
_PEOPLE_AT = "(SELECT count(*) FROM seats other WHERE other.table_id = id AND level IS NULL)"
_HAS_FORGOTTEN = (
    "EXISTS (SELECT 1 FROM seats other WHERE other.table_id = id"
    " AND level IS NULL AND other.person IS NULL)"
)


class StatsStore(FeatureStore):
    """Reads the results and ratings that the core has stored."""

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

    async def latest_seats(self, user_id: int) -> list[PastSeat]:
        """List the person's latest finished games anywhere, listed or not, oldest first."""
        listed = f"SELECT table_id, seat FROM results WHERE person = {PERSON} ORDER BY finished_at"
        attempts = f"SELECT table_id, {SEAT} FROM attempts WHERE person = {PERSON}"
        rows = await self._database.read(
            "SELECT table_id, seat FROM (SELECT table_id, seat, closed_at"
            f" FROM (SELECT * FROM ({listed} DESC LIMIT ?) UNION {attempts})"
            " CROSS JOIN tables ON id = table_id"
            " WHERE status = 'finished' ORDER BY closed_at DESC LIMIT ?) own"
            " WHERE NOT EXISTS (SELECT 1 FROM moves WHERE table_id = own.table_id AND number > ?)"
            " ORDER BY closed_at",
            *(user_id, REVIEWED_GAMES, user_id, REVIEWED_GAMES, MOST_REVIEWED_MOVES),
        )
        return [PastSeat(*row) for row in rows]

    async def leaderboard(self, guild_id: int, skip: int, count: int) -> list[Ranked]:
        sql = ranking_sql("ratings WHERE guild_id = ?", "shown", GAMES_TO_ESTABLISH)
        return [Ranked(**row) for row in await self._database.read(sql, guild_id, count, skip)]

    async def rank(self, guild_id: int, user_id: int) -> int | None:
        """Return the person's leaderboard place, if they are among the first RANKS_COUNTED."""
        is_established = f"(games < {GAMES_TO_ESTABLISH}) = 0"
        rows = await self._database.read(
            "SELECT (SELECT 1 + count(*) FROM (SELECT 1 FROM ratings WHERE guild_id = own.guild_id"
            f" AND {is_established} AND shown > own.shown LIMIT {RANKS_COUNTED}))"
            f" FROM ratings own WHERE person = {PERSON} AND guild_id = ? AND {is_established}",
            *(user_id, guild_id),
        )
        return next((int(rank) for (rank,) in rows if rank <= RANKS_COUNTED), None)

    async def head_to_head(self, guild_id: int, user_id: int, rival_id: int) -> tuple[int, int]:
        """Count how often the person ranked ahead and behind, in the rival's latest games."""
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
        """Return up to `most` results from that span of time, latest first."""
        rows = await self._database.read(
            f"SELECT finished_at, table_id, {user_id_in('results')} AS user_id,"
            f" {SEAT_NAME} AS name, place, players, points, rating, origin, ending, penalty,"
            " rating_change, presence, terms = 'rated' OR rating IS NOT NULL AS is_rated,"
            f" {_PEOPLE_AT} AS people, {_HAS_FORGOTTEN} AS has_forgotten, {LOCATION}"
            " FROM results CROSS JOIN seats USING (table_id, seat)"
            " CROSS JOIN tables ON id = table_id WHERE results.guild_id = ?"
            " AND finished_at >= ? AND finished_at < ? ORDER BY finished_at DESC, table_id DESC"
            " LIMIT ?",
            *(guild_id, since, until, most),
        )
        return await asyncio.to_thread(lambda: [_exported(row) for row in rows])


def _exported(row: Any) -> ExportedResult:
    return msgspec.convert({**row, "location": location_in(row)}, ExportedResult, strict=False)


def _against(stored: str) -> Level | None:
    return None if stored == AGAINST_PEOPLE else Level(stored)
