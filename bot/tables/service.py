"""What people can do with open tables."""

from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from bot.ai import advice
from bot.ai.players import Thinker
from bot.engine.moves import Move
from bot.engine.secrecy import view_of
from bot.engine.view import View
from bot.infra.background import Background
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.storage.statements import Statement
from bot.tables import limits
from bot.tables.autopilot import Autopilot
from bot.tables.computers import Computers
from bot.tables.judge import Judge
from bot.tables.model.location import Location
from bot.tables.model.options import ServerSettings
from bot.tables.model.state import TableState
from bot.tables.model.table import NO_FEATURE, Ending, Person, Proposal, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.registry import Registry
from bot.tables.rules import (
    clock,
    endings,
    invitations,
    lobby,
    play,
    proposals,
    questions,
    randomness,
    seating,
    stops,
)
from bot.tables.rules.questions import Question
from bot.tables.storage.store import Store
from bot.tables.storage.tables import OpenTable
from bot.tables.uptime import Uptime

P = ParamSpec("P")


class Tables:
    """The use cases of tables. Each change is committed before its method returns, or refused."""

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        background: Background,
        uptime: Uptime,
        check_link: Callable[[int], Awaitable[None]],
        random: Random,
        computer_pause: float,
    ) -> None:
        self._store = store
        self._uptime = uptime
        self._now = uptime.now
        self._random = random
        computers = Computers(thinker, random, computer_pause)
        self._registry = Registry(store, uptime, computers)
        self._autopilot = Autopilot(self._registry, computers, background, uptime, check_link)
        self.judge = Judge(self._registry, store, background)
        self._quota = limits.TableQuota(self._registry, store.tables)
        self._is_started = False
        self.rate_limiter = limits.RateLimiter(uptime.now)
        self.titles = self._registry.titles.by_origin
        self.peek = self._registry.peek
        self.get = self._registry.get
        self.has_timer_soon = self._autopilot.has_timer_soon
        self.job_listeners = self._registry.job_listeners
        self.result_listeners = self._registry.recorder.listeners

    async def start_up(self) -> None:
        self._uptime.restart(*await self._store.uptime.load(self._now()))
        self._is_started = True
        await self.save_uptime()
        await self._registry.start()
        self._autopilot.start()
        self.judge.wake()

    async def save_uptime(self) -> None:
        if self._is_started:  # Saving before start-up would overwrite when the last run ended.
            uptime, until = self._uptime, self._uptime.served_until
            await self._store.uptime.save(uptime.outages, uptime.absences, until)

    def listen(self, listener: Callable[[TableState], None]) -> None:
        """Call the listener after every change of a table, once the change is on disk."""
        self._registry.listeners.append(listener)

    def all_open(self) -> list[OpenTable]:
        return list(self._registry.by_id.values())

    def uncache(self) -> None:
        """Drop the tables that an erasure or a new title may have changed, to load them anew."""
        self._registry.uncache()

    async def up_to_date(self, table_id: str) -> TableState:
        """Return the table after it has got back the time lost to outages."""
        return await self._registry.change(table_id)

    def is_open(self, table_id: str) -> bool:
        return table_id in self._registry.by_id

    def id_in(self, channel_id: int) -> str | None:
        table = self._registry.by_channel.get(channel_id)
        return table.id if table else None

    async def of_person(self, user_id: int) -> list[OpenTable]:
        return await self._store.tables.open_tables_of(user_id)

    async def open_lobby(
        self, table: Table, make_thread: Callable[[], Awaitable[Location]] | None = None
    ) -> TableState:
        """Open a lobby. Its thread is made only once no limit can refuse the table."""
        async with self._quota.for_table(table.guild_id, table.players[0].user_id or 0):
            table = replace(table, location=await make_thread()) if make_thread else table
            return await self._create(TableState(await self._allowed(table)))

    async def begin(self, table: Table, *along: Statement, seed: str | None = None) -> TableState:
        """Begin a game without a lobby. The statements in `along` join the same commit."""
        state = TableState(await self._allowed(table), seed=seed)
        return await self._create(lobby.begin(state, self._random), along)

    async def solo_game_of(self, user_id: int) -> str | None:
        """Return the id of the person's private game against computers, if they have one."""
        for table in await self.of_person(user_id):
            is_candidate = not table.location.has_board and table.origin == NO_FEATURE
            if is_candidate and not (await self.get(table.id)).table.has_company:
                return table.id
        return None

    async def apply(
        self,
        table_id: str,
        rule: Callable[Concatenate[TableState, P], TableState],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableState:
        """Commit a rule of `tables.rules` that needs no clock, chance or server settings."""
        return await self._registry.act(table_id, lambda state: rule(state, *args, **kwargs))

    async def edit(
        self,
        table_id: str,
        rule: Callable[Concatenate[Table, P], Table],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableState:
        """Do as `apply` does, for a rule that takes the table without its game."""
        return await self.apply(
            table_id, lambda state: replace(state, table=rule(state.table, *args, **kwargs))
        )

    async def note(self, table_id: str, rule: Callable[[Table], Table]) -> TableState:
        """Commit a change that is not a person's doing, so that an idle table stays idle."""
        return await self._registry.change(table_id, lambda s: replace(s, table=rule(s.table)))

    async def unseal(self, table_id: str, ending: Ending, place: str = "") -> None:
        now = self._now
        await self._registry.change(table_id, lambda s: endings.unseal(s, ending, place, now()))

    async def call_off(self, table_id: str) -> None:
        try:
            await self.apply(table_id, endings.call_off)
        except UnreadableTableError:
            await self._registry.set_aside(table_id)

    async def make_way(self, table_id: str) -> TableState:
        return await self._registry.change(table_id, lambda s: clock.make_way(s, self._now()))

    async def note_deleted(self, channel_id: int) -> None:
        """Call off a deleted channel's lobbies, and move its games to their players' panels."""

        def decide(state: TableState) -> TableState:
            if state.game is None:
                return endings.call_off(state)
            table = state.table
            return replace(state, table=seating.moved(table, table.location.without(channel_id)))

        for table in self.all_open():
            if channel_id in (table.location.channel_id, table.location.parent_id):
                try:
                    await self._registry.change(table.id, decide)
                except UnreadableTableError:
                    await self._registry.set_aside(table.id)

    async def join(self, table_id: str, person: Person) -> TableState:
        async with self._quota.for_seat(person.id, table_id):
            return await self._answer(table_id, lambda state: seating.join(state.table, person))

    async def leave(self, table_id: str, user_id: int, agreed: Question | None) -> TableState:
        def decide(state: TableState) -> Table:
            questions.require(questions.to_leave(state, user_id), agreed)
            return seating.leave(state.table, user_id)

        return await self._answer(table_id, decide)

    async def decline(self, table_id: str, user_id: int) -> TableState:
        return await self._answer(table_id, lambda state: invitations.decline(state.table, user_id))

    async def unseat(
        self, table_id: str, moderator: Person, user_id: int, agreed: Question
    ) -> TableState:
        def decide(state: TableState) -> TableState:
            questions.require(questions.to_unseat(state, moderator, user_id), agreed)
            return replace(state, table=seating.unseat(state.table, moderator, user_id))

        return await self._registry.act(table_id, decide)

    async def end(self, table_id: str, person: Person, agreed: Question) -> TableState:
        def decide(state: TableState) -> TableState:
            questions.require(questions.to_end(state, person), agreed)
            return endings.end(state, person)

        return await self._registry.act(table_id, decide)

    async def start_clock(self, table_id: str, user_id: int, move_number: int) -> TableState:
        return await self._registry.act(
            table_id, lambda state: clock.start_for_idler(state, user_id, move_number, self._now())
        )

    async def agree(self, table_id: str, user_id: int, proposal: Proposal) -> TableState:
        return await self.apply(
            table_id, lambda s: proposals.agree(s, user_id, proposal, self._now())
        )

    async def accept(self, table_id: str, user_id: int, number: int) -> TableState:
        return await self.apply(
            table_id, lambda s: proposals.accept(s, user_id, number, self._now())
        )

    async def resume(self, table_id: str, user_id: int) -> TableState:
        return await self.edit(table_id, lambda table: stops.resume(table, user_id, self._now()))

    async def set_option(self, table_id: str, user_id: int, name: str, value: object) -> TableState:
        server = await self._settings_at(table_id)
        return await self.edit(table_id, lobby.set_option, user_id, name, value, server)

    async def start(self, table_id: str, user_id: int, *, solo: bool = False) -> TableState:
        """Start the game. With `solo`, a host who sits alone first gets a computer opponent."""
        server = await self._settings_at(table_id)

        def decide(state: TableState) -> TableState:
            table = lobby.with_a_rival(state.table, user_id) if solo else state.table
            return lobby.start(table, user_id, server, self._random, self._now())

        return await self._registry.act(table_id, decide)

    async def move(
        self, table_id: str, user_id: int, move: Move, move_number: int | None
    ) -> TableState:
        def decide(state: TableState) -> TableState:
            table, chance = state.table, randomness.chance_at(state, self._random)
            if table.has_company and self._uptime.is_absent_from(table.guild_id):
                raise RefusedError(Refusal.OUT_OF_REACH)
            state = clock.before_a_move(state, self._now())
            return play.person_moves(state, user_id, move, move_number, chance)

        return await self._registry.act(table_id, decide)

    async def hint(self, table_id: str, user_id: int, move_number: int) -> tuple[View, advice.Hint]:
        play.require_hint(await self.get(table_id), user_id, move_number)
        self.rate_limiter.spend(user_id)
        state = await self.apply(table_id, play.note_hint, user_id, move_number)
        view = view_of(play.game_of(state), state.seat_on_turn)
        return view, advice.hint(view)

    async def _answer(self, table_id: str, decide: Callable[[TableState], Table]) -> TableState:
        """Commit a change that may answer a lobby's last invitation, and so start its game."""
        server, random = await self._settings_at(table_id), self._random
        return await self.apply(
            table_id, lambda s: lobby.answered(s, decide(s), server, random, self._now())
        )

    async def _create(self, state: TableState, along: Sequence[Statement] = ()) -> TableState:
        location = state.table.location
        if not location.has_board:
            return await self._registry.create(state, along)
        async with self._registry.lock(("channel", location.channel_id)):
            await self._free(location.channel_id)
            return await self._registry.create(state, along)

    async def _allowed(self, table: Table) -> Table:
        return lobby.within(table, await self._store.guilds.settings(table.guild_id))

    async def _settings_at(self, table_id: str) -> ServerSettings:
        return await self._store.guilds.settings((await self.get(table_id)).table.guild_id)

    async def _free(self, channel_id: int) -> None:
        """Wait for computers that are finishing the channel's game, or refuse if it is taken."""
        if (occupant := self.id_in(channel_id)) is None:
            return
        try:
            table = (await self.get(occupant)).table
        except UnreadableTableError:
            await self._registry.set_aside(occupant)
            return
        if table.abandoned:
            await self._autopilot.play_out(occupant)
        elif table.status.is_open:
            raise RefusedError(Refusal.CHANNEL_TAKEN)
