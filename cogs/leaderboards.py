"""/leaderboard: all time, a month or today's deal, in private, in public or as a file."""

from discord import app_commands

from bot.model import calendar
from bot.model.location import NO_GUILD
from bot.seasons.export import MOST_ROWS
from bot.seasons.service import ALL_TIME
from bot.text.catalogue import Language
from bot.ui import controls
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.options import Option
from bot.ui.registration import choices
from bot.ui.reply import Reply
from bot.ui.screens import daily, statistics
from bot.ui.screens.parts import GOLD, Screen, box, file, notice, rows, text
from bot.ui.screens.statistics import PAGE_SIZE, TODAY

PERIOD = Option("period", dict.fromkeys(("this-month", "last-month", ALL_TIME, TODAY)))
COSTLY = 20
"""Of a person's allowance, for a public post or a file: two a minute."""


class Leaderboards(Cog):
    """Shows a server's rankings."""

    @slash("leaderboard")
    @servers_only
    @app_commands.choices(period=choices(PERIOD))
    async def leaderboard(self, reply: Reply, period: str = ALL_TIME) -> None:
        month = await self.bot.seasons.this_month(reply.guild_id)
        months = {"this-month": month, "last-month": calendar.month_before(month)}
        await self.ranks_of(reply, months.get(period, period), 0)

    @clicked(controls.LEADERBOARD_PAGE)
    async def ranks(self, reply: Reply, page: int) -> None:
        await self.ranks_of(reply, ALL_TIME, page)

    @clicked(controls.RANKS_OF)
    async def ranks_of(self, reply: Reply, period: str, page: int) -> None:
        await self.bot.nicknames.follow(reply.guild_id, reply.person)
        shown, has_more = await self._page(reply, reply.say, period, page)
        month = await self.bot.seasons.this_month(reply.guild_id)
        months = await self.bot.seasons.months_with_games(reply.guild_id)
        is_manager = reply.interaction.permissions.manage_guild
        menus = statistics.period_controls(reply.say, period, month, months, is_manager=is_manager)
        if period == TODAY:
            today = await self.bot.daily.today(reply.guild_id)
            earlier = await self.bot.daily.latest_open_to_replay(reply.person.id, today)
            menus += rows(daily.replay(reply.say, earlier))
        screen = Screen(
            *shown.items,
            *statistics.page_buttons(reply.say, period, page, has_more),
            *(() if reply.guild_id == NO_GUILD else menus),
        )
        await reply.update(screen)

    @clicked(controls.POST_RANKS)
    async def post(self, reply: Reply, period: str) -> None:
        self.tables.allowance.spend(reply.person.id, COSTLY)
        shown, _ = await self._page(reply, await self.bot.public_language(reply), period, 0)
        await reply.announce(shown)

    @clicked(controls.EXPORT)
    async def export(self, reply: Reply, period: str) -> None:
        if period == TODAY:
            raise controls.UnknownControlError
        if not (reply.guild_id and reply.interaction.permissions.manage_guild):
            await reply.private(notice(reply.say("export-managers-only")))
            return
        self.tables.allowance.spend(reply.person.id, COSTLY)
        say, can_see = reply.say, self.bot.visibility.of(reply).can_see
        export = await self.bot.seasons.export(reply.guild_id, period, reply.person.id, can_see)
        said = say("exported") if export.is_whole else say("exported-in-part", rows=MOST_ROWS)
        hidden = say("games-hidden", count=export.hidden_games) if export.hidden_games else None
        attached = file(say, f"easy-peasy-{period}.csv", export.data)
        await reply.private(Screen(text(said, hidden), attached))

    async def _page(
        self, reply: Reply, say: Language, period: str, page: int
    ) -> tuple[Screen, bool]:
        """And whether there is a next one."""
        guild_id = reply.guild_id
        if period == TODAY:
            ranking = await self.bot.daily.ranking(guild_id, await self.bot.daily.today(guild_id))
            return Screen(box(GOLD, *daily.ranking_lines(say, ranking, reply.person.id))), False
        ranked = await self.bot.seasons.table(guild_id, period, page * PAGE_SIZE, PAGE_SIZE + 1)
        return statistics.leaderboard(say, period, ranked[:PAGE_SIZE]), len(ranked) > PAGE_SIZE


setup = Leaderboards.add_to
