"""Statistics and leaderboards. Each query walks an index, never all games."""

import msgspec

from bot.ai.coach import Slip
from bot.ai.levels import Level
from bot.features.stats.model import GAMES_TO_ESTABLISH, ApartTally, Judged, Ranked, Stats
from bot.features.stats.season_store import ranking_sql, rated_games_of
from bot.tables.model.location import NO_GUILD
from bot.tables.model.results import Tally
from bot.tables.storage.people import PERSON, person_of
from bot.tables.storage.results import AGAINST_PEOPLE
from bot.tables.storage.store import FeatureStore

CHARTED_GAMES = 50
COMPARED_GAMES = 500
RANKS_COUNTED = 1000
_SET = "FROM entries WHERE (guild_id, origin, deals) = (own.guild_id, own.origin, own.deals)"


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

    async def progress(self, user_id: int, now: float) -> list[Judged]:
        """List the person's judged games anywhere, whose cards may be seen, oldest first."""
        rows = await self._database.read(
            f"SELECT table_id, given_away, {', '.join(Slip)} FROM judgements own"
            f" WHERE person = {PERSON} AND (NOT is_attempt OR EXISTS (SELECT 1 FROM entries"
            " WHERE table_id = own.table_id AND opens_at <= ?)) ORDER BY finished_at",
            *(user_id, now),
        )
        return [Judged(table_id, given, lost) for table_id, given, *lost in rows]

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

    async def records(self, guild_id: int, user_id: int, now: float) -> dict[str, ApartTally]:
        """Sum up the person's attempts. A daily deal's total is no secret, so it counts at once."""
        is_ranked = f"(guild_id != {NO_GUILD} OR channel_id IS NOT NULL) AND opens_at <= ?1"
        rows = await self._database.read(
            f"SELECT origin, count(*), total({is_ranked} AND total = (SELECT min(total) {_SET})"
            f" AND NOT EXISTS (SELECT 1 {_SET} AND total = own.total"
            " AND given_away < own.given_away)"
            f" AND EXISTS (SELECT 1 {_SET} AND table_id != own.table_id)), avg(total)"
            f" FROM entries own WHERE person = {person_of('?2')} AND guild_id = ?3"
            " AND finished_at IS NOT NULL AND opens_at IS NOT NULL GROUP BY +origin",
            *(now, user_id, guild_id),
        )
        return {origin: ApartTally(games, int(wins), mean) for origin, games, wins, mean in rows}


def _against(stored: str) -> Level | None:
    return None if stored == AGAINST_PEOPLE else Level(stored)
