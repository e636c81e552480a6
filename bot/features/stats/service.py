"""The service behind leaderboards, monthly seasons, achievements and exports."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.features.challenges.exports import ChallengeStore
from bot.features.daily.exports import DailyDeals
from bot.features.stats import spreadsheet
from bot.features.stats.model import Achievements, ExportedResult, Ranked
from bot.features.stats.season_store import SeasonStore, season_statement, share_of
from bot.features.stats.store import StatsStore
from bot.features.tournaments.exports import TournamentStore
from bot.infra import calendar
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.storage.statements import Statement
from bot.tables.model.location import Location
from bot.tables.model.results import Result, final_places
from bot.tables.model.table import Table
from bot.tables.refusals import RefusedError
from bot.tables.rules import play
from bot.tables.service import Tables
from bot.tables.storage.store import Store

ALL_TIME = "all"
MOST_CHAMPIONS = 10
MONTHS_OFFERED = 23
NEWS = "news"
"""This job sends a server's scheduled posts. Its key is the server's id."""


class Export(NamedTuple):
    """A file of results."""

    data: bytes
    is_whole: bool
    hidden_games: int
    """This many games were left out, because whoever asked cannot see where they were played."""


class StatsService:
    """Answers questions about rankings. A `period` is ALL_TIME or a month such as `2027-01`."""

    def __init__(
        self, tables: Tables, store: Store, deals: DailyDeals, now: Callable[[], float]
    ) -> None:
        self.figures = StatsStore(store)
        self.months = SeasonStore(store)
        self._tournaments = TournamentStore(store)
        self._challenges = ChallengeStore(store)
        self._deals = deals
        self._tables = tables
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
        span = calendar.month_span(period, await self._zone(guild_id))
        return await self.months.table(guild_id, period, span, skip, count)

    async def months_with_games(self, guild_id: int) -> list[str]:
        return await self.months.latest_months(guild_id, MONTHS_OFFERED)

    async def podium(self, guild_id: int, month: str) -> list[Ranked]:
        best = await self.table(guild_id, month, 0, MOST_CHAMPIONS)
        return [each for each in best if each.place <= 3 and not each.is_provisional]

    async def achievements(self, guild_id: int, user_id: int, asker_id: int) -> Achievements:
        month = await self.this_month(guild_id)
        is_rival = asker_id != user_id
        return Achievements(
            await self.figures.rank(guild_id, user_id),
            await self.months.months_won(guild_id, user_id, month),
            await self._tournaments.won_by(guild_id, user_id),
            await self._deals.streak(guild_id, user_id),
            await self._deals.finished_in(guild_id, user_id),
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
        zone = await self._zone(guild_id)
        since, until = (0, inf) if period == ALL_TIME else calendar.month_span(period, zone)
        rows = await self.figures.exported(guild_id, since, until, spreadsheet.MOST_ROWS + 1)
        is_whole, rows = len(rows) <= spreadsheet.MOST_ROWS, rows[: spreadsheet.MOST_ROWS]
        visible = {each for each in {row.location for row in rows} if await can_see(each)}
        own = {row.table_id for row in rows if row.user_id == user_id}
        shown = [row for row in rows if row.location in visible or row.table_id in own]
        hidden = {row.table_id for row in rows} - {row.table_id for row in shown}
        shown = await self._with_the_forgotten(shown)
        return Export(
            await asyncio.to_thread(spreadsheet.as_csv, shown, zone), is_whole, len(hidden)
        )

    async def _with_the_forgotten(self, rows: list[ExportedResult]) -> list[ExportedResult]:
        """Add a nameless line for each forgotten person, worked out from their game's record."""
        whole: list[ExportedResult] = []
        for table_id, of_game in groupby(rows, lambda row: row.table_id):
            whole += of_game
            if (known := whole[-1]).has_forgotten:
                with suppress(UnreadableTableError, RefusedError):
                    state = await self._tables.get(table_id)
                    whole += _nameless(known, state.table, play.game_of(state).results)
        return whole

    async def _zone(self, guild_id: int) -> str:
        return (await self._guilds.settings(guild_id)).timezone


def _nameless(
    known: ExportedResult, table: Table, rounds: Sequence[RoundResult]
) -> Iterator[ExportedResult]:
    places, totals = final_places(table, rounds), scoring.totals(rounds, len(table.players))
    blank = replace(known, user_id=None, name="", rating=None, rating_change=None)
    for seat, each in enumerate(table.players):
        if each.is_person and each.user_id is None:
            yield replace(
                blank,
                place=places[seat],
                points=totals[seat],
                penalty=each.penalty,
                presence=each.presence,
            )
