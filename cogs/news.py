"""The posts that a manager can turn on: each morning's ranking, and each month's champions."""

from bot.model import calendar
from bot.model.options import ServerSettings
from bot.seasons.service import NEWS
from bot.text.catalogue import language
from bot.ui import faults
from bot.ui.cog import Cog
from bot.ui.screens import daily, statistics
from bot.ui.screens.parts import Screen

RETRY_SECONDS = 60
CHAMPIONS_UNTIL = 7
"""The last day of a month on which the one before is news."""


class ScheduledNews(Cog):
    """One stored job for each server that has chosen a channel."""

    async def cog_load(self) -> None:
        self.bot.jobs.handlers[NEWS] = self._morning

    async def _morning(self, key: str) -> float | None:
        settings = await self.bot.store.guilds.settings(int(key))
        if settings.news_channel is None:
            return None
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
        if is_news and (podium := await self.bot.seasons.podium(guild_id, month)):
            await self._post_once(
                guild_id, channel_id, "month", month, statistics.champions(say, month, podium)
            )
        if (
            settings.mornings
            and (ranking := await self.bot.daily.ranking(guild_id, yesterday)).places
        ):
            await self._post_once(
                guild_id, channel_id, "day", str(yesterday), daily.morning(say, ranking)
            )

    async def _post_once(
        self, guild_id: int, channel_id: int, kind: str, period: str, screen: Screen
    ) -> None:
        guilds = self.bot.store.guilds
        if period > await guilds.last_announced(guild_id, kind):
            nonce = f"{period}:{guild_id:x}"[-25:]
            async with self.bot.announcer.posting(channel_id, screen, nonce):
                await guilds.note_announced(guild_id, kind, period)


setup = ScheduledNews.add_to
