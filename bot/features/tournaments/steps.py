"""The job that moves a tournament on: it opens threads and tables, and draws the messages."""

import asyncio
from contextlib import AbstractAsyncContextManager

import discord
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.discord_io import faults
from bot.discord_io.parts import Screen
from bot.features.tournaments import rules, screens
from bot.features.tournaments.match_threads import thread_for
from bot.features.tournaments.model import Match, Tournament, Trouble
from bot.features.tournaments.service import Tournaments
from bot.infra.text.catalogue import language
from bot.tables.model.hold import HoldReason
from bot.tables.refusals import RefusedError

RETRY_SECONDS = 2.0
OUTAGE_RETRY_SECONDS = 10.0
SHUT_OUT_FOR = 10 * 60


class TournamentSteps:
    """Runs the job. Each step is stored when it is done, and can be repeated without harm."""

    def __init__(self, bot: EasyPeasy, tournaments: Tournaments) -> None:
        self.bot = bot
        self.tournaments = tournaments

    async def run(self, tournament_id: str) -> float | None:
        try:
            guild_id = (await self.tournaments.get(tournament_id)).guild_id
        except RefusedError:
            return None  # The tournament has been erased with its server's data.
        await self.bot.gateway.check(self.bot.uptime.shard_of(guild_id))
        if self.bot.uptime.obstacle_in(guild_id) is HoldReason.INTERRUPTED:
            return self.bot.now() + OUTAGE_RETRY_SECONDS
        tournament = await self.tournaments.catch_up(tournament_id)
        if (guild := self.bot.get_guild(guild_id)) is None or guild.unavailable:
            return self.bot.now() + SHUT_OUT_FOR
        try:
            tournament = await self._advance(guild, tournament)
        except faults.DISCORD_ERRORS as error:
            self.bot.sender.report("A tournament's step is left for later", error)
            return self.bot.now() + RETRY_SECONDS
        await asyncio.sleep(self.bot.timing.board_rest)  # This merges quick changes into one edit.
        if tournament.is_open and (_owes_call(tournament) or not tournament.message_id):
            return min(rules.wake_at(tournament) or float("inf"), self.bot.now() + SHUT_OUT_FOR)
        return rules.wake_at(tournament)

    async def _advance(self, guild: discord.Guild, tournament: Tournament) -> Tournament:
        channel, say = (
            guild.get_channel(tournament.channel_id),
            language(tournament.options.language),
        )
        if not isinstance(channel, discord.TextChannel):
            return await self.tournaments.cancel(tournament.id)
        for match in tournament.under_way:
            if tournament.is_open and not (match.is_open or tournament.hold):
                await self._open(channel, tournament, match)
        if tournament.call_id and (_owes_call(tournament) or not tournament.is_checking_in):
            with self.bot.sender.giving_up("An old message could not be deleted"):
                await self.bot.sender.change_as_bot(channel.id, tournament.call_id, None)
            await self.tournaments.note_call(tournament.id, None)
        if (hold := tournament.hold) and _owes_call(tournament):
            call = screens.check_in_call(say, tournament, self.bot.now() + (hold.patience or 0))
            async with self._posting(tournament, call, f"c{tournament.calls_posted}") as message_id:
                if message_id:
                    await self.tournaments.note_call(tournament.id, message_id)
        tournament = await self._draw(await self.tournaments.get(tournament.id))
        if not (tournament.is_open or tournament.is_end_told):
            async with self._posting(tournament, screens.last_post(say, tournament), "end"):
                tournament = await self.tournaments.note_end_told(tournament.id)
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
            await self.tournaments.note_match(tournament.id, match)
        match = await self.tournaments.open_table(tournament.id, match)
        await self.tournaments.note_match(tournament.id, replace(match, is_open=True))

    async def _draw(self, tournament: Tournament) -> Tournament:
        screen = screens.overview(language(tournament.options.language), tournament)
        if tournament.message_id:
            await self.bot.pacer.wait(urgent=True)
            try:
                await self.bot.sender.change_as_bot(
                    tournament.channel_id, tournament.message_id, screen
                )
                return tournament
            except discord.HTTPException as error:
                if faults.is_transient(error):
                    raise
                if not faults.must_be_posted_anew(error):
                    self.bot.sender.report("A tournament's message is left as it is", error)
                    return tournament
        async with self._posting(tournament, screen, f"m{tournament.messages_posted}") as posted_id:
            return await self.tournaments.note_message(tournament, posted_id)

    def _posting(
        self, tournament: Tournament, screen: Screen, name: str
    ) -> AbstractAsyncContextManager[int | None]:
        return self.bot.announcer.posting(tournament.channel_id, screen, tournament.id + name)


def _owes_call(tournament: Tournament) -> bool:
    return tournament.is_checking_in and not (tournament.hold and tournament.hold.return_by)
