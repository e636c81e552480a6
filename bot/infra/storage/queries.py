"""The base class of every store."""

from typing import Any

from bot.infra.storage.database import Database
from bot.infra.storage.statements import statement


class Queries:
    """Holds the database, and runs the simplest kinds of statement on it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _commit(self, sql: str, *parameters: object) -> None:
        await self._database.write(statement(sql, *parameters))

    async def _column(self, sql: str, *parameters: object) -> list[Any]:
        return [value for (value,) in await self._database.read(sql, *parameters)]

    async def _number(self, sql: str, *parameters: object) -> int:
        [number] = await self._column(sql, *parameters)
        return int(number)
