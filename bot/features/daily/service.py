"""What people can do with the daily deal."""

from datetime import date
from functools import partial

from bot.deals.model import SEAT, DealRefusal, has_score
from bot.deals.service import SharedDeals
from bot.features.daily.model import ORIGIN, DailyAttempt, DayRanking, closing_time, deals_of
from bot.features.daily.store import DailyStore
from bot.infra import calendar
from bot.infra.text.catalogue import FALLBACK
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import DAY, Person, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

STREAKS_SHOWN = 3
A_DAY_OR_SO = DAY + 4 * 3600
"""A streak goes on if its next deal is finished within this many seconds, whatever the dates."""


class DailyDeals:
    """The service that starts, scores and ranks attempts at the daily deal."""

    def __init__(self, tables: Tables, store: Store, uptime: Uptime) -> None:
        self._tables = tables
        self._guilds = store.guilds
        self._store = DailyStore(store)
        self._deals = SharedDeals(tables, store, uptime)
        self._uptime = uptime
        self._now = uptime.now

    async def zone(self, guild_id: int, user_id: int | None = None) -> str:
        """Return the server's zone. Outside a server, a person keeps that of their last one."""
        if guild_id == NO_GUILD and user_id:
            guild_id = await self._store.last_server(user_id)
        return (await self._guilds.settings(guild_id)).timezone

    async def closes_at(self, guild_id: int, day: date, user_id: int | None = None) -> float:
        earlier = (await self._guilds.settings(guild_id)).earlier_zones
        return closing_time(day, await self.zone(guild_id, user_id), earlier)

    async def today(self, guild_id: int, user_id: int | None = None) -> date:
        return calendar.local(self._now(), await self.zone(guild_id, user_id)).date()

    async def attempt(
        self, guild_id: int, person: Person, language: str = FALLBACK
    ) -> DailyAttempt:
        """Return today's attempt, starting it if need be, and enter it in this server's ranking."""
        zone = await self.zone(guild_id, person.id)
        day = calendar.local(self._now(), zone).date()
        self._require_valid(day, zone)
        # A change of zone can bring back a day that the server has closed, and no longer ranks.
        home = (
            guild_id if self._now() < await self.closes_at(guild_id, day, person.id) else NO_GUILD
        )
        until = closing_time(day, zone)
        begun = await self._deals.begin(deals_of(day), home, person, until, language)
        await self.enter(guild_id, day, person)
        if begun.total is not None:  # The next deal comes later here than where this was played.
            await self._store.prolong(person.id, day, _end_of_next_day(day, zone))
        return await self._attempt_on(day, person.id) or DailyAttempt(day, begun.table_id, None, 0)

    async def enter(self, guild_id: int, day: date, person: Person) -> None:
        """Have this server rank the person's attempt, unless its day has closed."""
        if self._now() < (until := await self.closes_at(guild_id, day, person.id)):
            await self._store.enter(guild_id, day, person, until)

    async def unplayed(self, guild_id: int, user_id: int) -> tuple[date, float] | None:
        """Return today's date and its end, if the person has yet to begin its deal."""
        zone = await self.zone(guild_id, user_id)
        day = calendar.local(self._now(), zone).date()
        if self.is_void(day, zone) or not await self._deals.is_new_to(deals_of(day), user_id):
            return None
        return day, calendar.day_span(day, zone)[1]

    async def settle(self, table_id: str) -> Table | None:
        """Store the score and streaks of a daily game, and return its table if it has a score."""
        table = await self._deals.settle(table_id)
        if not (table and (user_id := table.players[SEAT].user_id) and has_score(table)):
            return None
        day, zone = date.fromisoformat(table.origin_id), await self.zone(table.guild_id, user_id)
        # Time zones let a person finish later deals first, so recount those streaks too.
        days = [day + later * calendar.A_DAY for later in range(calendar.DAYS_OPEN_AT_ONCE)]
        links = {each: self._served_day_before(table.guild_id, each, zone) for each in days}
        await self._store.count_streaks(user_id, links)
        until = max(_end_of_next_day(day, zone), table.active_at + A_DAY_OR_SO)
        await self._store.prolong(user_id, day, until)
        return table

    async def close(self, guild_id: int, day: date) -> float:
        """Return when the server's day closes. From then on, its ranking is complete and final."""
        times = [await self.closes_at(guild_id, day)]
        for table_id, until, is_finished in await self._store.without_total(guild_id, day):
            if is_finished:  # The job that stores the score may not have run yet.
                await self.settle(table_id)
            times.append(until)  # The attempt may have been begun under another zone.
        return max(times)

    async def result(self, table_id: str, user_id: int) -> DailyAttempt:
        table = (await self._tables.get(table_id)).table
        if table.origin != ORIGIN or table.seat_of(user_id) is None:
            raise RefusedError(Refusal.OUT_OF_SIGHT)
        zone = await self.zone(table.guild_id, user_id)
        self._require_valid(date.fromisoformat(table.origin_id), zone)
        await self.settle(table_id)  # The job that stores the score may not have run yet.
        attempt = await self._attempt_on(date.fromisoformat(table.origin_id), user_id)
        if attempt is None or attempt.total is None:
            raise RefusedError(Refusal.NOT_FINISHED)
        return attempt

    async def ranking(self, guild_id: int, day: date) -> DayRanking:
        is_void = self.is_void(day, await self.zone(guild_id))
        places = [] if guild_id == NO_GUILD or is_void else await self._store.places(guild_id, day)
        streaks = sorted(
            (each for each in places if each.streak > 1), key=lambda each: -each.streak
        )
        return DayRanking(day, await self.par(day), places, streaks[:STREAKS_SHOWN], is_void)

    async def par(self, day: date) -> int:
        return await self._deals.par(deals_of(day))

    async def streak(self, guild_id: int, user_id: int) -> int:
        """Return the person's current streak, which lasts until they miss a whole day."""
        zone, now = await self.zone(guild_id, user_id), self._now()
        since = self._served_day_before(guild_id, calendar.local(now, zone).date(), zone)
        return await self._store.streak(user_id, since, now)

    async def last_of_a_streak(self, user_id: int) -> DailyAttempt | None:
        """Return the latest attempt with a score, unless a later one has ended without any."""
        attempts = await self._store.attempts(user_id, date.max, calendar.DAYS_OPEN_AT_ONCE)
        latest = next((e for e in attempts if not self._tables.is_open(e.table_id)), None)
        return latest if latest and latest.total is not None else None

    async def left_unfinished(self, user_id: int, today: date) -> Table | None:
        """Return the table of yesterday's attempt, if it can still get a score."""
        attempt = await self._attempt_on(today - calendar.A_DAY, user_id)
        if attempt and self._tables.is_open(attempt.table_id):
            table = (await self._tables.get(attempt.table_id)).table
            return table if table.is_running and self._now() < (table.closes_at or 0) else None
        return None

    async def latest_open_to_replay(self, user_id: int, today: date) -> DailyAttempt | None:
        for attempt in await self._store.attempts(user_id, today, 4):
            if attempt.total is not None and self._now() >= calendar.over_everywhere(attempt.day):
                return attempt
        return None

    def _served_day_before(self, guild_id: int, day: date, zone: str) -> date:
        """Return the previous day, skipping lost and void days so that they break no streak."""
        day -= calendar.A_DAY
        was_away = partial(self._uptime.was_mostly_away, guild_id)
        while was_away(*calendar.day_span(day, zone)) or self.is_void(day, zone):
            day -= calendar.A_DAY
        return day

    def is_void(self, day: date, zone: str) -> bool:
        return self._uptime.voids(calendar.day_span(day, zone)[0], calendar.over_everywhere(day))

    def _require_valid(self, day: date, zone: str) -> None:
        if self.is_void(day, zone):
            raise RefusedError(DealRefusal.VOID)

    async def _attempt_on(self, day: date, user_id: int) -> DailyAttempt | None:
        return next((a for a in await self._store.attempts(user_id, day, 1) if a.day == day), None)


def _end_of_next_day(day: date, zone: str) -> float:
    return calendar.day_span(day + calendar.A_DAY, zone)[1]
