"""The job that moves a tournament on: it opens threads and tables, and draws the messages."""

import asyncio
from contextlib import AbstractAsyncContextManager
from functools import partial

import discord
from msgspec.structs import replace

from bot.model.hold import HoldReason
from bot.model.table import Origin
from bot.model.tournament import Match, Tournament, Trouble
from bot.tables.refusals import RefusedError
from bot.text.catalogue import language
from bot.tournaments import rules
from bot.tournaments.service import STEP
from bot.ui import faults
from bot.ui.cog import Cog
from bot.ui.match_threads import thread_for
from bot.ui.screens import tournament as screens
from bot.ui.screens.parts import Screen

RETRY_SECONDS = 2.0
OUTAGE_RETRY_SECONDS = 10.0
SHUT_OUT_FOR = 10 * 60


class TournamentSteps(Cog):
    """Each step is stored as it is done, and can be done again without harm."""

    async def cog_load(self) -> None:
        self.bot.jobs.handlers[STEP] = self._step
        self.bot.jobs.handlers[Origin.TOURNAMENT] = self.bot.tournaments.note_table_news
        look_again = partial(
            self.bot.background.set_timer, self, 0, self.bot.tournaments.look_again
        )
        self.bot.uptime.listeners.append(look_again)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Its message or its channel may have been deleted unheard."""
        await self.bot.tournaments.redraw(await self.bot.store.tournaments.all_open())

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._redraw_if_among({event.message_id}, event.guild_id)

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._redraw_if_among(event.message_ids, event.guild_id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.tournaments.redraw(
            await self.bot.store.tournaments.open_in(channel.guild.id)
        )

    async def _redraw_if_among(self, deleted: set[int], guild_id: int | None) -> None:
        for id_ in await self.bot.store.tournaments.open_in(guild_id or 0):
            if (await self.bot.tournaments.get(id_)).message_id in deleted:
                await self.bot.tournaments.redraw([id_])

    async def _step(self, tournament_id: str) -> float | None:
        try:
            guild_id = (await self.bot.tournaments.get(tournament_id)).guild_id
        except RefusedError:
            return None  # It has been erased with its server's data.
        await self.bot.links.check(self.bot.uptime.shard_of(guild_id))
        if self.bot.uptime.obstacle_in(guild_id) is HoldReason.INTERRUPTED:
            return self.bot.now() + OUTAGE_RETRY_SECONDS
        tournament = await self.bot.tournaments.catch_up(tournament_id)
        if (guild := self.bot.get_guild(guild_id)) is None or guild.unavailable:
            return self.bot.now() + SHUT_OUT_FOR
        try:
            tournament = await self._advance(guild, tournament)
        except faults.DISCORD_ERRORS as error:
            self.bot.courier.report("A tournament's step is left for later", error)
            return self.bot.now() + RETRY_SECONDS
        await asyncio.sleep(self.bot.timing.board_rest)  # Changes meanwhile make one edit.
        if tournament.is_open and (_owes_call(tournament) or not tournament.message_id):
            return min(rules.wake_at(tournament) or float("inf"), self.bot.now() + SHUT_OUT_FOR)
        return rules.wake_at(tournament)

    async def _advance(self, guild: discord.Guild, tournament: Tournament) -> Tournament:
        channel, say = (
            guild.get_channel(tournament.channel_id),
            language(tournament.options.language),
        )
        if not isinstance(channel, discord.TextChannel):
            return await self.bot.tournaments.cancel(tournament.id)
        for match in tournament.under_way:
            if tournament.is_open and not (match.is_open or tournament.hold):
                await self._open(channel, tournament, match)
        if tournament.call_id and (_owes_call(tournament) or not tournament.is_checking_in):
            with self.bot.courier.giving_up("An old message could not be deleted"):
                await self.bot.courier.change_as_bot(channel.id, tournament.call_id, None)
            await self.bot.tournaments.note_call(tournament.id, None)
        if (hold := tournament.hold) and _owes_call(tournament):
            call = screens.check_in_call(say, tournament, self.bot.now() + (hold.patience or 0))
            async with self._posting(tournament, call, f"c{tournament.calls_posted}") as message_id:
                if message_id:
                    await self.bot.tournaments.note_call(tournament.id, message_id)
        tournament = await self._draw(await self.bot.tournaments.get(tournament.id))
        if not (tournament.is_open or tournament.is_end_told):
            async with self._posting(tournament, screens.last_post(say, tournament), "end"):
                tournament = await self.bot.tournaments.note_end_told(tournament.id)
        return tournament

    async def _open(
        self, channel: discord.TextChannel, tournament: Tournament, match: Match
    ) -> None:
        if not match.thread_id and match.trouble in (None, Trouble.LOST):
            place = await thread_for(self.bot, channel, tournament, match)
            if isinstance(place, Trouble):
                match = replace(match, trouble=place)
            else:
                match = replace(match, thread_id=place)
            await self.bot.tournaments.note_match(tournament.id, match)
        match = await self.bot.tournaments.open_table(tournament.id, match)
        await self.bot.tournaments.note_match(tournament.id, replace(match, is_open=True))

    async def _draw(self, tournament: Tournament) -> Tournament:
        screen = screens.overview(language(tournament.options.language), tournament)
        if tournament.message_id:
            await self.bot.pacer.wait(urgent=True)
            try:
                await self.bot.courier.change_as_bot(
                    tournament.channel_id, tournament.message_id, screen
                )
                return tournament
            except discord.HTTPException as error:
                if faults.is_transient(error):
                    raise
                if not faults.must_be_posted_anew(error):
                    self.bot.courier.report("A tournament's message is left as it is", error)
                    return tournament
        async with self._posting(tournament, screen, f"m{tournament.messages_posted}") as posted_id:
            return await self.bot.tournaments.note_message(tournament, posted_id)

    def _posting(
        self, tournament: Tournament, screen: Screen, name: str
    ) -> AbstractAsyncContextManager[int | None]:
        return self.bot.announcer.posting(tournament.channel_id, screen, tournament.id + name)


def _owes_call(tournament: Tournament) -> bool:
    return tournament.is_checking_in and not (tournament.hold and tournament.hold.return_by)


setup = TournamentSteps.add_to
