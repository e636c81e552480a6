"""Storage for attempts at sets of deals, and for their entries.

An entry is an attempt as one server ranks and lists it. Only a daily deal can have several.
"""

from collections.abc import Iterator

import msgspec

from bot.deals.model import Attempt, AttemptOutcome, DealSet
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.table import Person, Table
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
    " is_over, total, given_away FROM attempts WHERE origin = ? AND deals = ?"
)
OF_A_SET = "guild_id = ? AND origin = ? AND deals = ?"
_IS_UNNAMED = (
    f"(:guild_id = {NO_GUILD} OR NOT EXISTS (SELECT 1 FROM nicknames"
    f" WHERE person = {person_of(':user_id')} AND guild_id = :guild_id))"
)
"""An attempt may be begun from elsewhere, under a name that must not replace the server's."""


def attempt_statements(deals: DealSet, person: Person, table: Table) -> Iterator[Statement]:
    """Store a new attempt. Commit it with the seating, which creates the person's row."""
    values = {"origin": deals.origin, "deals": deals.id, "guild_id": deals.guild_id}
    values |= {"table_id": table.id, "closes_by": deals.closes_at, "par": table.par}
    yield insert("attempts", values, person_lookup(person.id))
    yield keep_nickname(deals.guild_id, person.id, person.name, _IS_UNNAMED)


def entry_statement(deals: DealSet, guild_id: int, user_id: int, until: float | None) -> Statement:
    """Enter the person's attempt in a server, where it counts if it is finished by `until`."""
    return statement(
        "INSERT OR IGNORE INTO entries (guild_id, channel_id, counts_until, opens_at,"
        " table_id, origin, deals, person, finished_at, total, given_away)"
        " SELECT ?, ?, ?, ?, table_id, origin, deals, person, finished_at, total, given_away"
        " FROM attempts"
        f" WHERE origin = ? AND deals = ? AND person = {PERSON}",
        *(guild_id, deals.channel_id, until, None if deals.is_sealed else deals.closes_at),
        *(deals.origin, deals.id, user_id),
    )


def order_in(table: str) -> str:
    """Return SQL for `AttemptOutcome.order` in a row of attempts or entries."""
    return f"(coalesce({table}.total, 1e9), coalesce({table}.given_away, 0))"


def entry_location(guild_id: int, channel_id: int | None) -> Location | None:
    """Return the place whose readers may see an entry, or None if its whole server may."""
    return None if channel_id is None else Location.in_panels(guild_id, channel_id)


class AttemptStore(FeatureStore):
    """Reads and writes attempts. A forgotten person's stay unnamed, as others rank by them."""

    ROWS = (
        Rows("attempts", "attempt", "person = NULL", goes_with_server=True),
        Rows("entries", "table_id, guild_id", "person = NULL", goes_with_server=True),
    )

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

    async def entered(self, deals: DealSet, guild_id: int) -> list[Attempt]:
        """List the attempts that a server ranks, with the names that their people have there."""
        rows = await self._database.read(
            f"SELECT table_id, {id_and_name_in('entries')}, 1 AS is_over, total, given_away"
            " FROM entries"
            f" WHERE {OF_A_SET} ORDER BY table_id",
            *(guild_id, deals.origin, deals.id),
        )
        return [msgspec.convert(dict(row), Attempt, strict=False) for row in rows]

    async def note_over(
        self, table_id: str, outcome: AttemptOutcome, finished_at: float | None, now: float
    ) -> None:
        """Store how an attempt ended, in the servers too whose time it has kept."""
        await self._database.write(
            statement(
                "UPDATE attempts SET is_over = 1, total = ?1, given_away = ?2, finished_at = ?3"
                " WHERE table_id = ?4 AND (NOT is_over OR total = ?1 AND given_away IS NULL)",
                *(*outcome, finished_at, table_id),
            ),
            statement(
                "UPDATE entries SET total = ?1, given_away = coalesce(given_away, ?2),"
                " finished_at = ?3 WHERE table_id = ?4"
                " AND (opens_at IS NULL OR finished_at IS NULL OR counts_until > ?5)"
                " AND ?3 <= coalesce(counts_until, ?3)",
                *(*outcome, finished_at, table_id, now),
            ),
        )

    async def par(self, deals: DealSet) -> int | None:
        sql = "SELECT par FROM attempts WHERE origin = ? AND deals = ? AND par IS NOT NULL LIMIT 1"
        return next(iter(await self._column(sql, deals.origin, deals.id)), None)

    async def note_open(self, deals: DealSet, now: float) -> None:
        sql = f"UPDATE entries SET opens_at = ? WHERE {OF_A_SET} AND opens_at IS NULL"
        await self._commit(sql, now, deals.guild_id, deals.origin, deals.id)

    async def strike_all(self, deals: DealSet) -> None:
        sql = f"DELETE FROM entries WHERE {OF_A_SET}"
        await self._commit(sql, deals.guild_id, deals.origin, deals.id)

    async def strike(self, table_id: str) -> None:
        await self._commit("DELETE FROM entries WHERE table_id = ?", table_id)
