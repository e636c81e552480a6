"""The service that applies people's requests and the passing of time to tournaments."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from bot.features.sign_ups.exports import Competitions, Entry
from bot.features.tournaments import rules
from bot.features.tournaments.model import ORIGIN, POLICY, Match, Tournament, Trouble
from bot.infra.jobs import Jobs
from bot.infra.storage.errors import UnreadableTableError
from bot.tables.model.location import Location, Surface
from bot.tables.model.table import Person, Player, Presence, Table, Title
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, questions, stops
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime


class Tournaments(Competitions[Tournament]):
    """Changes tournaments, and opens their tables."""

    def __init__(
        self, tables: Tables, store: Store, jobs: Jobs, uptime: Uptime, random: Random
    ) -> None:
        super().__init__(Tournament, tables, store, jobs, uptime)
        self._random = random

    async def title_of(self, table: Table) -> Title:
        tournament = await self.get(table.origin_id)
        game = next((e.game for e in tournament.matches if e.table_id == table.id), tournament.game)
        return Title(ORIGIN, tournament.name, game)

    async def start(self, competition_id: str, game: int) -> Tournament:
        return await self.act(competition_id, lambda each: rules.start(each, game, self._random))

    async def resume(self, tournament_id: str) -> Tournament:
        """Resume the tables before the tournament, so that Resume remains after a crash between."""
        tournament = await self._change(tournament_id, lambda each: each)
        rules.resume(tournament, self._now())
        await self._hurry_tables(tournament)
        return await self.act(tournament_id, lambda each: rules.resume(each, self._now()))

    async def _take_out(self, competition: Tournament, moderator: Person, user_id: int) -> None:
        if match := competition.match_of(user_id):
            with suppress(RefusedError, UnreadableTableError):  # The table may not be open.
                state = await self._tables.get(match.table_id)
                question = questions.to_unseat(state, moderator, user_id)
                await self._tables.unseat(match.table_id, moderator, user_id, question)

    async def close_game(self, tournament_id: str, table_id: str, moderator: Person) -> None:
        tournament = await self.get(tournament_id)
        if table_id not in (match.table_id for match in tournament.under_way):
            raise RefusedError(Refusal.CLOSED)
        await self._tables.apply(table_id, endings.close, moderator)

    async def look_again(self) -> None:
        """Update every open tournament after an outage or a server's return, and queue its step."""
        for tournament_id in await self.open_ids():
            await self.act(tournament_id, lambda each: each)

    async def note_table_news(self, table_id: str) -> None:
        """Queue a tournament's step, as a job, when its table closes, moves, stops or resumes."""
        with suppress(RefusedError, UnreadableTableError):  # `advance` handles these errors.
            await self.redraw((await self._tables.get(table_id)).table.origin_id)

    async def advance(self, competition_id: str) -> Tournament:
        before = await self._change(competition_id, lambda each: each)
        found = [await self._take_in(before, each) for each in before.under_way if each.is_open]
        tables = [each for each in found if each]
        tournament = await self._change(
            competition_id, lambda each: self._ticked(rules.with_silence(each, tables, self._now()))
        )
        if tournament.is_open and not tournament.stop and any(e.scores for e in tournament.current):
            await self._hurry_tables(tournament)
        return tournament

    async def open_table(self, tournament_id: str, match: Match) -> Match:
        """Open a match's table in its thread, or in private panels if that is missing or taken."""
        tournament = await self.get(tournament_id)
        with suppress(RefusedError):
            await self._tables.get(match.table_id)
            return match
        try:
            await self._tables.begin(_table(tournament, match))
        except RefusedError:
            match = replace(match, thread_id=None, trouble=Trouble.NO_THREAD)
            await self.note_match(tournament_id, match)
            await self._tables.begin(_table(tournament, match))
        return match

    async def note_match(self, tournament_id: str, match: Match) -> None:
        await self._change(tournament_id, lambda each: rules.with_match(each, match))

    def _on_time(self, competition: Tournament) -> Tournament:
        downtime = self._uptime.downtime(competition.guild_id, competition.last_outage)
        return rules.on_time(competition, downtime)

    def _ticked(self, tournament: Tournament) -> Tournament:
        if self._uptime.is_absent_from(tournament.guild_id):
            return tournament
        return rules.tick(tournament, self._now(), self._random)

    async def _take_in(self, tournament: Tournament, match: Match) -> Table | None:
        """Note what has become of a match's table, and return the table if it is still open."""
        state = None
        with suppress(RefusedError, UnreadableTableError):
            state = await self._tables.up_to_date(match.table_id)
        if state is None or not state.table.status.is_open:
            await self._change(
                tournament.id,
                lambda each: rules.note_closed(each, match.table_id, state, self._now()),
            )
            return None
        if match.thread_id and not state.table.location.has_board:
            moved = replace(match, thread_id=None, trouble=Trouble.DELETED)
            await self.note_match(tournament.id, moved)
        return state.table

    async def _hurry_tables(self, tournament: Tournament) -> None:
        """Call back the players of stopped games, so that the others need not wait a week."""
        for match in tournament.under_way:
            with suppress(RefusedError, UnreadableTableError):  # The table may not be open yet.
                await self._tables.note(
                    match.table_id, lambda table: stops.hurry(table, self._now())
                )


def _table(tournament: Tournament, match: Match) -> Table:
    """Describe a match's table. A computer plays for anyone removed or erased since the draw."""
    entrants = [tournament.entrants[number] for number in match.entrants]
    players = tuple(
        Player(each.user_id, each.name, is_host=not seat)
        if each.user_id and each.entry is not Entry.REMOVED
        else Player(each.user_id, each.name, presence=Presence.UNSEATED)
        for seat, each in enumerate(entrants)
    )
    location = Location.in_panels(tournament.guild_id, tournament.channel_id)
    if match.thread_id:
        location = replace(location, surface=Surface.SERVER, channel_id=match.thread_id)
    table = Table(match.table_id, location, tournament.options, players, policy=POLICY)
    return replace(table, origin=ORIGIN, origin_id=tournament.id)
