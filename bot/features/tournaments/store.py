"""Storage for tournaments: one JSON document each, with the entrants in rows of their own."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from bot.features.tournaments.model import Entrant, Tournament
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


class TournamentStore(FeatureStore):
    """Reads and writes `tournaments` and `entrants`."""

    ROWS = (
        Rows("entrants", "tournament_id, number", f"person = NULL, {_SITS_OUT}"),
        Rows("tournaments", "id", "person = NULL", goes_with_server=True),
    )

    async def load(self, tournament_id: str) -> Tournament | None:
        read = self._database.read
        sql = f"SELECT state, {user_id_in('tournaments')} FROM tournaments WHERE id = ?"
        if not (rows := await read(sql, tournament_id)):
            return None
        people = await read(
            f"SELECT {id_and_name_in('entrants', 'tournaments.guild_id')}, entry, has_won"
            f" FROM {_ENTRIES} WHERE tournament_id = ? ORDER BY number",
            tournament_id,
        )
        entrants = tuple(msgspec.convert(dict(row), Entrant, strict=False) for row in people)
        stored = msgspec.json.decode(rows[0][0], type=Tournament)
        return replace(stored, entrants=entrants, organiser_id=rows[0][1])

    async def save(self, tournament: Tournament, *along: Statement) -> None:
        state = msgspec.json.encode(replace(tournament, entrants=(), organiser_id=None)).decode()
        values = {
            "id": tournament.id,
            "guild_id": tournament.guild_id,
            "is_open": tournament.is_open,
        }
        organiser = person_lookup(tournament.organiser_id)
        changes = "(id) DO UPDATE SET is_open = :is_open, state = :state"
        await self._database.write(
            guild_statement(tournament.guild_id),
            keep_people(tournament.organiser_id, only_if=_IS_UNSTORED, id=tournament.id),
            insert("tournaments", values | {"state": state}, organiser, on_conflict=changes),
            *_entrant_statements(tournament),
            *([] if tournament.is_open else [statement(_LIFT_BARS, tournament.id)]),
            *along,
        )

    async def open_in(self, guild_id: int) -> list[str]:
        sql = "SELECT id FROM tournaments WHERE guild_id = ? AND is_open"
        return await self._column(sql, guild_id)

    async def all_open(self) -> list[str]:
        return await self._column("SELECT id FROM tournaments WHERE is_open")

    async def open_with(self, user_id: int) -> list[str]:
        sql = f"SELECT id FROM {_ENTRIES} WHERE entrants.person = {PERSON} AND is_open"
        return await self._column(sql, user_id)

    async def won_by(self, guild_id: int, user_id: int) -> int:
        return await self._number(
            f"SELECT count(*) FROM {_ENTRIES} WHERE entrants.person = {PERSON}"
            " AND guild_id = ? AND has_won",
            *(user_id, guild_id),
        )


def _entrant_statements(tournament: Tournament) -> Iterator[Statement]:
    """Write an entrant's identity only once, so that a save never undoes a concurrent erasure."""
    for number, entrant in enumerate(tournament.entrants):
        if (user_id := entrant.user_id) is not None:
            yield keep_people(user_id, only_if=_IS_NEW, id=tournament.id, number=number)
            yield keep_nickname(
                tournament.guild_id, user_id, entrant.name, _IS_NEW, id=tournament.id, number=number
            )
        key = {"tournament_id": tournament.id, "number": number}
        yield insert(
            "entrants",
            {**key, "entry": entrant.entry, "has_won": entrant.has_won},
            person_lookup(user_id),
            on_conflict="(tournament_id, number) DO UPDATE SET entry = :entry, has_won = :has_won"
            " WHERE person IS NOT NULL",
        )
