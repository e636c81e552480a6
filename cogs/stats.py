"""/stats, and /leaderboard in private, in public or as a file."""

import asyncio
from datetime import date

import discord
from discord import app_commands

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only, slash
from bot.deals.series_screens import PAGE_SIZE
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.options import Option
from bot.discord_io.parts import GOLD, Screen, box, file, notice, rows, text
from bot.discord_io.registration import choices
from bot.discord_io.reply import Reply
from bot.features.daily import exports as daily
from bot.features.stats import controls
from bot.features.stats import screens as statistics
from bot.features.stats.news import ScheduledNews
from bot.features.stats.progress import with_progress
from bot.features.stats.screens import TODAY
from bot.features.stats.service import ALL_TIME, NEWS, StatsService
from bot.features.stats.spreadsheet import MOST_ROWS
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.render.charts import draw_progress, draw_rating
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person

PERIOD = Option(
    "period", dict.fromkeys(("this-week", "last-week", "this-month", "last-month", ALL_TIME, TODAY))
)
COSTLY = 20
"""A public post or an export spends this much of their shared allowance: two fit in a minute."""


class Statistics(Cog):
    """Shows a person's figures and a server's rankings."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.deals = daily.DailyDeals(bot.tables, bot.store, bot.uptime)
        self.weeks = daily.Weeks(self.deals, bot.store, bot.uptime)
        self.seasons = StatsService(bot.tables, bot.store, self.deals, self.weeks, bot.now)
        news = ScheduledNews(bot, self.seasons, self.deals, self.weeks)
        bot.tables.result_listeners.append(self.seasons.season_statements)
        bot.jobs.handlers[NEWS] = news.run
        bot.settings_listeners.append(news.schedule)

    @slash("leaderboard")
    @servers_only
    @app_commands.choices(period=choices(PERIOD))
    async def leaderboard(self, reply: Reply, period: str | None = None) -> None:
        if period is None:
            is_rated = await self.seasons.table(reply.guild_id, ALL_TIME, 0, 1)
            period = ALL_TIME if is_rated else "this-week"
        month = calendar.month_of(today := await self.deals.today(reply.guild_id))
        named = {"this-month": month, "last-month": calendar.month_before(month)}
        await self.ranks_of(reply, (named | statistics.weeks_by_name(today)).get(period, period), 0)

    @clicked(daily.WEEK)
    async def week(self, reply: Reply, monday: date) -> None:
        await self.ranks_of(reply, str(monday), 0)

    @clicked(controls.RANKS_OF)
    async def ranks_of(self, reply: Reply, period: str, page: int) -> None:
        await self.bot.nicknames.follow(reply.guild_id, reply.person)
        shown, has_more = await self._page(reply, reply.say, period, page)
        today = await self.deals.today(reply.guild_id)
        months = await self.seasons.months_with_games(reply.guild_id)
        is_manager = reply.interaction.permissions.manage_guild
        menus = statistics.period_controls(reply.say, period, today, months, is_manager=is_manager)
        if period == TODAY:
            earlier = await self.deals.latest_open_to_replay(reply.person.id, today)
            menus += rows(daily.replay(reply.say, earlier))
        screen = Screen(
            *shown.items,
            *statistics.page_buttons(reply.say, period, page, has_more),
            *(() if reply.guild_id == NO_GUILD else menus),
        )
        await reply.update(screen)

    @clicked(controls.POST_RANKS)
    async def post(self, reply: Reply, period: str) -> None:
        self.tables.rate_limiter.spend(reply.person.id, COSTLY, "ranking")
        shown, _ = await self._page(reply, await self.bot.public_language(reply), period, 0)
        await reply.announce(shown)

    @clicked(controls.POST_DAY)
    async def post_day(self, reply: Reply, day: date) -> None:
        self.tables.rate_limiter.spend(reply.person.id, COSTLY, "ranking")
        say = await self.bot.public_language(reply)
        ranking = await self.deals.ranking(
            reply.guild_id, min(day, await self.deals.today(reply.guild_id))
        )
        await reply.announce(Screen(box(GOLD, *daily.ranking_lines(say, ranking, reply.person.id))))

    @clicked(controls.EXPORT)
    async def export(self, reply: Reply, period: str) -> None:
        if period == TODAY or statistics.is_week(period):
            raise UnknownControlError
        if not (reply.guild_id and reply.interaction.permissions.manage_guild):
            await reply.private(notice(reply.say("export-managers-only")))
            return
        self.tables.rate_limiter.spend(reply.person.id, COSTLY, "ranking")
        say, can_see = reply.say, self.bot.visibility.of(reply).can_see
        export = await self.seasons.export(reply.guild_id, period, reply.person.id, can_see)
        said = say("exported") if export.is_whole else say("exported-in-part", rows=MOST_ROWS)
        hidden = say("games-hidden", count=export.hidden_games) if export.hidden_games else None
        attached = file(say, f"easy-peasy-{period}.csv", export.data)
        await reply.private(Screen(text(said, hidden), attached))

    async def _page(
        self, reply: Reply, say: Language, period: str, page: int
    ) -> tuple[Screen, bool]:
        """Return one page of the ranking, and whether another page follows it."""
        guild_id = reply.guild_id
        if period == TODAY:
            ranking = await self.deals.ranking(guild_id, await self.deals.today(guild_id))
            return Screen(box(GOLD, *daily.ranking_lines(say, ranking, reply.person.id))), False
        if statistics.is_week(period):
            if guild_id == NO_GUILD:  # Those who play outside any server are strangers.
                raise UnknownControlError
            monday = calendar.monday_of(date.fromisoformat(period))
            week = await self.weeks.table(guild_id, monday, reply.person.id, page)
            has_more = len(week.lines) > (page + 1) * PAGE_SIZE
            return Screen(box(GOLD, *daily.week_lines(say, week))), has_more
        ranked = await self.seasons.table(guild_id, period, page * PAGE_SIZE, PAGE_SIZE + 1)
        return statistics.leaderboard(say, period, ranked[:PAGE_SIZE]), len(ranked) > PAGE_SIZE

    @slash("stats")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        self.tables.rate_limiter.spend(reply.person.id)
        # All direct messages share one tally, so there a person sees only their own.
        subject = player if player and reply.guild_id != NO_GUILD else reply.interaction.user
        if isinstance(subject, discord.Member):
            await self.bot.nicknames.follow(
                reply.guild_id, Person(subject.id, subject.display_name)
            )
        figures = await self.seasons.figures.stats(reply.guild_id, subject.id)
        chart = await asyncio.to_thread(draw_rating, figures.ratings) if figures.ratings else None
        achievements = await self.seasons.achievements(reply.guild_id, subject.id, reply.person.id)
        screen = statistics.stats(reply.say, subject.display_name, figures, achievements, chart)
        is_own = subject.id == reply.person.id
        await reply.private(await self._with_progress(reply, screen) if is_own else screen)

    async def _with_progress(self, reply: Reply, screen: Screen) -> Screen:
        """Add the person's progress, which spans all servers and so is for them alone."""
        user_id, now = reply.person.id, self.bot.now()
        games = await self.seasons.figures.progress(user_id, now)
        if waiting := await self.bot.store.judgements.ask_for(user_id, now):
            self.tables.judge.wake()
        figures = [each.given_away for each in games]
        chart = await asyncio.to_thread(draw_progress, figures) if len(games) > 1 else None
        return with_progress(reply.say, screen, games, waiting, chart)
