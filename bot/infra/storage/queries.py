"""The base class of every store."""

from typing import Any

from bot.infra.storage.database import Database


class Queries:
    """Holds the database, and unpacks the rows of queries that select one column."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _column(self, sql: str, *parameters: object) -> list[Any]:
        return [value for (value,) in await self._database.read(sql, *parameters)]

    async def _number(self, sql: str, *parameters: object) -> int:
        [number] = await self._column(sql, *parameters)
        return int(number)
