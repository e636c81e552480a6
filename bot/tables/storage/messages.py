"""Which messages show each table, and how far behind they are."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

import msgspec

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert, statement, update
from bot.tables.model.messages import (
    MessageRow,
    NoMessages,
    NoPanel,
    PanelRow,
    PublicRow,
    StoredMessages,
    TokenRow,
)
from bot.tables.model.state import TableState
from bot.tables.storage.people import PERSON, keep_people

R = TypeVar("R", bound=MessageRow)

WITH_TOKENS = {PanelRow: "panels", TokenRow: "tokens"}


class MessageStore(Queries):
    """Reads and writes the rows of `bot.tables.model.messages`."""

    async def load(self, state: TableState) -> StoredMessages:
        """Load a table's message rows. A table that has none left counts as fully drawn."""
        table_id = state.table.id
        drawn = {
            "table_id": table_id,
            "revision": state.table.revision,
            "told_revision": state.table.revision,
            "notices_sent": len(state.table.notices),
        }
        [public] = await self._read("boards", table_id, PublicRow) or [drawn]
        for column in ("to_delete", "asked"):
            public[column] = msgspec.json.decode(public.get(column, "[]"))
        public["temporary"] = msgspec.json.decode(
            public.get("temporary", "{}"), type=dict[int, int]
        )
        return StoredMessages(
            public=_as(PublicRow, public),
            tokens=[_as(TokenRow, row) for row in await self._read("tokens", table_id, TokenRow)],
            panels=[_as(PanelRow, row) for row in await self._read("panels", table_id, PanelRow)],
        )

    async def save(self, rows: Iterable[MessageRow]) -> None:
        await self._database.write(*(each for row in rows for each in _statements(row)))

    async def tables_behind(self) -> list[str]:
        """List the tables with a live panel or anything left to draw, most recently used first."""
        rows = await self._database.read(
            "SELECT id, active_at FROM panels CROSS JOIN tables ON id = table_id"
            " UNION SELECT id, active_at FROM boards CROSS JOIN tables ON id = table_id"
            " WHERE (surface != 'panels' OR message_id IS NOT NULL)"
            " AND (boards.revision != tables.revision OR delivery != 'shown')"
            " OR deadline IS NOT NULL"
            " AND (is_unreached OR told_revision < clock_revision OR ping_level AND ping_clock < 0)"
            " OR notices_sent < notices_due OR ping_delivery = 'posting' OR to_delete != '[]'"
            " OR line_shows != status"
            " OR closed_at IS NOT NULL ORDER BY active_at DESC"
        )
        return [table_id for table_id, _ in rows]

    async def has_unanswered_ping(self, user_id: int, table_id: str, since: float) -> bool:
        """Tell whether another game has pinged the person since then, and still awaits them."""
        return bool(
            await self._database.read(
                "SELECT 1 FROM seats CROSS JOIN tables ON id = seats.table_id"
                f" CROSS JOIN boards ON id = boards.table_id WHERE person = {PERSON}"
                " AND is_open = 1 AND awaited >> seat & 1 AND id != ? AND deadline IS NOT NULL"
                " AND proposal IS NULL"  # A proposal also awaits those whom the ping was not for.
                " AND ping_delivery = 'shown' AND ping_clock = clock_revision AND pinged_at > ?",
                *(user_id, table_id, since),
            )
        )

    async def erase_expired_tokens(self, now: float) -> None:
        await self._database.write(
            *(
                statement(f"DELETE FROM {n} WHERE expires_at <= ?", now)
                for n in WITH_TOKENS.values()
            )
        )

    async def _read(self, name: str, table_id: str, kind: type) -> list[dict[str, Any]]:
        sql = f"SELECT {', '.join(_columns(kind))} FROM {name} WHERE table_id = ?"
        return [dict(row) for row in await self._database.read(sql, table_id)]


@cache
def _columns(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _as(kind: type[R], values: dict[str, Any]) -> R:
    return msgspec.convert(values, kind, strict=False)


def _statements(row: MessageRow) -> Iterator[Statement]:
    kind: type = type(row)
    values = {column: getattr(row, column) for column in _columns(kind)}
    match row:
        case PanelRow():
            # A deleted panel row leaves traces in the file, so an erasure must know its person.
            yield keep_people(row.user_id)
            yield insert(WITH_TOKENS[kind], values, replace=True)
        case TokenRow():
            yield insert(WITH_TOKENS[kind], values, replace=True)
        case NoPanel():
            sql = "DELETE FROM panels WHERE table_id = ? AND user_id = ?"
            yield statement(sql, row.table_id, row.user_id)
        case NoMessages():
            for name in ("boards", *WITH_TOKENS.values()):
                yield statement(f"DELETE FROM {name} WHERE table_id = ?", row.table_id)
        case _:
            for column in values.keys() & {"to_delete", "asked", "temporary"}:
                values[column] = msgspec.json.encode(values[column]).decode()
            yield update("boards", "table_id", values)
