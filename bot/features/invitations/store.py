"""Storage for the recent pings that called people to play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.infra.storage.statements import insert, statement
from bot.tables.storage.erasure import SCRUB_OWED, Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import keep_people
from bot.tables.storage.store import FeatureStore, Store

KEPT_FOR = 24 * 3600


class Call(NamedTuple):
    """A ping of one person, or of a server's role if `user_id` is None."""

    guild_id: int
    user_id: int | None
    caller_id: int | None
    table_id: str | None
    called_at: float


class CallStore(FeatureStore):
    """Reads and writes the `calls` table."""

    ROWS = (Rows("calls", has_user_id=True, goes_with_server=True),)

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        store.eraser.around_person["invitations"] = self._forgetting

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Keep an erased person's pings without their id, since the rows protect other people."""
        if await self._database.read("SELECT 1 FROM calls WHERE caller_id = ?", user_id):
            sql = "UPDATE calls SET caller_id = NULL WHERE caller_id = ?"
            await self._database.write(statement(sql, user_id), SCRUB_OWED)
        yield

    async def of(self, user_id: int | None, now: float) -> list[Call]:
        sql = f"SELECT {', '.join(Call._fields)} FROM calls WHERE user_id IS ? AND called_at > ?"
        return [Call(*row) for row in await self._database.read(sql, user_id, now - KEPT_FOR)]

    async def note(self, call: Call) -> None:
        await self._database.write(
            guild_statement(call.guild_id),
            # A deleted row leaves traces in the file, so erasure must still know these people.
            keep_people(call.user_id, call.caller_id),
            insert("calls", call._asdict()),
        )

    async def erase_old(self, now: float) -> None:
        await self._commit("DELETE FROM calls WHERE called_at <= ?", now - KEPT_FOR)
