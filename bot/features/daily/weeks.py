"""A server's week of daily deals: its table, its champions, and what each morning has to tell."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from math import inf

from bot.deals import series
from bot.deals.model import NO_SCORE, sharpest
from bot.deals.screens import SHARPEST_SHOWN
from bot.deals.series import Line, Score
from bot.deals.series_screens import page_of
from bot.features.daily.model import DAYS_COUNTED, Morning, Week
from bot.features.daily.service import DailyDeals
from bot.features.daily.store import DailyStore, DayOfAWeek
from bot.infra import calendar
from bot.infra.calendar import A_DAY, A_WEEK
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

Day = tuple[DayOfAWeek | None, int, bool]
"""A day of a table is its entries, its par, and whether someone without a total has missed it."""


class Weeks:
    """Works a week's table out from its entries when it is asked for. Only titles are stored."""

    def __init__(self, deals: DailyDeals, store: Store, uptime: Uptime) -> None:
        self._deals = deals
        self._store = DailyStore(store)
        self._uptime = uptime
        self.won_by = self._store.weeks_won

    async def table(
        self, guild_id: int, monday: date, user_id: int | None = None, page: int = 0
    ) -> Week:
        zone, now = await self._deals.zone(guild_id), self._uptime.now()
        entries, today = await self._store.week(guild_id, monday), calendar.local(now, zone).date()
        days: list[Day] = []
        for day in (monday + number * A_DAY for number in range(A_WEEK.days)):
            if day > max([today - A_DAY, *entries]):
                break
            if self._deals.is_void(day, zone):
                days.append((None, 0, False))
            else:
                par = await self._deals.par(day) if day in entries else 0
                days.append((entries.get(day), par, day < today))
        (lines, sharp), reader = _standings(tuple(days)), await self._store.number_of(user_id)
        shown = page_of(lines, page, reader)
        names = await self._store.names(guild_id, [*(each.number for each in shown), *sharp])
        own = next((each for each in shown if each.number == reader), None)
        is_final = now >= await self._deals.closes_at(guild_id, _sunday(monday))
        return Week(monday, lines, shown, names, own, is_final, sharp)

    async def crown(self, key: str) -> float | None:
        """Store a week's champions, or return when that can be done. This is a job."""
        guild_id, monday = int(key.split()[0]), date.fromisoformat(key.split()[1])
        if (closes_at := await self._deals.close(guild_id, _sunday(monday))) > self._uptime.now():
            return closes_at
        week = await self.table(guild_id, monday)
        await self._store.crown(guild_id, monday, series.winners(week.lines))
        return None

    async def morning(self, guild_id: int, yesterday: date, last_told: date) -> Morning | None:
        """Gather the news since the post about `last_told`. Return None if no post is due."""
        ranking = await self._deals.ranking(guild_id, yesterday)
        is_alive = await self._store.was_played(guild_id, yesterday - A_WEEK, yesterday)
        if ranking.is_void or not is_alive:
            return None
        monday = calendar.monday_of(yesterday + A_DAY)
        ended_at = await self._deals.closes_at(guild_id, monday - A_DAY)
        # After a restore, the week's champion may have been named already.
        is_news = last_told < monday - A_DAY and not self._uptime.voids(ended_at, inf)
        crowned = await self.table(guild_id, monday - A_WEEK) if is_news else None
        running = await self.table(guild_id, monday) if monday <= yesterday else None
        return Morning(ranking, _if_scored(crowned), _if_scored(running))


@lru_cache(maxsize=32)
def _standings(days: tuple[Day, ...]) -> tuple[Sequence[Line], dict[int, float]]:
    """Rank everyone who has begun a deal that week. A big club's table is asked for often."""
    totals = [entries.by_person() if entries else {} for entries, _, _ in days]
    field = sorted({person for day in totals for person in day})
    scores: dict[int, list[Score | None]] = {person: [] for person in field}
    for day, (_, par, is_past) in zip(totals, days, strict=True):
        of_the_day = series.scores_of([day.get(person, NO_SCORE) for person in field], par)
        for person, score in zip(field, of_the_day, strict=True):
            scores[person].append(score if is_past or score.total is not None else None)
    lines = series.standings(scores, DAYS_COUNTED)
    found, least = sharpest({each.number: series.usual_loss(each, DAYS_COUNTED) for each in lines})
    return lines, dict.fromkeys(found[:SHARPEST_SHOWN], least)


def _sunday(monday: date) -> date:
    return monday + A_WEEK - A_DAY


def _if_scored(week: Week | None) -> Week | None:
    return week if week and series.winners(week.lines) else None
