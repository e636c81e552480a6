"""Each month's scores, as running sums."""

from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from msgspec.structs import asdict

from bot.features.stats.model import GAMES_FOR_A_SEASON, Ranked, SeasonShare
from bot.features.stats.months import Span
from bot.infra.storage.statements import Statement, insert
from bot.tables.model.results import Result
from bot.tables.model.table import Ending, Table
from bot.tables.storage.erasure import Rows
from bot.tables.storage.people import PERSON, id_and_name_in, person_lookup
from bot.tables.storage.store import FeatureStore

AVERAGE_GAMES = 5
"""Each score starts with this many average games, so that neither luck nor volume decides it."""
_IS_FEW = f"games < {GAMES_FOR_A_SEASON}"


def rated_games_of(table: str, condition: str = "1") -> str:
    """Return SQL that counts the rated games of the person and server in a row of `table`."""
    return (
        f"(SELECT count(*) FROM results WHERE results.person = {table}.person"
        f" AND results.guild_id = {table}.guild_id AND results.rating IS NOT NULL AND {condition})"
    )


def ranking_sql(rows: str, score: str, needed: int, in_period: str = "1") -> str:
    """Return SQL for a page of a leaderboard. Whoever has fewer games than `needed` comes last."""
    order = f"ORDER BY games < {needed}, {score} DESC"
    return (
        f"SELECT {id_and_name_in('page')}, {score} AS rating, games AS full_games, place,"
        f" {rated_games_of('page', in_period)} AS games, games < {needed} AS is_provisional"
        f" FROM (SELECT person, guild_id, {score}, games, rank() OVER ({order}) AS place"
        f" FROM {rows} {order} LIMIT ? OFFSET ?) page ORDER BY place, person"
    )


def season_statement(guild_id: int, user_id: int, share: SeasonShare) -> Statement:
    beaten = share.beaten * share.weight
    score = round(1000 * (beaten + AVERAGE_GAMES / 2) / (share.weight + AVERAGE_GAMES))
    return insert(
        "season_scores",
        {"guild_id": guild_id, **asdict(share), "beaten": beaten, "score": score},
        person_lookup(user_id),
        on_conflict="(guild_id, month, person) DO UPDATE SET games = games + :games,"
        " weight = weight + :weight, beaten = beaten + :beaten,"
        f" score = round(1000 * (beaten + :beaten + {AVERAGE_GAMES / 2})"
        f" / (weight + :weight + {AVERAGE_GAMES}))",
    )


class SeasonStore(FeatureStore):
    """Reads the monthly scores."""

    ROWS = (Rows("season_scores", "guild_id, month, person", goes_with_server=True),)

    async def table(
        self, guild_id: int, month: str, spans: Sequence[Span], skip: int, count: int
    ) -> list[Ranked]:
        scores = "season_scores WHERE guild_id = ? AND month = ?"
        within = " OR ".join(["finished_at >= ? AND finished_at < ?"] * len(spans)) or "0"
        sql = ranking_sql(scores, "score", GAMES_FOR_A_SEASON, f"({within})")
        rows = await self._database.read(sql, *chain(*spans), guild_id, month, count, skip)
        return [Ranked(**row) for row in rows]

    async def latest_months(self, guild_id: int, count: int) -> list[str]:
        """List the latest months that have rated games, with one index lookup for each."""
        before = "SELECT max(month) FROM season_scores WHERE guild_id = ? AND month <"
        return await self._column(
            f"WITH RECURSIVE months (found) AS (SELECT ({before} 'z') UNION ALL"
            f" SELECT ({before} found) FROM months WHERE found IS NOT NULL LIMIT ?)"
            " SELECT found FROM months WHERE found IS NOT NULL",
            *(guild_id, guild_id, count),
        )

    async def months_won(self, guild_id: int, user_id: int, before: str) -> int:
        return await self._number(
            "SELECT count(*) FROM season_scores own INDEXED BY seasons_by_person"
            f" WHERE person = {PERSON} AND guild_id = ? AND month < ? AND NOT {_IS_FEW}"
            " AND NOT EXISTS (SELECT 1 FROM season_scores"
            " WHERE guild_id = own.guild_id AND month = own.month"
            f" AND ({_IS_FEW}) = 0 AND score > own.score)",
            *(user_id, guild_id, before),
        )


def share_of(table: Table, result: Result, month: str) -> SeasonShare:
    """Score a game as ratings do: not playing it through is a full loss, and repeats count less."""
    if table.players[result.seat].penalty:
        return SeasonShare(month, beaten=0, weight=1, games=0)
    beaten = fmean(
        (each > result.place) + (each == result.place) / 2 for each in result.rival_places
    )
    # Someone who stayed in a game that others cut short must lose nothing, so only a win counts.
    if not result.was_played or (table.ending is not Ending.PLAYED_OUT and beaten < 1):
        return SeasonShare(month, beaten=0, weight=0, games=0)
    return SeasonShare(month, beaten, result.weight)
