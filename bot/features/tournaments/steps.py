"""The job that moves a tournament on: it opens threads and tables, and draws the messages."""

from collections.abc import Iterator
from functools import partial

import discord
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.steps import SHUT_OUT_FOR, Steps
from bot.discord_io.parts import Screen
from bot.features.tournaments import rules, screens
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.match_threads import thread_for
from bot.features.tournaments.model import Match, Stage, Tournament, Trouble
from bot.features.tournaments.service import Tournaments
from bot.infra.text.catalogue import Language, language
from bot.tables.storage.announcements import Key

STANDINGS = "standings"


class TournamentSteps(Steps):
    """Opens a tournament's tables when they are due, and keeps its posts true."""

    def __init__(self, bot: EasyPeasy, tournaments: Tournaments) -> None:
        self.bot = bot
        self.tournaments = tournaments

    async def server_of(self, key: str) -> int:
        return (await self.tournaments.get(key)).guild_id

    async def step(self, key: str) -> float | None:
        tournament, now = await self.tournaments.advance(key), self.bot.now()
        if (guild := self.bot.get_guild(tournament.guild_id)) is None or guild.unavailable:
            return now + SHUT_OUT_FOR
        is_told = await self._advance(guild, tournament, now)
        due = [rules.wake_at(tournament)]
        if tournament.is_open and not is_told:
            due.append(self.bot.now() + SHUT_OUT_FOR)
        if tournament.is_league and league.is_playable(tournament):
            due += [each for each in [league.reminder_time(tournament)] if each > now]
        return min(filter(None, due), default=None)

    async def _advance(self, guild: discord.Guild, tournament: Tournament, now: float) -> bool:
        """Open tables and bring the messages up to date. Return False if one was refused."""
        channel, announcer = guild.get_channel(tournament.channel_id), self.bot.announcer
        if not isinstance(channel, discord.TextChannel):
            await self.tournaments.act(tournament.id, rules.cancel)
            return True
        say, key = language(tournament.options.language), partial(Key, guild.id, tournament.id)
        if not tournament.stop:
            await announcer.take_down(key("stopped"), channel.id)
        for match in () if tournament.is_league else tournament.under_way:
            if tournament.is_open and not (match.is_open or tournament.stop):
                await self._open(channel, tournament, match)
        tournament = await self.tournaments.get(tournament.id)
        is_shown = await announcer.keep(
            key(STANDINGS), channel.id, screens.overview(say, tournament)
        )
        are_told = [
            await announcer.post_once(key(name), channel.id, screen, f"{edition:04}")
            for name, edition, screen in _pings(say, tournament, now)
        ]
        # If the last game is void, the podium may have been posted before the restore.
        is_void = tournament.stage is Stage.FINISHED and tournament.matches[-1].is_void
        if not (tournament.is_open or is_void):
            await announcer.post_once(key("end"), channel.id, screens.last_post(say, tournament))
        return is_shown and all(are_told)

    async def _open(
        self, channel: discord.TextChannel, tournament: Tournament, match: Match
    ) -> None:
        if not (match.thread_id or match.trouble):
            place = await thread_for(self.bot, channel, tournament, match)
            if isinstance(place, Trouble):
                match = replace(match, trouble=place)
            else:
                match = replace(match, thread_id=place)
            await self.tournaments.note_match(tournament.id, match)
        match = await self.tournaments.open_table(tournament.id, match)
        await self.tournaments.note_match(tournament.id, replace(match, is_open=True))


def _pings(say: Language, tournament: Tournament, now: float) -> Iterator[tuple[str, int, Screen]]:
    """Yield the name, edition and screen of each ping that is true now. Each is posted once."""
    if void := [match.game for match in tournament.matches if match.is_void]:
        yield "void", void[-1], screens.voided(say, tournament)
    if tournament.due_at and (ping := screens.sitting_out(say, tournament)):
        yield "sitting-out", tournament.game, ping
    if tournament.stop:
        yield "stopped", 0, screens.stopped(say, tournament, tournament.stop)
    elif tournament.stage is Stage.SIGN_UP:
        if tournament.has_missed_start:
            if tournament.organiser_id:
                yield "missed", tournament.times_moved, screens.missed_start(say, tournament)
        elif tournament.times_moved:
            yield "moved", tournament.times_moved, screens.new_time(say, tournament)
    elif tournament.is_league and league.is_playable(tournament) and league.awaited(tournament):
        kind = "reminder" if now >= league.reminder_time(tournament) else "opened"
        yield kind, tournament.game, screens.league_ping(say, tournament, kind)
