"""Finds open tables from their stored rows alone, so that no game is replayed to be sorted."""

from contextlib import suppress
from typing import Any

import msgspec

from bot.features.games.model import OtherTable, OwnTable
from bot.tables.model.hold import Hold, HoldReason
from bot.tables.model.location import Surface
from bot.tables.model.table import NoticeKind, Presence, Status
from bot.tables.storage.chats import location_in
from bot.tables.storage.people import PERSON
from bot.tables.storage.store import FeatureStore

_TABLE = "id, status, hold, coalesce(closes_at, deadline) AS due_at, wake_at, closes_at"
_OWN = f"""
SELECT {_TABLE}, presence, is_back, seat = seat_on_turn OR is_host AND reminders > 0
        AND status = '{Status.LOBBY}' AS is_to_act
    FROM seats CROSS JOIN tables ON id = table_id
    WHERE person = {PERSON} AND is_open = 1 AND closed_at IS NULL AND ending IS NULL
    AND presence NOT IN ('{Presence.LEFT}', '{Presence.UNSEATED}')
UNION SELECT {_TABLE}, '{Presence.AWAITED}', 0, 0
    FROM notices own CROSS JOIN tables ON id = table_id
    WHERE person = {PERSON} AND kind = '{NoticeKind.INVITED}' AND status = '{Status.LOBBY}'
    AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id AND +person = own.person)
    AND NOT EXISTS (
        SELECT 1 FROM notices
        WHERE table_id = id AND +person = own.person AND kind = '{NoticeKind.UNSEATED}'
    )
"""


class GameIndex(FeatureStore):
    """Reads the core's tables, and stores nothing."""

    async def of_person(self, user_id: int) -> list[OwnTable]:
        return [_own_table(row) for row in await self._database.read(_OWN, user_id, user_id)]

    async def in_server(self, guild_id: int) -> list[OtherTable]:
        """List the lobbies and then the games, each with the most recently used first."""
        rows = await self._database.read(
            "SELECT id, status = ? AS is_lobby, surface, guild_id, channel_id, parent_id"
            " FROM tables WHERE guild_id = ? AND closed_at IS NULL AND surface = ?"
            " ORDER BY is_lobby DESC, active_at DESC",
            *(Status.LOBBY, guild_id, Surface.SERVER),
        )
        return [OtherTable(row["id"], bool(row["is_lobby"]), location_in(row)) for row in rows]


def _own_table(row: Any) -> OwnTable:
    is_lobby, is_present = row["status"] == Status.LOBBY, row["presence"] == Presence.PRESENT
    waits = row["presence"] == Presence.AWAITED or (is_present and bool(row["is_to_act"]))
    due_at = row["wake_at"] if is_lobby else row["due_at"]
    with suppress(msgspec.DecodeError):  # The table is reported as unreadable when it is loaded.
        if hold := row["hold"] and msgspec.json.decode(row["hold"], type=Hold):
            due_at = None if hold.is_out_of_reach else row["wake_at"]
            if hold.needs_resume:
                # An agreed pause waits for nobody until someone has pressed Resume.
                is_called = hold.reason is not HoldReason.PAUSED or hold.patience is not None
                waits = is_present and is_called and not row["is_back"]
            elif hold.is_out_of_reach:
                waits = False
    return OwnTable(row["id"], is_lobby, waits, due_at, row["closes_at"] is not None)
