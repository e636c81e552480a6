"""The posts that a manager can turn on: each morning's news, and each month's champions."""

from datetime import date

from bot.core.client import EasyPeasy
from bot.discord_io import faults
from bot.features.daily import exports as daily
from bot.features.daily.exports import DailyDeals, Weeks
from bot.features.stats import screens as statistics
from bot.features.stats.service import NEWS, StatsService
from bot.infra import calendar
from bot.infra.text.catalogue import language
from bot.tables.model.options import ServerSettings
from bot.tables.storage.announcements import Key

RETRY_SECONDS = 60
CHAMPIONS_UNTIL = 7
"""Last month's champions are announced no later than this day of the month."""


class ScheduledNews:
    """Sends the scheduled posts, with one stored job for each server that has a news channel."""

    def __init__(
        self, bot: EasyPeasy, seasons: StatsService, deals: DailyDeals, weeks: Weeks
    ) -> None:
        self.bot = bot
        self.seasons = seasons
        self.deals = deals
        self.weeks = weeks

    async def schedule(self, guild_id: int, old: ServerSettings, new: ServerSettings) -> None:
        """Schedule the job before the settings are saved. If they never are, it does no harm."""
        if new.news_channel and (old.news_channel, old.timezone) != (
            new.news_channel,
            new.timezone,
        ):
            due = calendar.next_morning(self.bot.now(), new.timezone)
            await self.bot.jobs.schedule(NEWS, str(guild_id), due)

    async def run(self, key: str) -> float | None:
        settings = await self.bot.store.guilds.settings(int(key))
        if settings.news_channel is None:
            return None
        yesterday = await self.deals.today(int(key)) - calendar.A_DAY
        if (closes_at := await self.deals.close(int(key), yesterday)) > self.bot.now():
            return closes_at  # The post must not name a winner whom someone can still beat.
        try:
            if self.bot.get_guild(int(key)):
                await self._tell(int(key), settings, settings.news_channel)
        except faults.DISCORD_ERRORS:
            return self.bot.now() + RETRY_SECONDS
        return calendar.next_morning(self.bot.now(), settings.timezone)

    async def _tell(self, guild_id: int, settings: ServerSettings, channel_id: int) -> None:
        say = language(settings.language or settings.news_language)
        today = calendar.local(self.bot.now(), settings.timezone).date()
        yesterday, month = today - calendar.A_DAY, calendar.month_before(calendar.month_of(today))
        is_news = settings.champions and today.day <= CHAMPIONS_UNTIL
        post_once = self.bot.announcer.post_once
        if is_news and (podium := await self.seasons.podium(guild_id, month)):
            screen = statistics.champions(say, month, podium)
            await post_once(Key(guild_id, "news", "month"), channel_id, screen, month)
        key = Key(guild_id, "news", "day")
        told = (await self.bot.store.announcements.load(key)).edition
        last_told = date.fromisoformat(told) if told else yesterday - calendar.A_DAY
        if settings.mornings and (news := await self.weeks.morning(guild_id, yesterday, last_told)):
            await post_once(key, channel_id, daily.morning(say, news), str(yesterday))
