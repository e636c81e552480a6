"""Limits on the pings that call people to a table. Each ping is recorded before it is sent."""

import asyncio
from collections.abc import Callable

from bot.features.invitations.refusals import InvitationRefusal
from bot.features.invitations.store import Call, CallStore
from bot.tables.model.table import Table
from bot.tables.refusals import RefusedError
from bot.tables.rules import lobby, seating
from bot.tables.storage.store import Store

BETWEEN_CALLS = 10 * 60
ROLE_CALLS_BY_ONE_PERSON = 3
INVITATIONS_TO_ONE_PERSON = 3
"""Both limits apply per 24 hours, in which one person may invite another only once."""


class PingLimits:
    """Records each ping that the limits allow, and raises RefusedError for any other."""

    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self.calls = CallStore(store)
        self._preferences = store.preferences
        self._now = now
        self._lock = asyncio.Lock()

    async def claim_invitation(self, guild_id: int, caller_id: int, user_id: int) -> None:
        """Record an invitation, or refuse without saying why, for the invited person's privacy."""
        async with self._lock:
            earlier = await self.calls.of(user_id, self._now())
            is_repeat = any(each.caller_id == caller_id for each in earlier)
            is_wanted = self._preferences.of(user_id).invitations
            if is_repeat or len(earlier) >= INVITATIONS_TO_ONE_PERSON or not is_wanted:
                raise RefusedError(InvitationRefusal.NOT_INVITABLE)
            await self.calls.note(Call(guild_id, user_id, caller_id, None, self._now()))

    async def claim_role(self, table: Table, caller_id: int) -> None:
        lobby.require_lobby(table)
        seating.require_seat(table, caller_id)
        async with self._lock:
            calls = await self.calls.of(None, self._now())
            earlier = [each for each in calls if each.guild_id == table.guild_id]
            own = sum(each.caller_id == caller_id for each in earlier)
            if own >= ROLE_CALLS_BY_ONE_PERSON or any(
                each.table_id == table.id for each in earlier
            ):
                raise RefusedError(InvitationRefusal.CALLED_ALREADY, most=ROLE_CALLS_BY_ONE_PERSON)
            free_at = max((each.called_at + BETWEEN_CALLS for each in earlier), default=0)
            if self._now() < free_at:
                raise RefusedError(InvitationRefusal.CALLED_LATELY, time=str(round(free_at)))
            await self.calls.note(Call(table.guild_id, None, caller_id, table.id, self._now()))
