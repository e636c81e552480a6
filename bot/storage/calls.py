"""Who has lately been pinged to come and play."""

from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.guilds import guild_statement
from bot.storage.people import keep_people
from bot.storage.statements import insert, statement

KEPT_FOR = 24 * 3600


class Call(NamedTuple):
    """A ping of one person, or with no `user_id` of a server's role."""

    guild_id: int
    user_id: int | None
    caller_id: int | None
    table_id: str | None
    called_at: float


class CallStore:
    """Reads and writes the `calls` table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int | None, now: float) -> list[Call]:
        sql = f"SELECT {', '.join(Call._fields)} FROM calls WHERE user_id IS ? AND called_at > ?"
        return [Call(*row) for row in await self._database.read(sql, user_id, now - KEPT_FOR)]

    async def note(self, call: Call) -> None:
        await self._database.write(
            guild_statement(call.guild_id),
            # The row's traces outlast it, so an erasure must still know that there was one.
            keep_people(call.user_id, call.caller_id),
            insert("calls", call._asdict()),
        )

    async def erase_old(self, now: float) -> None:
        await self._database.write(
            statement("DELETE FROM calls WHERE called_at <= ?", now - KEPT_FOR)
        )
