"""Finds open tables from their stored rows alone, so that no game is replayed to be sorted."""

from bot.features.games.model import OtherTable, OwnTable
from bot.tables.model.location import Surface
from bot.tables.model.table import Presence, Status
from bot.tables.storage.chats import location_in
from bot.tables.storage.invitations import OPEN_TO_PERSON
from bot.tables.storage.people import PERSON
from bot.tables.storage.store import FeatureStore

_OWN = f"""
SELECT id, status = '{Status.LOBBY}', awaited >> seat & 1, due_at, closes_at IS NOT NULL
    FROM seats CROSS JOIN tables ON id = table_id
    WHERE person = {PERSON} AND is_open = 1 AND closed_at IS NULL AND ending IS NULL
    AND presence NOT IN ('{Presence.LEFT}', '{Presence.UNSEATED}')
UNION SELECT id, 1, 1, due_at, 0 FROM invitations CROSS JOIN tables ON id = subject
    WHERE {OPEN_TO_PERSON} AND closed_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM blocks
        WHERE blocks.person = invitations.person AND blocks.sender = invitations.sender)
ORDER BY 1
"""


class GameIndex(FeatureStore):
    """Reads the core's tables, and stores nothing."""

    async def of_person(self, user_id: int) -> list[OwnTable]:
        return [OwnTable(*row) for row in await self._database.read(_OWN, user_id, user_id)]

    async def in_server(self, guild_id: int) -> list[OtherTable]:
        """List the lobbies and then the games, each with the most recently used first."""
        rows = await self._database.read(
            "SELECT id, status = ? AS is_lobby, surface, guild_id, channel_id, parent_id"
            " FROM tables WHERE guild_id = ? AND closed_at IS NULL AND surface = ?"
            " ORDER BY is_lobby DESC, active_at DESC",
            *(Status.LOBBY, guild_id, Surface.SERVER),
        )
        return [OtherTable(row["id"], bool(row["is_lobby"]), location_in(row)) for row in rows]
