"""The base of the services that change tournaments and leagues."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Generic

from bot.features.sign_ups import rules
from bot.features.sign_ups.model import C, Entry, SignUpRefusal
from bot.features.sign_ups.store import CompetitionStore
from bot.infra.jobs import Jobs
from bot.infra.locks import Locks
from bot.infra.storage.jobs import job_statement
from bot.infra.storage.statements import Statement
from bot.tables.model.table import Person, Table, Title
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

OPEN_IN_A_SERVER = 5


class Competitions(ABC, Generic[C]):
    """Changes one kind of competition. Each change is committed before it returns, or refused."""

    def __init__(
        self, kind: type[C], tables: Tables, store: Store, jobs: Jobs, uptime: Uptime
    ) -> None:
        self.kind = kind
        self.step = f"{kind.KIND}-step"
        """This job runs after a change, to begin what is due and to draw the messages."""
        self.redraw = partial(jobs.schedule_now, self.step)
        self._tables = tables
        self._store = CompetitionStore(store)
        self._jobs = jobs
        self._bars = store.bars
        self._uptime = uptime
        self._now = uptime.now
        self._lock = Locks()
        store.eraser.around_person[kind.KIND] = self._forgetting
        tables.titles[kind.KIND] = self.title_of

    @abstractmethod
    async def title_of(self, table: Table) -> Title: ...

    @abstractmethod
    async def start(self, competition_id: str, game: int) -> C:
        """Begin this game before its time."""

    @abstractmethod
    async def advance(self, competition_id: str) -> C:
        """Record what has happened in its games, and make any change that has fallen due."""

    @abstractmethod
    async def _take_out(self, competition: C, moderator: Person, user_id: int) -> None:
        """Take someone who has been removed out of the game that is under way."""

    def _on_time(self, competition: C) -> C:
        """Allow for outages. Every rule gets the competition as this returns it."""
        return competition

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Keep an erased person's removals in force, and redraw standings without their name."""
        entered = await self.entered_by(user_id)
        for each in entered:
            if each.entry_of(user_id) is Entry.REMOVED:
                await self._bars.add(each.id, user_id, tournament_id=each.id)
        yield
        await self.redraw(*(each.id for each in entered))

    async def get(self, competition_id: str) -> C:
        if (competition := await self._store.load(competition_id, self.kind)) is None:
            raise RefusedError(SignUpRefusal.NOT_FOUND)
        return competition

    async def open_ids(self) -> list[str]:
        return await self._store.all_open(self.kind.KIND)

    async def entered_by(self, user_id: int) -> list[C]:
        return [
            await self.get(each) for each in await self._store.open_with(user_id, self.kind.KIND)
        ]

    async def open(self, competition: C) -> None:
        async with self._lock(competition.guild_id):
            if len(await self._store.open_in(competition.guild_id)) >= OPEN_IN_A_SERVER:
                raise RefusedError(SignUpRefusal.TOO_MANY, most=OPEN_IN_A_SERVER)
            await self._save(self._on_time(competition), self._next_step(competition.id))

    async def join(self, competition_id: str, person: Person) -> C:
        if await self._bars.is_barred(competition_id, person.id):
            raise RefusedError(SignUpRefusal.REMOVED)
        return await self.act(competition_id, lambda each: rules.join(each, person))

    async def remove(self, competition_id: str, moderator: Person, user_id: int) -> None:
        after = await self.act(
            competition_id, lambda each: rules.remove(each, moderator.id, user_id)
        )
        if after.match_of(user_id) in after.under_way:
            await self._take_out(after, moderator, user_id)

    async def redraw_those_of(self, user_id: int) -> None:
        await self.redraw(*await self._store.open_with(user_id, self.kind.KIND))

    async def act(self, competition_id: str, rule: Callable[[C], C]) -> C:
        """Apply a rule, and queue the step that shows the change in the same commit."""
        return await self._change(competition_id, rule, self._next_step(competition_id))

    async def _change(self, competition_id: str, rule: Callable[[C], C], *along: Statement) -> C:
        async with self._lock(competition_id):
            before = await self.get(competition_id)
            if (after := rule(self._on_time(before))) != before:
                await self._save(after, *along)
            if after.name != before.name:
                self._tables.uncache()
        return after

    def _next_step(self, competition_id: str) -> Statement:
        return job_statement(self.step, competition_id, self._now())

    async def _save(self, competition: C, *along: Statement) -> None:
        await self._store.save(competition, *along)
        self._jobs.poke()
