"""The one reminder that a person can ask for before their streak would break."""

from contextlib import suppress

from bot.core.client import EasyPeasy
from bot.deals.model import SEAT
from bot.discord_io import faults
from bot.features.daily import screens
from bot.features.daily.model import DailyAttempt
from bot.features.daily.service import DailyDeals
from bot.infra import calendar
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.text.catalogue import language
from bot.tables.model.location import NO_GUILD
from bot.tables.refusals import RefusedError

REMINDER = "streak"
"""This names the preference and the job. The job's key is the table of the streak's last deal."""
NOTICE = 4 * 3600
SPREAD = 3600
"""Direct messages go out slowly, so reminders are spread over this many seconds."""
RETRY_SECONDS = 60


class StreakReminders:
    """Sends a direct message on the evening after the last deal, if none has followed it."""

    def __init__(self, bot: EasyPeasy, deals: DailyDeals) -> None:
        self._bot = bot
        self._deals = deals

    async def schedule(self, user_id: int) -> None:
        is_wanted = self._bot.direct.are_wanted_by(user_id, REMINDER)
        if is_wanted and (last := await self._deals.last_of_a_streak(user_id)):
            due = await self._last_chance(user_id, last) - NOTICE + int(last.table_id, 16) % SPREAD
            if due > self._bot.now():
                await self._bot.jobs.schedule(REMINDER, last.table_id, due)

    async def run(self, table_id: str) -> float | None:
        try:
            with suppress(RefusedError, UnreadableTableError):  # The table may have been erased.
                await self._remind(table_id)
        except faults.DISCORD_ERRORS:
            return self._bot.now() + RETRY_SECONDS
        return None

    async def _remind(self, table_id: str) -> None:
        bot, table = self._bot, (await self._bot.tables.get(table_id)).table
        if (user_id := table.players[SEAT].user_id) is None:
            return
        last = await self._deals.last_of_a_streak(user_id)
        if last is None or last.table_id != table_id:
            return
        until, zone = (
            await self._last_chance(user_id, last),
            await self._deals.zone(NO_GUILD, user_id),
        )
        if bot.now() < until and not self._deals.is_void(last.day + calendar.A_DAY, zone):
            say = language(bot.store.preferences.of(user_id).language or table.options.language)
            screen = screens.reminder(say, last.streak, until)
            await bot.direct.send(user_id, screen, f"{table_id}streak", REMINDER)

    async def _last_chance(self, user_id: int, last: DailyAttempt) -> float:
        zone = await self._deals.zone(NO_GUILD, user_id)
        return calendar.day_span(last.day + calendar.A_DAY, zone)[1]
