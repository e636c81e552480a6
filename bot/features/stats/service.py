"""The service behind leaderboards, monthly seasons, achievements and exports."""

from collections.abc import Awaitable, Callable, Sequence
from math import inf

from bot.features.challenges.exports import ChallengeStore
from bot.features.daily.exports import DailyDeals, Weeks
from bot.features.sign_ups.exports import CompetitionStore
from bot.features.stats.export import Export, Exporter
from bot.features.stats.model import Achievements, Ranked
from bot.features.stats.months import spans_of
from bot.features.stats.season_store import SeasonStore, season_statement, share_of
from bot.features.stats.store import StatsStore
from bot.infra import calendar
from bot.infra.storage.statements import Statement
from bot.tables.model.location import Location
from bot.tables.model.results import Result
from bot.tables.model.table import Table
from bot.tables.service import Tables
from bot.tables.storage.store import Store

ALL_TIME = "all"
MOST_CHAMPIONS = 10
MONTHS_OFFERED = 21
NEWS = "news"
"""This job sends a server's scheduled posts. Its key is the server's id."""


class StatsService:
    """Answers questions about rankings. A `period` is ALL_TIME or a month such as `2027-01`."""

    def __init__(
        self,
        tables: Tables,
        store: Store,
        deals: DailyDeals,
        weeks: Weeks,
        now: Callable[[], float],
    ) -> None:
        self.figures = StatsStore(store)
        self.months = SeasonStore(store)
        self._competitions = CompetitionStore(store)
        self._exporter = Exporter(tables, store, now)
        self._weeks = weeks
        self._challenges = ChallengeStore(store)
        self._deals = deals
        self._guilds = store.guilds
        self._now = now

    async def season_statements(
        self, table: Table, results: Sequence[Result], now: float
    ) -> list[Statement]:
        """Return the statements that add a finishing game to its players' monthly scores."""
        month = calendar.month_of(calendar.local(now, await self._zone(table.guild_id)))
        return [
            season_statement(table.guild_id, each.user_id, share_of(table, each, month))
            for each in results
            if each.rating
        ]

    async def this_month(self, guild_id: int) -> str:
        return calendar.month_of(calendar.local(self._now(), await self._zone(guild_id)))

    async def table(self, guild_id: int, period: str, skip: int, count: int) -> list[Ranked]:
        if period == ALL_TIME:
            return await self.figures.leaderboard(guild_id, skip, count)
        spans = spans_of(period, await self._guilds.settings(guild_id))
        return await self.months.table(guild_id, period, spans, skip, count)

    async def months_with_games(self, guild_id: int) -> list[str]:
        return await self.months.latest_months(guild_id, MONTHS_OFFERED)

    async def podium(self, guild_id: int, month: str) -> list[Ranked]:
        best = await self.table(guild_id, month, 0, MOST_CHAMPIONS)
        return [each for each in best if each.place <= 3 and not each.is_provisional]

    async def achievements(self, guild_id: int, user_id: int, asker_id: int) -> Achievements:
        month = await self.this_month(guild_id)
        is_rival = asker_id != user_id
        won = await self._competitions.won_by(guild_id, user_id)
        return Achievements(
            await self.figures.rank(guild_id, user_id),
            await self.months.months_won(guild_id, user_id, month),
            won.get("tournament", 0),
            await self._deals.streak(guild_id, user_id),
            await self._weeks.won_by(guild_id, user_id),
            won.get("league", 0),
            await self.figures.records(guild_id, user_id, self._now()),
            await self.figures.head_to_head(guild_id, user_id, asker_id) if is_rival else (0, 0),
            await self._challenges.record(guild_id, user_id, asker_id),
        )

    async def export(
        self,
        guild_id: int,
        period: str,
        user_id: int,
        can_see: Callable[[Location], Awaitable[bool]],
    ) -> Export:
        settings = await self._guilds.settings(guild_id)
        spans = [(0.0, inf)] if period == ALL_TIME else spans_of(period, settings)
        return await self._exporter.export(guild_id, spans, settings.timezone, user_id, can_see)

    async def _zone(self, guild_id: int) -> str:
        return (await self._guilds.settings(guild_id)).timezone
