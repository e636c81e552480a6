"""Gives each table its feature's title, and numbers a person's games that have one name."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from bot.infra.storage.errors import DamageError, UnreadableTableError
from bot.infra.text.names import SHORT_NAME, plain_name
from bot.tables.model.state import TableState
from bot.tables.model.table import Table, Title
from bot.tables.refusals import RefusedError
from bot.tables.rules import seating
from bot.tables.storage.tables import TableStore


class Titles:
    """Names tables as they are created and loaded. It takes no table's lock."""

    def __init__(self, store: TableStore, peek: Callable[[str], TableState | None]) -> None:
        self.by_origin: dict[str, Callable[[Table], Awaitable[Title]]] = {}
        """Each feature puts here, under its origin, the function that gives its tables' titles."""
        self._store = store
        self._peek = peek

    async def titled(self, state: TableState) -> TableState:
        if title_of := self.by_origin.get(state.table.origin):
            with suppress(RefusedError, DamageError):  # The game can do without its title.
                return replace(state, table=replace(state.table, title=await title_of(state.table)))
        return state

    async def numbered(self, before: Table | None, table: Table) -> Table:
        """If the table's people have changed, give it a number that is free for each of them."""
        if not table.status.is_open or (before and _people(before) == _people(table)):
            return table
        for seat, player in enumerate(table.players):
            if player.user_id:
                taken = await self._numbers_taken(table, player.user_id)
                number = next(each for each in count(1) if each not in taken)
                table = seating.with_player(table, seat, game_number=number)
        return table

    async def _numbers_taken(self, table: Table, user_id: int) -> set[int]:
        taken = set()
        for each in await self._store.open_tables_of(user_id):
            if each.id != table.id and each.origin == table.origin:
                other = await self._other(each.id)
                if other and _name(other, user_id) == _name(table, user_id):
                    taken.add(max(other.players[other.seat_of(user_id) or 0].game_number, 1))
        return taken

    async def _other(self, table_id: str) -> Table | None:
        if state := self._peek(table_id):
            return state.table
        with suppress(UnreadableTableError, DamageError):
            if state := await self._store.load(table_id):
                return (await self.titled(state)).table
        return None


def _people(table: Table) -> set[tuple[int | None, str]]:
    return {(each.user_id, each.name) for each in table.people}


def _name(table: Table, user_id: int) -> object:
    """Return a key that is equal for any two games whose names could look the same to a person."""
    rivals = (each.name for each in table.people if each.user_id != user_id)
    short = sorted(plain_name(each)[: SHORT_NAME - 1].casefold() for each in rivals)
    return table.title or short or table.location.has_board
