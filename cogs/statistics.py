"""/stats."""

import asyncio

import discord

from bot.model.location import NO_GUILD
from bot.model.table import Person
from bot.render.charts import draw_rating
from bot.ui.cog import Cog, slash
from bot.ui.reply import Reply
from bot.ui.screens import statistics


class Statistics(Cog):
    """Shows a person's figures, in private."""

    @slash("stats")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        self.tables.allowance.spend(reply.person.id)
        # All direct messages share one tally, so there a person sees only their own.
        subject = player if player and reply.guild_id != NO_GUILD else reply.interaction.user
        if isinstance(subject, discord.Member):
            await self.bot.nicknames.follow(
                reply.guild_id, Person(subject.id, subject.display_name)
            )
        figures = await self.bot.store.results.stats(reply.guild_id, subject.id)
        chart = await asyncio.to_thread(draw_rating, figures.ratings) if figures.ratings else None
        streak = await self.bot.daily.streak(reply.guild_id, subject.id)
        renown = await self.bot.seasons.renown(reply.guild_id, subject.id, reply.person.id, streak)
        await reply.private(
            statistics.stats(reply.say, subject.display_name, figures, renown, chart)
        )


setup = Statistics.add_to
