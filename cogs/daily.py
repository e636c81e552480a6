"""/daily, its result, and the jobs that follow a deal."""

from contextlib import suppress
from datetime import date

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, slash
from bot.deals.model import SEAT, DealRefusal
from bot.discord_io.reply import Reply
from bot.features.daily import controls, screens
from bot.features.daily.model import CROWNING, ORIGIN, DailyAttempt
from bot.features.daily.reminders import REMINDER, StreakReminders
from bot.features.daily.service import DailyDeals
from bot.features.daily.weeks import Weeks
from bot.infra import calendar
from bot.table_ui.screens.phrases import closed_line
from bot.table_ui.slots import Unplayed
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import NoticeKind, Table, Title
from bot.tables.refusals import RefusedError
from bot.tables.rules import seating
from bot.tables.storage.announcements import Key


class Daily(Cog):
    """Starts, resumes or sums up today's game, wholly in private."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.deals = DailyDeals(bot.tables, bot.store, bot.uptime)
        self.weeks = Weeks(self.deals, bot.store, bot.uptime)
        self.reminders = StreakReminders(bot, self.deals)
        bot.jobs.handlers[ORIGIN] = self._follow_up
        bot.jobs.handlers[CROWNING] = self.weeks.crown
        bot.jobs.handlers[REMINDER] = self.reminders.run
        bot.unplayed_games[ORIGIN] = self._unplayed
        bot.tables.titles[ORIGIN] = self._title

    async def _follow_up(self, table_id: str) -> None:
        """Store a closed table's score, and put its places on its last panel. This is a job."""
        table = await self.deals.settle(table_id)
        if table is None or (user_id := table.players[SEAT].user_id) is None:
            return
        await self.reminders.schedule(user_id)
        if table.guild_id == NO_GUILD or any(e.kind is NoticeKind.RANKED for e in table.notices):
            return
        day = date.fromisoformat(table.origin_id)
        week = await self.weeks.table(table.guild_id, calendar.monday_of(day), user_id)
        if figures := screens.standing(
            await self.deals.ranking(table.guild_id, day), week, user_id
        ):
            detail = " ".join(map(str, figures))
            await self.tables.note(
                table_id, lambda each: seating.with_notice(each, NoticeKind.RANKED, None, detail)
            )

    @Cog.listener()
    async def on_preferences_changed(self, user_id: int) -> None:
        await self.reminders.schedule(user_id)

    async def _unplayed(self, reply: Reply) -> list[Unplayed]:
        if (today := await self.deals.unplayed(reply.guild_id, reply.person.id)) is None:
            return []
        return [Unplayed(Title(ORIGIN, str(today[0])), today[1], controls.DAILY_OF(today[0]))]

    async def _title(self, table: Table) -> Title:
        return Title(ORIGIN, table.origin_id)

    @clicked(controls.DAILY_OF)
    async def daily_of(self, reply: Reply, day: date) -> None:
        if day >= await self.deals.today(reply.guild_id, reply.person.id):
            await self.daily(reply)
        else:
            ranking = await self.deals.ranking(reply.guild_id, day)
            await reply.private(screens.bygone(reply.say, ranking, reply.person.id))

    @clicked(controls.DAILY)
    async def daily(self, reply: Reply) -> None:
        deals, user_id = self.deals, reply.person.id
        attempt = await deals.attempt(reply.guild_id, reply.person, reply.say.code)
        with suppress(RefusedError):  # The table may have been erased with its server's data.
            if (await self.tables.get(attempt.table_id)).table.is_running:
                await self.show_panel(reply, attempt.table_id)
                if earlier := await deals.left_unfinished(user_id, attempt.day):
                    await reply.private(screens.unfinished(reply.say, earlier))
                return
            attempt = await deals.result(attempt.table_id, user_id)
        await self._sum_up(reply, attempt)

    daily_command = slash("daily")(daily)

    @clicked(controls.DAILY_RESULT)
    async def daily_result(self, reply: Reply, table_id: str) -> None:
        """Show this game's result without starting a game, even if a new day has begun."""
        await self._sum_up(reply, await self.deals.result(table_id, reply.person.id))

    @clicked(controls.SHARE)
    async def share(self, reply: Reply, table_id: str) -> None:
        attempt = await self.deals.result(table_id, reply.person.id)
        par = (await self.tables.get(table_id)).table.par or 0
        say = await self.bot.public_language(reply)
        async with self.bot.announcer.once(Key(reply.guild_id, table_id, "shared")) as is_first:
            if not is_first and reply.guild_id != NO_GUILD:  # Private chats have no such limit.
                raise RefusedError(DealRefusal.SHARED)
            await self.deals.enter(reply.guild_id, attempt.day, reply.person)
            await reply.announce(screens.shared(say, reply.person.name, attempt, par))

    async def _sum_up(self, reply: Reply, attempt: DailyAttempt) -> None:
        guild_id, user_id, week = reply.guild_id, reply.person.id, None
        ranking = await self.deals.ranking(guild_id, attempt.day)
        if guild_id != NO_GUILD:
            week = await self.weeks.table(guild_id, calendar.monday_of(attempt.day), user_id)
        earlier = await self.deals.latest_open_to_replay(user_id, attempt.day)
        _, next_at = calendar.day_span(attempt.day, await self.deals.zone(guild_id, user_id))
        why = reply.say("attempt-unfinished")
        with suppress(RefusedError):  # The table may have been erased with its server's data.
            if attempt.total is None:
                why = closed_line(reply.say, (await self.tables.get(attempt.table_id)).table)
        is_reminded = self.bot.direct.are_wanted_by(user_id, REMINDER)
        summary = screens.Summary(attempt, ranking, week, earlier, why, next_at, is_reminded)
        await reply.private(screens.result(reply.say, summary, user_id))
