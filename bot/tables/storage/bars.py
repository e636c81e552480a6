"""What a forgotten person may not do a second time, kept without their id."""

import hmac

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import insert


class BarStore(Queries):
    """Stores each bar as a keyed hash of a user id and a subject that a feature names."""

    async def secret(self) -> bytes:
        [(secret,)] = await self._database.read("SELECT secret FROM secret")
        return bytes(secret)

    async def add(self, subject: str, user_id: int, **lifetime: object) -> None:
        """Bar a person. `lifetime` sets the column that ends the bar, such as the time `until`."""
        row = {"hash": await self._hash(subject, user_id), **lifetime}
        await self._database.write(insert("bars", row, replace=True))

    async def is_barred(self, subject: str, user_id: int) -> bool:
        sql = "SELECT 1 FROM bars WHERE hash = ?"
        return bool(await self._database.read(sql, await self._hash(subject, user_id)))

    async def erase_expired(self, now: float) -> None:
        await self._commit("DELETE FROM bars WHERE until <= ?", now)

    async def _hash(self, subject: str, user_id: int) -> bytes:
        return hmac.digest(await self.secret(), f"{subject} {user_id}".encode(), "sha256")
