"""Storage for attempts at sets of deals."""

from collections.abc import Iterator

import msgspec

from bot.deals.model import Attempt, DealSet
from bot.infra.storage.statements import Statement, insert
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person
from bot.tables.storage.erasure import Rows
from bot.tables.storage.people import (
    PERSON,
    id_and_name_in,
    keep_nickname,
    person_lookup,
    person_of,
)
from bot.tables.storage.store import FeatureStore

_ATTEMPTS = (
    f"SELECT table_id, {id_and_name_in('attempts')},"
    " is_over, total FROM attempts WHERE origin = ? AND deals = ?"
)
_IS_UNNAMED = (
    f"(:guild_id = {NO_GUILD} OR NOT EXISTS (SELECT 1 FROM nicknames"
    f" WHERE person = {person_of(':user_id')} AND guild_id = :guild_id))"
)
"""An attempt may be begun from elsewhere, under a name that must not replace the server's."""


def attempt_statements(deals: DealSet, person: Person, table_id: str) -> Iterator[Statement]:
    """Store a new attempt. Commit it with the seating, which creates the person's row."""
    values = {"origin": deals.origin, "deals": deals.id, "guild_id": deals.guild_id}
    values |= {"table_id": table_id, "closes_by": deals.closes_at}
    yield insert("attempts", values, person_lookup(person.id))
    yield keep_nickname(deals.guild_id, person.id, person.name, _IS_UNNAMED)


class AttemptStore(FeatureStore):
    """Reads and writes `attempts`. A forgotten person's stay unnamed, as others rank by them."""

    ROWS = (Rows("attempts", "attempt", "person = NULL", goes_with_server=True),)

    async def at(self, deals: DealSet) -> list[Attempt]:
        rows = await self._database.read(f"{_ATTEMPTS} ORDER BY attempt", deals.origin, deals.id)
        return [msgspec.convert(dict(row), Attempt, strict=False) for row in rows]

    async def own(self, deals: DealSet, user_id: int) -> Attempt | None:
        sql = f"{_ATTEMPTS} AND person = {PERSON}"
        rows = await self._database.read(sql, deals.origin, deals.id, user_id)
        return msgspec.convert(dict(rows[0]), Attempt, strict=False) if rows else None

    async def still_playable(self, user_id: int, now: float) -> list[tuple[str, float]]:
        """List the sets that the person has begun and that may be open, and until when."""
        sql = f"SELECT deals, closes_by FROM attempts WHERE person = {PERSON} AND closes_by > ?"
        return [(id_, until) for id_, until in await self._database.read(sql, user_id, now)]

    async def note_over(self, origin: str, deals_id: str, table_id: str, total: int | None) -> None:
        await self._commit(
            "UPDATE attempts SET is_over = 1, total = ?"
            " WHERE origin = ? AND deals = ? AND table_id = ? AND NOT is_over",
            *(total, origin, deals_id, table_id),
        )
