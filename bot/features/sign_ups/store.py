"""Storage for competitions: one JSON document each, with the entrants in rows of their own."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from bot.features.sign_ups.model import AnyCompetition, C, Entrant
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.people import (
    PERSON,
    id_and_name_in,
    keep_nickname,
    keep_people,
    person_lookup,
    user_id_in,
)
from bot.tables.storage.store import FeatureStore

_LIFT_BARS = "DELETE FROM bars WHERE tournament_id = ?"
_ENTRIES = "entrants CROSS JOIN tournaments ON id = tournament_id"
_SITS_OUT = "entry = CASE entry WHEN 'removed' THEN entry ELSE 'out' END"
_IS_UNSTORED = "NOT EXISTS (SELECT 1 FROM tournaments WHERE id = :id)"
_IS_NEW = "NOT EXISTS (SELECT 1 FROM entrants WHERE tournament_id = :id AND number = :number)"


class CompetitionStore(FeatureStore):
    """Reads and writes `tournaments` and `entrants`."""

    ROWS = (
        Rows("entrants", "tournament_id, number", f"person = NULL, {_SITS_OUT}"),
        Rows("tournaments", "id", "person = NULL", goes_with_server=True),
    )

    async def load(self, competition_id: str, kind: type[C]) -> C | None:
        read = self._database.read
        sql = (
            f"SELECT state, {user_id_in('tournaments')} FROM tournaments WHERE id = ? AND kind = ?"
        )
        if not (rows := await read(sql, competition_id, kind.KIND)):
            return None
        people = await read(
            f"SELECT {id_and_name_in('entrants', 'tournaments.guild_id')}, entry, has_won"
            f" FROM {_ENTRIES} WHERE tournament_id = ? ORDER BY number",
            competition_id,
        )
        entrants = tuple(msgspec.convert(dict(row), Entrant, strict=False) for row in people)
        stored = msgspec.json.decode(rows[0][0], type=kind)
        return replace(stored, entrants=entrants, organiser_id=rows[0][1])

    async def save(self, competition: AnyCompetition, *along: Statement) -> None:
        state = msgspec.json.encode(replace(competition, entrants=(), organiser_id=None)).decode()
        values = {
            "id": competition.id,
            "guild_id": competition.guild_id,
            "kind": competition.KIND,
            "is_open": competition.is_open,
        }
        organiser = person_lookup(competition.organiser_id)
        changes = "(id) DO UPDATE SET is_open = :is_open, state = :state"
        await self._database.write(
            guild_statement(competition.guild_id),
            keep_people(competition.organiser_id, only_if=_IS_UNSTORED, id=competition.id),
            insert("tournaments", values | {"state": state}, organiser, on_conflict=changes),
            *_entrant_statements(competition),
            *([] if competition.is_open else [statement(_LIFT_BARS, competition.id)]),
            *along,
        )

    async def kind_of(self, competition_id: str) -> str | None:
        found = await self._column("SELECT kind FROM tournaments WHERE id = ?", competition_id)
        return next(iter(found), None)

    async def open_in(self, guild_id: int) -> list[str]:
        sql = "SELECT id FROM tournaments WHERE guild_id = ? AND is_open"
        return await self._column(sql, guild_id)

    async def all_open(self, kind: str) -> list[str]:
        return await self._column("SELECT id FROM tournaments WHERE is_open AND kind = ?", kind)

    async def open_with(self, user_id: int, kind: str) -> list[str]:
        sql = f"SELECT id FROM {_ENTRIES} WHERE entrants.person = {PERSON} AND is_open AND kind = ?"
        return await self._column(sql, user_id, kind)

    async def won_by(self, guild_id: int, user_id: int) -> dict[str, int]:
        """Count the person's titles in this server, by kind of competition."""
        rows = await self._database.read(
            f"SELECT kind, count(*) FROM {_ENTRIES} WHERE entrants.person = {PERSON}"
            " AND guild_id = ? AND has_won GROUP BY kind",
            *(user_id, guild_id),
        )
        return dict(map(tuple, rows))


def _entrant_statements(competition: AnyCompetition) -> Iterator[Statement]:
    """Write an entrant's identity only once, so that a save never undoes a concurrent erasure."""
    for number, entrant in enumerate(competition.entrants):
        if (user_id := entrant.user_id) is not None:
            yield keep_people(user_id, only_if=_IS_NEW, id=competition.id, number=number)
            yield keep_nickname(
                competition.guild_id,
                user_id,
                entrant.name,
                _IS_NEW,
                id=competition.id,
                number=number,
            )
        key = {"tournament_id": competition.id, "number": number}
        yield insert(
            "entrants",
            {**key, "entry": entrant.entry, "has_won": entrant.has_won},
            person_lookup(user_id),
            on_conflict="(tournament_id, number) DO UPDATE SET entry = :entry, has_won = :has_won"
            " WHERE person IS NOT NULL",
        )
