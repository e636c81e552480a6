"""The service that applies people's requests and the passing of time to tournaments."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from math import inf
from random import Random

from msgspec.structs import replace

from bot.deals.model import Attempt
from bot.deals.service import SharedDeals
from bot.features.tournaments import rules
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.model import (
    LEAGUE,
    ORIGIN,
    POLICY,
    Entry,
    Match,
    Tournament,
    TournamentRefusal,
    Trouble,
)
from bot.features.tournaments.store import TournamentStore
from bot.infra.jobs import Jobs
from bot.infra.locks import Locks
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.storage.jobs import job_statement
from bot.infra.storage.statements import Statement
from bot.tables.model.location import Location, Surface
from bot.tables.model.table import Ending, Person, Player, Presence, Table, Title
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, questions, stops
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

STEP = "tournament-step"
"""This job runs after a tournament changes, to open its tables and draw its messages."""
OPEN_IN_A_SERVER = 5

Rule = Callable[[Tournament], Tournament]


class Tournaments:
    """Changes tournaments. Each change is committed before it returns, or raises RefusedError."""

    def __init__(
        self, tables: Tables, store: Store, jobs: Jobs, uptime: Uptime, random: Random
    ) -> None:
        self.deals = SharedDeals(tables, store, uptime)
        self._tables = tables
        self._store = TournamentStore(store)
        self.redraw = partial(jobs.schedule_now, STEP)
        self._jobs = jobs
        self._bars = store.bars
        self._uptime = uptime
        self._now = uptime.now
        self._random = random
        self._lock = Locks()
        store.eraser.around_person[ORIGIN] = self._forgetting
        tables.titles[ORIGIN] = tables.titles[LEAGUE] = self.title_of

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Keep an erased person's removals in force, and redraw standings without their name."""
        entered = await self._store.open_with(user_id)
        for tournament in [await self.get(each) for each in entered]:
            if tournament.entrants[tournament.number_of(user_id) or 0].entry is Entry.REMOVED:
                await self._bars.add(tournament.id, user_id, tournament_id=tournament.id)
        yield
        await self.redraw(*entered)

    async def open_ids(self, guild_id: int | None = None) -> list[str]:
        return await (self._store.all_open() if guild_id is None else self._store.open_in(guild_id))

    async def get(self, tournament_id: str) -> Tournament:
        if (tournament := await self._store.load(tournament_id)) is None:
            raise RefusedError(TournamentRefusal.NO_TOURNAMENT)
        return tournament

    async def open(self, tournament: Tournament) -> None:
        async with self._lock(tournament.guild_id):
            if len(await self._store.open_in(tournament.guild_id)) >= OPEN_IN_A_SERVER:
                raise RefusedError(TournamentRefusal.TOO_MANY_TOURNAMENTS, most=OPEN_IN_A_SERVER)
            tournament = replace(tournament, last_outage=self._uptime.last_outage)
            await self._save(tournament, self._next_step(tournament.id))

    async def play(self, tournament_id: str, game: int, person: Person) -> Attempt:
        """Return the person's attempt at a league's open game, beginning it if need be."""
        if (tournament := await self.get(tournament_id)) != self._ticked(tournament):
            await self.advance(tournament_id)
            await self.redraw(tournament_id)
        async with self._lock(tournament_id):
            tournament = await self.get(tournament_id)
            if not (
                tournament.is_league and league.is_playable(tournament) and tournament.game == game
            ):
                raise RefusedError(TournamentRefusal.NO_OPEN_GAME)
            number = tournament.number_of(person.id)
            if number is not None and tournament.entrants[number].entry is Entry.REMOVED:
                raise RefusedError(TournamentRefusal.REMOVED)
            if not tournament.match_of(person.id):
                raise RefusedError(TournamentRefusal.NOT_IN_THIS_GAME)
            return await self.deals.begin(league.deals_of(tournament), tournament.guild_id, person)

    async def entered_by(self, user_id: int) -> list[Tournament]:
        return [await self.get(each) for each in await self._store.open_with(user_id)]

    async def title_of(self, table: Table) -> Title:
        if table.origin == LEAGUE:
            league_id, game = league.split_id(table.origin_id)
            return Title(LEAGUE, (await self.get(league_id)).name, game)
        tournament = await self.get(table.origin_id)
        game = next((e.game for e in tournament.matches if e.table_id == table.id), tournament.game)
        return Title(ORIGIN, tournament.name, game)

    async def join(self, tournament_id: str, person: Person) -> Tournament:
        if await self._bars.is_barred(tournament_id, person.id):
            raise RefusedError(TournamentRefusal.REMOVED)
        return await self.act(tournament_id, lambda each: rules.join(each, person))

    async def start(self, tournament_id: str, game: int) -> Tournament:
        return await self.act(
            tournament_id, lambda each: rules.start(each, game, self._now(), self._random)
        )

    async def resume(self, tournament_id: str) -> Tournament:
        """Resume the tables before the tournament, so that Resume remains after a crash between."""
        tournament = await self._change(tournament_id, lambda each: each)
        rules.resume(tournament, self._now())
        await self._hurry_tables(tournament)
        return await self.act(tournament_id, lambda each: rules.resume(each, self._now()))

    async def remove(self, tournament_id: str, moderator: Person, user_id: int) -> None:
        tournament = await self.act(
            tournament_id, lambda each: rules.remove(each, moderator.id, user_id)
        )
        if not tournament.is_league and (match := tournament.match_of(user_id)):
            with suppress(RefusedError, UnreadableTableError):  # The table may not be open.
                question = questions.to_unseat(
                    await self._tables.get(match.table_id), moderator, user_id
                )
                await self._tables.unseat(match.table_id, moderator, user_id, question)

    async def close_game(self, tournament_id: str, table_id: str, moderator: Person) -> None:
        tournament = await self.get(tournament_id)
        if table_id not in (match.table_id for match in tournament.under_way):
            raise RefusedError(Refusal.CLOSED)
        await self._tables.apply(table_id, endings.close, moderator)

    async def redraw_those_of(self, user_id: int) -> None:
        await self.redraw(*await self._store.open_with(user_id))

    async def look_again(self) -> None:
        """Update every open tournament after an outage or a server's return, and queue its step."""
        for tournament_id in await self._store.all_open():
            await self.act(tournament_id, lambda each: each)

    async def note_table_news(self, table_id: str) -> None:
        """Queue a tournament's step, as a job, when its table closes, moves, stops or resumes."""
        with suppress(RefusedError, UnreadableTableError):  # `advance` handles these errors.
            await self.redraw((await self._tables.get(table_id)).table.origin_id)

    async def note_attempt_over(self, table_id: str) -> None:
        if table := await self.deals.settle(table_id):
            await self.redraw(league.split_id(table.origin_id)[0])

    async def advance(self, tournament_id: str) -> Tournament:
        """Record what has happened at the tables, and make any change that has fallen due."""
        before = await self._change(tournament_id, lambda each: each)
        if before.is_league:
            return await self._advance_league(tournament_id)
        found = [await self._take_in(before, each) for each in before.under_way if each.is_open]
        tables = [each for each in found if each]
        tournament = await self._change(
            tournament_id, lambda each: self._ticked(rules.with_silence(each, tables, self._now()))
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

    async def _advance_league(self, tournament_id: str) -> Tournament:
        """Score each game that has closed, once it is stored that nobody can begin it."""
        while (tournament := await self._change(tournament_id, self._ticked)).under_way:
            deals = league.deals_of(tournament)
            if league.is_playable(tournament):
                attempts = await self.deals.attempts(deals)
                return await self._change(
                    tournament_id, partial(league.with_progress, attempts=attempts)
                )
            ending = Ending.VOID if tournament.matches[-1].is_void else Ending.LAPSED
            if not tournament.is_open:
                await self.deals.close(deals, Ending.CALLED_OFF)
                break
            attempts = await self.deals.close(deals, ending)
            score = partial(rules.after_league_game, deals_id=deals.id, attempts=attempts)
            await self._change(tournament_id, partial(score, now=self._now()))
        return tournament

    def _ticked(self, tournament: Tournament) -> Tournament:
        uptime, guild_id = self._uptime, tournament.guild_id
        if not tournament.is_league and uptime.is_absent_from(guild_id):
            return tournament
        tournament = rules.tick(tournament, self._now(), self._random)
        if not (tournament.is_league and league.is_playable(tournament)):
            return tournament
        opened_at, due_at = tournament.window.opened_at, tournament.due_at or 0
        if uptime.voids(opened_at, inf):
            return league.closed(tournament, is_void=True)
        if self._now() < due_at:
            return tournament
        was_missed = uptime.was_mostly_away(guild_id, opened_at, due_at)
        return league.closed(tournament, was_missed=was_missed)

    async def act(self, tournament_id: str, rule: Rule) -> Tournament:
        """Apply a rule, and queue the step that shows the change in the same commit."""
        return await self._change(tournament_id, rule, self._next_step(tournament_id))

    async def _change(self, tournament_id: str, rule: Rule, *along: Statement) -> Tournament:
        async with self._lock(tournament_id):
            before = await self.get(tournament_id)
            downtime = self._uptime.downtime(before.guild_id, before.last_outage)
            if (after := rule(rules.on_time(before, downtime))) != before:
                await self._save(after, *along)
            if after.name != before.name:
                self._tables.uncache()
        return after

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

    def _next_step(self, tournament_id: str) -> Statement:
        return job_statement(STEP, tournament_id, self._now())

    async def _save(self, tournament: Tournament, *along: Statement) -> None:
        await self._store.save(tournament, *along)
        self._jobs.poke()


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
