"""Limits on the pings that call a role to a table. Each ping is recorded before it is sent."""

from collections.abc import Callable
from enum import StrEnum

from bot.tables.model.table import Table
from bot.tables.refusals import RefusedError
from bot.tables.rules import lobby, seating
from bot.tables.storage.calls import Call
from bot.tables.storage.store import Store

BETWEEN_CALLS = 10 * 60
ROLE_CALLS_BY_ONE_PERSON = 3
"""This limit applies to any 24 hours."""


class InvitationRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    CALLED_LATELY = "called-lately"
    CALLED_ALREADY = "called-already"


class RoleCalls:
    """Records each ping that the limits allow, and raises RefusedError for any other."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._calls = store.calls
        self._now = now

    async def claim(self, table: Table, caller_id: int) -> None:
        lobby.require_lobby(table)
        seating.require_seat(table, caller_id)
        async with self._calls.lock:
            calls = await self._calls.of(None, self._now())
            earlier = [each for each in calls if each.guild_id == table.guild_id]
            own = sum(each.caller_id == caller_id for each in earlier)
            if own >= ROLE_CALLS_BY_ONE_PERSON or any(each.subject == table.id for each in earlier):
                raise RefusedError(InvitationRefusal.CALLED_ALREADY, most=ROLE_CALLS_BY_ONE_PERSON)
            free_at = max((each.called_at + BETWEEN_CALLS for each in earlier), default=0)
            if self._now() < free_at:
                raise RefusedError(InvitationRefusal.CALLED_LATELY, time=str(round(free_at)))
            await self._calls.note(Call(table.guild_id, None, caller_id, table.id, self._now()))
