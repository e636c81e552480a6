"""Storage for challenges, and for the people whom they name."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import asdict

from bot.features.challenges.model import MOST_PLAYERS, ORIGIN, Challenge
from bot.infra.storage.statements import Statement, insert, update
from bot.tables.model.location import NO_GUILD
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import (
    PERSON,
    id_and_name_in,
    keep_nickname,
    keep_people,
    person_lookup,
    person_of,
)
from bot.tables.storage.store import FeatureStore

_CHANGING = ("id", "chat", "closes_at", "has_bot", "last_outage", "hold", "is_closed")
_NAMING = "challengers CROSS JOIN challenges ON id = challenge_id"
_ATTEMPTS = f"attempts WHERE origin = '{ORIGIN}' AND deals = id"


class ChallengeStore(FeatureStore):
    """Reads and writes `challenges` and `challengers`."""

    ROWS = (
        Rows("challengers", "challenge_id, number", "person = NULL"),
        Rows("challenges", goes_with_server=True),
    )

    async def load(self, challenge_id: str) -> Challenge | None:
        read = self._database.read
        if not (rows := await read("SELECT * FROM challenges WHERE id = ?", challenge_id)):
            return None
        people = await read(
            f"SELECT {id_and_name_in('challengers', 'challenges.guild_id')}"
            f" FROM {_NAMING} WHERE id = ? ORDER BY number",
            challenge_id,
        )
        hold = rows[0]["hold"] and msgspec.json.decode(rows[0]["hold"])
        values = {**rows[0], "hold": hold, "people": [dict(each) for each in people]}
        return msgspec.convert(values, Challenge, strict=False)

    async def add(self, challenge: Challenge, *along: Statement) -> None:
        await self._database.write(
            guild_statement(challenge.guild_id),
            insert("challenges", _values(challenge)),
            *_people_statements(challenge),
            *along,
        )

    async def save(self, challenge: Challenge, *along: Statement) -> None:
        values = {name: value for name, value in _values(challenge).items() if name in _CHANGING}
        await self._database.write(update("challenges", "id", values), *along)

    async def all_open(self) -> list[str]:
        return await self._ids("challenges WHERE NOT is_closed")

    async def open_in(self, guild_id: int) -> list[str]:
        return await self._ids("challenges WHERE guild_id = ? AND NOT is_closed", guild_id)

    async def made_by(self, user_id: int) -> list[str]:
        sql = f"{_NAMING} WHERE person = {PERSON} AND number = 0 AND NOT is_closed"
        return await self._ids(sql, user_id)

    async def open_with(self, user_id: int) -> list[str]:
        """List the open challenges that name the person, or that they have begun."""
        begun = f"attempts CROSS JOIN challenges ON id = deals AND origin = '{ORIGIN}'"
        own = f"WHERE person = {PERSON} AND NOT is_closed"
        return await self._ids(
            f"{_NAMING} {own} UNION SELECT id FROM {begun} {own}", *[user_id] * 2
        )

    async def unplayed(self, user_id: int, guild_id: int, chat: bytes, most: int) -> list[str]:
        """List what the person has not begun: their own, and those open to all of this place."""
        is_for_all = "NOT EXISTS (SELECT 1 FROM challengers WHERE challenge_id = id AND number)"
        place = "chat = ?3" if guild_id == NO_GUILD else "guild_id = ?3"
        return await self._ids(
            f"(SELECT id, closes_at FROM {_NAMING} WHERE person = {person_of('?1')}"
            " AND NOT is_closed UNION SELECT id, closes_at FROM challenges"
            f" WHERE {place} AND NOT is_closed AND {is_for_all})"
            f" WHERE NOT EXISTS (SELECT 1 FROM {_ATTEMPTS} AND person = {person_of('?1')})"
            f" AND (SELECT count(*) FROM {_ATTEMPTS}) < {MOST_PLAYERS} ORDER BY closes_at LIMIT ?2",
            *(user_id, most, guild_id or chat),
        )

    async def begun(self, user_id: int) -> list[tuple[str, str]]:
        own = f"person = {PERSON} AND origin = ? AND NOT is_over"
        sql = f"SELECT deals, table_id FROM attempts WHERE {own}"
        return [
            (id_, table_id) for id_, table_id in await self._database.read(sql, user_id, ORIGIN)
        ]

    async def owed_in(self, chat: bytes) -> list[str]:
        return await self._ids("challenges WHERE chat = ? AND is_closed", chat)

    async def rematch_of(self, challenge_id: str) -> str | None:
        return next(iter(await self._ids("challenges WHERE follows = ?", challenge_id)), None)

    async def record(self, guild_id: int, user_id: int, rival_id: int) -> tuple[int, int]:
        """Count the server's challenges in which a person ranked ahead of, and behind, a rival.

        Only closed ones count, since a change in the count would give away a score.
        """
        own, other = (f"coalesce({each}.total, 1e9)" for each in ("own", "other"))
        [(ahead, behind)] = await self._database.read(
            f"SELECT total({own} < {other}), total({own} > {other})"
            " FROM attempts own CROSS JOIN attempts other USING (origin, deals)"
            f" CROSS JOIN challenges ON id = own.deals WHERE own.origin = '{ORIGIN}'"
            f" AND own.person = {PERSON} AND other.person = {PERSON}"
            " AND challenges.guild_id = ? AND is_closed AND own.is_over AND other.is_over",
            *(user_id, rival_id, guild_id),
        )
        return int(ahead), int(behind)

    async def _ids(self, source: str, *parameters: object) -> list[str]:
        return await self._column(f"SELECT id FROM {source}", *parameters)


def _values(challenge: Challenge) -> dict[str, object]:
    values = {name: value for name, value in asdict(challenge).items() if name != "people"}
    return values | {"hold": challenge.hold and msgspec.json.encode(challenge.hold).decode()}


def _people_statements(challenge: Challenge) -> Iterator[Statement]:
    for number, each in enumerate(challenge.people):
        if each.user_id:
            yield keep_people(each.user_id)
            yield keep_nickname(challenge.guild_id, each.user_id, each.name)
        key = {"challenge_id": challenge.id, "number": number}
        yield insert("challengers", key, person_lookup(each.user_id))
