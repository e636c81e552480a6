"""The recent pings by which one person called another, or a role, to play."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.infra.storage.database import Database
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import insert, statement
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.storage.erasure import SCRUB_OWED
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import keep_people

KEPT_FOR = 24 * 3600
BETWEEN_NOTIFICATIONS = 3600
BETWEEN_ROLE_CALLS = 10 * 60
ROLE_CALLS_A_DAY = 3


class Call(NamedTuple):
    """A ping of one person, or of a server's role if `user_id` is None."""

    guild_id: int
    user_id: int | None
    caller_id: int | None
    subject: str | None
    """This names the post that pings, or for a role its table."""
    called_at: float


class CallStore(Queries):
    """Reads and writes the `calls` table."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._lock = asyncio.Lock()

    async def may_notify(self, call: Call) -> bool:
        """Let one person notify another once an hour. A post that is tried again stays allowed."""
        async with self._lock:
            for each in await self._of(call.user_id, call.called_at):
                is_recent = call.called_at < each.called_at + BETWEEN_NOTIFICATIONS
                if is_recent and each.caller_id == call.caller_id:
                    return each.subject == call.subject
            await self._note(call)
            return True

    async def claim_role(self, call: Call) -> None:
        """Record a ping of a role, or refuse it if its table, caller or server is at a limit."""
        async with self._lock:
            calls = await self._of(None, call.called_at)
            earlier = [each for each in calls if each.guild_id == call.guild_id]
            own = sum(each.caller_id == call.caller_id for each in earlier)
            if own >= ROLE_CALLS_A_DAY or any(each.subject == call.subject for each in earlier):
                raise RefusedError(Refusal.CALLED_ALREADY, most=ROLE_CALLS_A_DAY)
            free_at = max((each.called_at + BETWEEN_ROLE_CALLS for each in earlier), default=0)
            if call.called_at < free_at:
                raise RefusedError(Refusal.CALLED_LATELY, time=str(round(free_at)))
            await self._note(call)

    async def _of(self, user_id: int | None, now: float) -> list[Call]:
        sql = f"SELECT {', '.join(Call._fields)} FROM calls WHERE user_id IS ? AND called_at > ?"
        return [Call(*row) for row in await self._database.read(sql, user_id, now - KEPT_FOR)]

    async def _note(self, call: Call) -> None:
        await self._database.write(
            guild_statement(call.guild_id),
            # A deleted row leaves traces in the file, so erasure must still know these people.
            keep_people(call.user_id, call.caller_id),
            insert("calls", call._asdict()),
        )

    async def erase_old(self, now: float) -> None:
        await self._commit("DELETE FROM calls WHERE called_at <= ?", now - KEPT_FOR)

    @asynccontextmanager
    async def forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Keep an erased person's pings without their id, since the rows protect other people."""
        if await self._database.read("SELECT 1 FROM calls WHERE caller_id = ?", user_id):
            sql = "UPDATE calls SET caller_id = NULL WHERE caller_id = ?"
            await self._database.write(statement(sql, user_id), SCRUB_OWED)
        yield
