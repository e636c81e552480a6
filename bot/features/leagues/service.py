"""The service that applies people's requests and the passing of time to leagues."""

from contextlib import suppress
from functools import partial
from math import inf

from bot.deals.model import Attempt
from bot.deals.service import SharedDeals
from bot.features.leagues import rules
from bot.features.leagues.model import ORIGIN, League, LeagueRefusal, split_id
from bot.features.sign_ups.exports import Competitions, Entry, SignUpRefusal
from bot.infra.jobs import Jobs
from bot.tables.model.table import Ending, Person, Table, Title
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime


class Leagues(Competitions[League]):
    """Changes leagues, and begins and closes their games' attempts."""

    def __init__(self, tables: Tables, store: Store, jobs: Jobs, uptime: Uptime) -> None:
        super().__init__(League, tables, store, jobs, uptime)
        self.deals = SharedDeals(tables, store, uptime)

    async def title_of(self, table: Table) -> Title:
        league_id, game = split_id(table.origin_id)
        return Title(ORIGIN, (await self.get(league_id)).name, game)

    async def start(self, competition_id: str, game: int) -> League:
        await self.act(competition_id, lambda each: rules.start(each, game, self._now()))
        return await self.advance(competition_id)

    async def join(self, competition_id: str, person: Person) -> League:
        await self._catch_up(competition_id)
        return await super().join(competition_id, person)

    async def play(self, league_id: str, game: int, person: Person) -> Attempt:
        """Return the person's attempt at the open game, beginning it if need be."""
        await self._catch_up(league_id)
        async with self._lock(league_id):
            league = await self.get(league_id)
            if not (league.is_playable and league.game == game):
                raise RefusedError(LeagueRefusal.NO_OPEN_GAME)
            if league.entry_of(person.id) is Entry.REMOVED:
                raise RefusedError(SignUpRefusal.REMOVED)
            if not league.match_of(person.id):
                raise RefusedError(LeagueRefusal.NOT_IN_THIS_GAME)
            return await self.deals.begin(league.deals_of(), league.guild_id, person)

    async def next_after(self, league: League) -> League | None:
        return await self._store.load(league.next_id, League) if league.next_id else None

    async def open_next(self, league_id: str) -> League:
        """Return the league that follows this one, opening it if need be."""
        async with self._lock((league_id, "next")):
            league = await self._change(league_id, rules.with_next)
            if (after := await self.next_after(league)) is None:
                after = rules.following(league, self._now())
                # A repeat takes its league's place, so the server's limit does not concern it.
                if after.matches:
                    await self._save(after, self._next_step(after.id))
                else:
                    await self.open(after)
        return after

    async def note_attempt_over(self, table_id: str) -> None:
        if table := await self.deals.settle(table_id):
            await self.redraw(split_id(table.origin_id)[0])

    async def advance(self, competition_id: str) -> League:
        """Score each game that has closed, once it is stored that nobody can begin it."""
        while (league := await self._change(competition_id, self._ticked)).under_way:
            deals = league.deals_of()
            if league.is_playable:
                attempts = await self.deals.attempts(deals)
                return await self._change(
                    competition_id, partial(rules.with_progress, attempts=attempts)
                )
            if not league.is_open:
                await self.deals.close(deals, Ending.CALLED_OFF)
                break
            await self.deals.close(
                deals, Ending.VOID if league.matches[-1].is_void else Ending.LAPSED
            )
            field, par = (
                await self.deals.entered(deals, league.guild_id),
                await self.deals.par(deals),
            )
            score = partial(rules.after_game, deals_id=deals.id, attempts=field, par=par)
            await self._change(competition_id, partial(score, now=self._now()))
        if league.next_id and league.repeats:
            with suppress(RefusedError):  # Only a sign-up can be refused, and Next league says why.
                await self.open_next(league.id)
        return league

    async def _take_out(self, competition: League, moderator: Person, user_id: int) -> None:
        await self.deals.strike(competition.deals_of(), user_id)

    async def _catch_up(self, league_id: str) -> None:
        """Close a game whose time is up, in case a click has come before the job that would."""
        if (league := await self.get(league_id)) != self._ticked(league):
            await self.advance(league_id)
            await self.redraw(league_id)

    def _ticked(self, league: League) -> League:
        league = rules.started_if_due(league, self._now())
        if not league.is_playable:
            return league
        opened_at, due_at = league.window.opened_at, league.due_at or 0
        if self._uptime.voids(opened_at, inf):
            return rules.closed(league, is_void=True)
        if self._now() < due_at:
            return league
        was_missed = self._uptime.was_mostly_away(league.guild_id, opened_at, due_at)
        return rules.closed(league, was_missed=was_missed)
