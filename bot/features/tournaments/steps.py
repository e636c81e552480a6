"""The job that moves a tournament on: it opens threads and tables, and draws the messages."""

import discord
from msgspec.structs import replace

from bot.discord_io.parts import Screen
from bot.features.sign_ups.exports import CompetitionSteps, Post
from bot.features.tournaments import rules, screens
from bot.features.tournaments.match_threads import thread_for
from bot.features.tournaments.model import Match, Tournament, Trouble
from bot.features.tournaments.service import Tournaments
from bot.infra.text.catalogue import Language


class TournamentSteps(CompetitionSteps[Tournament]):
    """Opens a tournament's tables when they are due, and keeps its posts true."""

    service: Tournaments

    def overview(self, say: Language, competition: Tournament) -> Screen:
        return screens.overview(say, competition)

    def wake_at(self, competition: Tournament, now: float) -> float | None:
        return rules.wake_at(competition)

    async def posts(self, say: Language, competition: Tournament) -> list[Post]:
        stop = competition.stop if competition.is_open else None
        posts = [Post("stopped", 0, screens.stopped(say, competition, stop) if stop else None)]
        if competition.due_at and (ping := screens.sitting_out(say, competition)):
            posts.append(Post("sitting-out", competition.game, ping))
        if not competition.is_open:
            posts.append(Post("end", None, screens.last_post(say, competition)))
        return posts

    async def prepare(self, channel: discord.TextChannel, competition: Tournament) -> Tournament:
        for match in competition.under_way:
            if competition.is_open and not (match.is_open or competition.stop):
                await self._open(channel, competition, match)
        return await self.service.get(competition.id)

    async def _open(
        self, channel: discord.TextChannel, tournament: Tournament, match: Match
    ) -> None:
        if not (match.thread_id or match.trouble):
            place = await thread_for(self.bot, channel, tournament, match)
            if isinstance(place, Trouble):
                match = replace(match, trouble=place)
            else:
                match = replace(match, thread_id=place)
            await self.service.note_match(tournament.id, match)
        match = await self.service.open_table(tournament.id, match)
        await self.service.note_match(tournament.id, replace(match, is_open=True))
