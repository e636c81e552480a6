"""/daily, and sharing its result."""

from contextlib import suppress

from bot.model.daily import Attempt
from bot.model.table import Origin
from bot.tables.refusals import RefusedError
from bot.ui import controls
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import daily as screens


class Daily(Cog):
    """Starts, resumes or sums up today's game, wholly in private."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.jobs.handlers[Origin.DAILY] = self.bot.daily.settle

    @clicked(controls.DAILY)
    async def daily(self, reply: Reply) -> None:
        deals, user_id = self.bot.daily, reply.person.id
        attempt = await deals.attempt(reply.guild_id, reply.person)
        with suppress(RefusedError):  # Its table is gone with its server's data.
            if (await self.tables.get(attempt.table_id)).table.is_running:
                async with self.panel(reply, attempt.table_id, fresh=True):
                    pass
                if earlier := await deals.left_unfinished(user_id, attempt.day):
                    await reply.private(screens.unfinished(reply.say, earlier))
                return
            attempt = await deals.result(attempt.table_id, user_id)
        await self._sum_up(reply, attempt)

    daily_command = slash("daily")(daily)

    @clicked(controls.DAILY_RESULT)
    async def daily_result(self, reply: Reply, table_id: str) -> None:
        """It begins no game, even if the day has turned since."""
        await self._sum_up(reply, await self.bot.daily.result(table_id, reply.person.id))

    @clicked(controls.SHARE)
    async def share(self, reply: Reply, table_id: str) -> None:
        attempt = await self.bot.daily.result(table_id, reply.person.id)
        par = (await self.tables.get(table_id)).table.par or 0
        say = await self.bot.public_language(reply)
        async with self.bot.daily.sharing(reply.guild_id, attempt.day, reply.person):
            await reply.announce(screens.shared(say, reply.person.name, attempt, par))

    async def _sum_up(self, reply: Reply, attempt: Attempt) -> None:
        ranking = await self.bot.daily.ranking(reply.guild_id, attempt.day)
        earlier = await self.bot.daily.latest_open_to_replay(reply.person.id, attempt.day)
        await reply.private(screens.result(reply.say, attempt, ranking, reply.person.id, earlier))


setup = Daily.add_to
