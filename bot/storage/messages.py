"""Which messages show each table, and how far behind they are."""

from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter

from bot.model.messages import Board, Panel
from bot.storage.database import Database, Statement, statement

_board_row = attrgetter(*(field.name for field in fields(Board)))
_panel_row = attrgetter(*(field.name for field in fields(Panel)))


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def board(self, table_id: str) -> Board | None:
        rows = await self._database.read("SELECT * FROM boards WHERE table_id = ?", table_id)
        return Board(*rows[0]) if rows else None

    async def panels(self, now: float) -> list[Panel]:
        """Those whose token still lives. The others are erased."""
        await self._database.write(statement("DELETE FROM panels WHERE expires_at <= ?", now))
        return [Panel(*row) for row in await self._database.read("SELECT * FROM panels")]

    async def tables_behind(self) -> list[str]:
        """Those with a stale board or a post owed, the most recently used first."""
        rows = await self._database.read(
            "SELECT id FROM boards CROSS JOIN tables ON id = table_id"
            " WHERE boards.revision != tables.revision OR posts_sent < posts_due"
            " OR closed_at IS NOT NULL ORDER BY active_at DESC"
        )
        return [table_id for (table_id,) in rows]

    async def save(
        self,
        boards: Iterable[Board] = (),
        panels: Iterable[Panel] = (),
        dropped_panels: Iterable[tuple[str, int]] = (),
    ) -> None:
        await self._database.write(
            Statement(
                "UPDATE boards SET message_id = ?2, generation = ?3, revision = ?4,"
                " posts_sent = ?5, ping_id = ?6, ping_move = ?7, ping_level = ?8"
                " WHERE table_id = ?1",
                list(map(_board_row, boards)),
            ),
            Statement(
                "INSERT OR REPLACE INTO panels VALUES (?, ?, ?, ?, ?, ?, ?)",
                list(map(_panel_row, panels)),
            ),
            Statement("DELETE FROM panels WHERE table_id = ? AND user_id = ?", [*dropped_panels]),
        )

    async def drop_board(self, table_id: str) -> None:
        await self._database.write(statement("DELETE FROM boards WHERE table_id = ?", table_id))

    async def drop_boards_closed_before(self, time: float) -> list[str]:
        rows = await self._database.read(
            "SELECT id FROM boards CROSS JOIN tables ON id = table_id WHERE closed_at < ?", time
        )
        if rows:
            await self._database.write(Statement("DELETE FROM boards WHERE table_id = ?", rows))
        return [table_id for (table_id,) in rows]
