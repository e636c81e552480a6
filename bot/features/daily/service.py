"""What people can do with the daily deal."""

from datetime import date
from functools import partial

from bot.deals.model import SEAT, DealRefusal, has_score
from bot.deals.service import SharedDeals
from bot.features.daily.model import ORIGIN, DailyAttempt, DayRanking, deals_of
from bot.features.daily.store import DailyStore
from bot.infra import calendar
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

STREAKS_SHOWN = 3


class DailyDeals:
    """The service that starts, scores and ranks attempts at the daily deal."""

    def __init__(self, tables: Tables, store: Store, uptime: Uptime) -> None:
        self._tables = tables
        self._guilds = store.guilds
        self._store = DailyStore(store)
        self.finished_in = self._store.finished_in
        self.enter = self._store.enter
        self._deals = SharedDeals(tables, store, uptime)
        self._uptime = uptime
        self._now = uptime.now

    async def today(self, guild_id: int) -> date:
        return calendar.local(self._now(), (await self._guilds.settings(guild_id)).timezone).date()

    async def attempt(self, guild_id: int, person: Person) -> DailyAttempt:
        """Return today's attempt, starting it if need be, and enter it in this server's ranking."""
        day = await self.today(guild_id)
        await self._require_valid(guild_id, day)
        begun = await self._deals.begin(deals_of(day), guild_id, person)
        await self.enter(guild_id, day, person)
        return await self._attempt_on(day, person.id) or DailyAttempt(day, begun.table_id, None, 0)

    async def unplayed(self, guild_id: int, user_id: int) -> tuple[date, float] | None:
        """Return today's date and its end, if the person has yet to begin its deal."""
        zone = (await self._guilds.settings(guild_id)).timezone
        day = calendar.local(self._now(), zone).date()
        if self._is_void(day, zone) or not await self._deals.is_new_to(deals_of(day), user_id):
            return None
        return day, calendar.day_span(day, zone)[1]

    async def settle(self, table_id: str) -> None:
        """Store the score and streaks of a daily game. This runs as a job when its table closes."""
        table = await self._deals.settle(table_id)
        if table and (user_id := table.players[SEAT].user_id) and has_score(table):
            day = date.fromisoformat(table.origin_id)
            # Time zones let a person finish later deals first, so recount those streaks too.
            days = [day + later * calendar.A_DAY for later in range(calendar.DAYS_OPEN_AT_ONCE)]
            links = {each: await self._served_day_before(table.guild_id, each) for each in days}
            await self._store.count_streaks(user_id, links)

    async def result(self, table_id: str, user_id: int) -> DailyAttempt:
        table = (await self._tables.get(table_id)).table
        if table.origin != ORIGIN or table.seat_of(user_id) is None:
            raise RefusedError(Refusal.OUT_OF_SIGHT)
        await self._require_valid(table.guild_id, date.fromisoformat(table.origin_id))
        await self.settle(table_id)  # The job that stores the score may not have run yet.
        attempt = await self._attempt_on(date.fromisoformat(table.origin_id), user_id)
        if attempt is None or attempt.total is None:
            raise RefusedError(Refusal.NOT_FINISHED)
        return attempt

    async def ranking(self, guild_id: int, day: date) -> DayRanking:
        is_void = self._is_void(day, (await self._guilds.settings(guild_id)).timezone)
        places = [] if guild_id == NO_GUILD or is_void else await self._store.places(guild_id, day)
        streaks = sorted(
            (each for each in places if each.streak > 1), key=lambda each: -each.streak
        )
        par = sum(await self._deals.par(deals_of(day)))
        return DayRanking(day, par, places, streaks[:STREAKS_SHOWN], is_void)

    async def streak(self, guild_id: int, user_id: int) -> int:
        """Return the person's current streak, which lasts until they miss a whole day."""
        since = await self._served_day_before(guild_id, await self.today(guild_id))
        return await self._store.streak_since(user_id, since)

    async def left_unfinished(self, user_id: int, today: date) -> DailyAttempt | None:
        """Return yesterday's attempt if it is still open and can still get a score."""
        attempt = await self._attempt_on(today - calendar.A_DAY, user_id)
        if attempt and self._now() < calendar.over_everywhere(attempt.day):
            open_ids = {table.id for table in await self._tables.of_person(user_id)}
            return attempt if attempt.table_id in open_ids else None
        return None

    async def latest_open_to_replay(self, user_id: int, today: date) -> DailyAttempt | None:
        for attempt in await self._store.attempts(user_id, today, 4):
            if attempt.total is not None and self._now() >= calendar.over_everywhere(attempt.day):
                return attempt
        return None

    async def _served_day_before(self, guild_id: int, day: date) -> date:
        """Return the previous day, skipping lost and void days so that they break no streak."""
        zone = (await self._guilds.settings(guild_id)).timezone
        day -= calendar.A_DAY
        was_away = partial(self._uptime.was_mostly_away, guild_id)
        while was_away(*calendar.day_span(day, zone)) or self._is_void(day, zone):
            day -= calendar.A_DAY
        return day

    def _is_void(self, day: date, zone: str) -> bool:
        return self._uptime.voids(calendar.day_span(day, zone)[0], calendar.over_everywhere(day))

    async def _require_valid(self, guild_id: int, day: date) -> None:
        if self._is_void(day, (await self._guilds.settings(guild_id)).timezone):
            raise RefusedError(DealRefusal.VOID)

    async def _attempt_on(self, day: date, user_id: int) -> DailyAttempt | None:
        return next((a for a in await self._store.attempts(user_id, day, 1) if a.day == day), None)
