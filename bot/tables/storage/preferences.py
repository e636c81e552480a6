"""People's own preferences. Every click needs them, so they are all kept in memory."""

import msgspec
from msgspec.structs import asdict, replace

from bot.infra.storage.database import Database
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import insert, update
from bot.tables.model.options import Preferences

USUAL = Preferences()


class PreferenceStore(Queries):
    """Reads and writes the `preferences` table."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._by_user: dict[int | None, Preferences] = {}

    async def load(self) -> None:
        rows = await self._database.read(
            f"SELECT user_id, {', '.join(Preferences.__struct_fields__)} FROM preferences"
        )
        self._by_user = {
            row["user_id"]: msgspec.convert(dict(row), Preferences, strict=False) for row in rows
        }

    def of(self, user_id: int | None) -> Preferences:
        return self._by_user.get(user_id, USUAL)

    async def save(self, user_id: int, chosen: Preferences) -> None:
        values = {"user_id": user_id, **asdict(chosen)}
        await self._database.write(insert("preferences", values, replace=True))
        self._by_user[user_id] = chosen

    async def amend(self, user_id: int, **changes: object) -> None:
        """Change preferences on the bot's own account. An erased person is not stored anew."""
        if user_id in self._by_user:
            self._by_user[user_id] = replace(self._by_user[user_id], **changes)
            await self._database.write(
                update("preferences", "user_id", {"user_id": user_id, **changes})
            )

    def uncache(self, user_id: int) -> None:
        """Drop a person's preferences from memory. Call this after their row has been erased."""
        self._by_user.pop(user_id, None)
