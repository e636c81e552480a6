"""What people can do with open tables."""

import secrets
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.ai.advice import Hint
from bot.ai.thinker import Thinker
from bot.background import Background
from bot.engine.chance import RandomChance
from bot.engine.moves import Move
from bot.engine.secrecy import view_of
from bot.model.options import Options
from bot.model.state import TableState
from bot.model.table import NO_GUILD, Maker, Person, Table
from bot.storage.errors import UnreadableTableError
from bot.storage.store import Store
from bot.storage.tables import OpenTable
from bot.tables import clock, limits, lobby, play, seating
from bot.tables.autopilot import Autopilot
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.registry import Registry


class Tables:
    """Each method makes its change and returns the new state, or raises RefusedError."""

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        background: Background,
        now: Callable[[], float],
        random: Random,
        computer_pause: float,
    ) -> None:
        self._store = store
        self._thinker = thinker
        self._now = now
        self._random = random
        self.registry = Registry(store, now)
        self.autopilot = Autopilot(self.registry, thinker, background, now, random, computer_pause)
        self.allowance = limits.Allowance(now)

    async def resume(self) -> None:
        await self._store.tables.give_back_downtime(self._now())
        await self.registry.start()
        self.autopilot.start()

    async def get(self, table_id: str) -> TableState:
        return await self.registry.get(table_id)

    def id_in(self, channel_id: int) -> str | None:
        table = self.registry.by_channel.get(channel_id)
        return table.id if table else None

    async def of_person(self, user_id: int) -> list[OpenTable]:
        return await self._store.tables.open_tables_of(user_id)

    async def check_limits(self, guild_id: int, user_id: int) -> None:
        if (
            guild_id != NO_GUILD
            and self.registry.open_in_guild(guild_id) >= limits.TABLES_PER_SERVER
        ):
            raise RefusedError(Refusal.SERVER_FULL, most=limits.TABLES_PER_SERVER)
        await self._check_own_limit(user_id)

    async def open(
        self, guild_id: int, channel_id: int, host: Person, options: Options, computers: int = 0
    ) -> TableState:
        async with self.registry.lock(("channel", channel_id)):
            await self.check_limits(guild_id, host.id)
            await self._free(channel_id, host.id)
            players = lobby.first_players(host, options, computers)
            table = Table(secrets.token_hex(6), guild_id, channel_id, options, players, self._now())
            await self.registry.create(TableState(table))
            return TableState(table)

    async def join(self, table_id: str, person: Person) -> TableState:
        if (await self.get(table_id)).table.seat_of(person.id) is None:
            await self._check_own_limit(person.id)
        return await self.edit(table_id, lambda table: seating.join(table, person))

    async def start(self, table_id: str, user_id: int) -> TableState:
        return await self.registry.change(
            table_id, lambda state: lobby.start(state.table, user_id, self._random, self._now())
        )

    async def move(
        self, table_id: str, user_id: int, move: Move, move_number: int | None
    ) -> TableState:
        chance = RandomChance(self._random)
        return await self.registry.change(
            table_id, lambda state: play.person_moves(state, user_id, move, move_number, chance)
        )

    async def hint(self, table_id: str, user_id: int, move_number: int) -> tuple[TableState, Hint]:
        state = await self.get(table_id)
        seat = play.require_hint(state, user_id, move_number)
        self.allowance.spend(user_id)
        hint = await self._thinker.hint(view_of(play.game_of(state), seat))
        state = await self.registry.change(
            table_id, lambda latest: play.note_hint(latest, user_id, move_number)
        )
        return state, hint

    async def edit(self, table_id: str, decide: Callable[[Table], Table]) -> TableState:
        """Apply a function of `seating` or `lobby`."""
        return await self.registry.change(
            table_id, lambda state: replace(state, table=decide(state.table))
        )

    async def close_in(self, channel_id: int) -> None:
        """The channel is gone."""
        if table := self.registry.by_channel.get(channel_id):
            try:
                await self.edit(table.id, seating.close)
            except UnreadableTableError:
                await self.registry.set_aside(table)

    async def _check_own_limit(self, user_id: int) -> None:
        if len(await self.of_person(user_id)) >= limits.TABLES_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_TABLES, most=limits.TABLES_PER_PERSON)

    async def _free(self, channel_id: int, opener_id: int) -> None:
        """Clear the channel of a table that must give way, or refuse."""
        occupant = self.registry.by_channel.get(channel_id)
        if occupant is None:
            return
        try:
            table = (await self.get(occupant.id)).table
        except UnreadableTableError:
            await self.registry.set_aside(occupant)
            return
        if not any(p.user_id == opener_id and p.is_expected for p in table.players):
            state = await self.registry.change(
                table.id, lambda latest: clock.give_way(latest, self._now()), Maker.TIMEOUT
            )
            table = state.table
        if table.abandoned:
            await self.autopilot.play_out(table.id)
        elif table.status.is_open:
            raise RefusedError(Refusal.CHANNEL_TAKEN)
