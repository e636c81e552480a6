"""Tables are stored as their seats, deals and moves, and rebuilt by replaying those."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from bot.engine.cards import format_cards
from bot.engine.game import Game
from bot.engine.record import FORMAT, Record, RoundRecord, replay
from bot.engine.state import Step
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.storage.jobs import job_statement
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Lookup, Statement, insert, statement, update
from bot.tables.model.location import Location
from bot.tables.model.options import Options, Policy
from bot.tables.model.results import Result
from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop
from bot.tables.model.table import MoveSource, Player, Status, Table, Turn
from bot.tables.storage.chats import (
    CHANNEL_COLUMNS,
    LOCATION,
    channel_lookup,
    is_chat,
    keep_chat,
    location_in,
    stored_channel,
)
from bot.tables.storage.erasure import SCRUB_OWED
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.invitations import INVITATION, invitation_statements
from bot.tables.storage.people import (
    PERSON,
    SEAT_NAME,
    keep_names,
    keep_people,
    name_lookup,
    person_lookup,
    user_id_in,
)
from bot.tables.storage.results import result_statements


class OpenTable(NamedTuple):
    """An open table's location and next wake-up time, which are known without replaying it."""

    id: str
    location: Location
    origin: str
    status: str
    wake_at: float | None
    is_on_a_clock: bool
    """The table shows a time that an outage would move."""
    last_outage: int

    @classmethod
    def of(cls, table: Table, wake_at: float | None) -> "OpenTable":
        clock = wake_at, bool(table.turn.deadline or table.stop), table.last_outage
        return cls(table.id, table.location, table.origin, table.status, *clock)


LONG_GAME = 500
"""A game with more moves than this is replayed on another thread, so that it delays no click."""

_GIVEN_AWAY = (
    "(SELECT given_away FROM judgements WHERE (table_id, seat) = (seats.table_id, seats.seat))"
)
_LOOKED_UP = {"user_id": user_id_in("seats"), "name": SEAT_NAME, "given_away": _GIVEN_AWAY}
_SEAT = ", ".join(f"{_LOOKED_UP.get(each, each)} AS {each}" for each in Player.__struct_fields__)
_OPEN = f"id, {LOCATION}, origin, status, wake_at, coalesce(deadline, stop), last_outage"
_FIXED = ("origin", "origin_id", "par")
_CHANGING = (
    *("id", "status", "revision", "active_at", "last_outage"),
    *("terms", "proposal", "plays_on", "ending", "rounds_played", "closes_at"),
)
_CLOCK = tuple(name for name in Turn.__struct_fields__ if name != "number")
"""The columns in _FIXED and _CHANGING are named after Table's fields, and _CLOCK after Turn's."""
_TABLE = ", ".join((*_FIXED, *_CHANGING, *_CLOCK, LOCATION, "options", "policy", "stop", "seed"))


class Change(NamedTuple):
    """All that one commit stores."""

    before: TableState | None
    after: TableState
    at: float
    wake_at: float | None
    results: Sequence[Result] = ()
    along: Sequence[Statement] = ()


class TableStore(Queries):
    """Saves each change of a table, and loads tables back."""

    async def save(self, change: Change) -> None:
        await self._database.write(*_statements(change))

    async def load(self, table_id: str) -> TableState | None:
        read = self._database.read
        rows = await read(
            f"SELECT {_TABLE}, turn_number AS number FROM tables WHERE id = ?",
            table_id,
        )
        if not rows:
            return None
        seats = await read(f"SELECT {_SEAT} FROM seats WHERE table_id = ? ORDER BY seat", table_id)
        notices = await read(
            f"SELECT kind, {user_id_in('notices')} AS user_id, detail, at_move"
            " FROM notices WHERE table_id = ? ORDER BY number",
            table_id,
        )
        invitations = await read(
            f"SELECT {INVITATION} FROM invitations WHERE subject = ? ORDER BY number", table_id
        )
        deals = await read(
            "SELECT deck, starter FROM deals WHERE table_id = ? ORDER BY round", table_id
        )
        moves = await read(
            "SELECT round, move, reshuffle, source FROM moves WHERE table_id = ? ORDER BY number",
            table_id,
        )
        try:
            table = _table(rows[0], players=seats, notices=notices, invitations=invitations)
            if len(moves) > LONG_GAME:
                game = await asyncio.to_thread(_game, table, deals, moves)
            else:
                game = _game(table, deals, moves)
            return TableState(table, game, rows[0]["seed"], tuple(MoveSource(e[-1]) for e in moves))
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            # The cause is left out of the traceback, because it can name hidden cards.
            raise UnreadableTableError(table_id, error) from None

    async def set_aside(self, table_id: str, now: float) -> None:
        """Close an unreadable table in several commits, essential first, as any may hit damage."""
        await self._commit(
            "UPDATE tables SET status = ?, closed_at = ? WHERE id = ? AND closed_at IS NULL",
            *(Status.SET_ASIDE, now, table_id),
        )
        for sql in ("DELETE FROM boards", "UPDATE seats SET is_open = 0"):
            await self._commit(f"{sql} WHERE table_id = ?", table_id)

    async def open_tables(self) -> list[OpenTable]:
        rows = await self._database.read(f"SELECT {_OPEN} FROM tables WHERE closed_at IS NULL")
        return [_open_table(row) for row in rows]

    async def open_tables_of(self, user_id: int, *, left_too: bool = False) -> list[OpenTable]:
        rows = await self._database.read(
            f"SELECT {_OPEN} FROM seats JOIN tables ON id = table_id"
            f" WHERE person = {PERSON} AND is_open = 1 AND closed_at IS NULL"
            " AND (? OR presence IN ('present', 'away'))",
            *(user_id, left_too),
        )
        return [_open_table(row) for row in rows]

    async def last_finished(self, channel_id: int) -> str | None:
        # A server's channel counts as a chat while only a user has installed the app there.
        latest = (
            "SELECT * FROM (SELECT id, closed_at FROM tables WHERE channel_id = {}"
            " AND status = 'finished' ORDER BY closed_at DESC LIMIT 1)"
        )
        rows = await self._database.read(
            f"{latest.format('?')} UNION ALL {latest.format(stored_channel('?'))}"
            " ORDER BY closed_at DESC",
            *(channel_id, channel_id),
        )
        return rows[0][0] if rows else None

    async def misnaming(self, guild_id: int, user_id: int, name: str) -> list[str]:
        """List the server's open tables that have this person under another name."""
        return await self._column(
            "SELECT id FROM seats CROSS JOIN tables ON id = table_id"
            f" WHERE person = {PERSON} AND is_open = 1 AND guild_id = ? AND {SEAT_NAME} != ?",
            *(user_id, guild_id, name),
        )


def _statements(change: Change) -> Iterator[Statement]:
    before, table, game = change.before, change.after.table, change.after.game
    is_open = table.status.is_open
    values = {
        **{name: getattr(table, name) for name in _CHANGING},
        **{name: getattr(table.turn, name) for name in _CLOCK},
        "turn_number": table.turn.number,
        "awaited": sum(1 << seat for seat in change.after.awaited_seats),
        "due_at": table.due_at,
        "options": msgspec.json.encode(table.options).decode(),
        "policy": msgspec.json.encode(table.policy).decode(),
        "stop": table.stop and msgspec.json.encode(table.stop).decode(),
        "wake_at": change.wake_at,
        "notices_due": len(table.notices),
        "closed_at": None if is_open else change.at,
    }
    if before is None:
        fixed = {name: getattr(table, name) for name in _FIXED} | {"seed": change.after.seed}
        yield from _chat_statements(table.location)
        yield insert("tables", values | fixed, *_location_lookups(table.location))
        if table.has_public_messages:
            yield insert("boards", {"table_id": table.id})
        yield guild_statement(table.guild_id)
    else:
        # Setting these columns rewrites their indexes, even if the values are the same.
        if table.status is before.table.status:
            del values["status"], values["closed_at"]
        yield update("tables", "id", values)
        if table.location != before.table.location:
            yield from _chat_statements(table.location)
            yield update("tables", "id", {"id": table.id}, *_location_lookups(table.location))
    if (
        before is None
        or _who(before.table) != _who(table)
        or is_open != before.table.status.is_open
    ):
        yield from _seat_statements(table)
    else:
        yield from _seat_updates(before.table, table)
    for number in range(len(before.table.notices) if before else 0, len(table.notices)):
        notice = table.notices[number]
        row = {"table_id": table.id, "number": number, "kind": notice.kind}
        row |= {"detail": notice.detail, "at_move": notice.at_move}
        yield keep_people(notice.user_id)
        yield insert("notices", row, person_lookup(notice.user_id))
    earlier = before.table.invitations if before else ()
    yield from invitation_statements(table.id, table.guild_id, earlier, table.invitations)
    if table.reveals_the_forgotten:
        yield SCRUB_OWED
    if game is not None:
        yield from _game_statements(change, game, before.game if before else None)
    yield from result_statements(table, change.results, change.at)
    if before and table.is_news_to_its_origin(before.table):
        yield job_statement(table.origin, table.id, change.at)
    yield from change.along


def _chat_statements(location: Location) -> Iterator[Statement]:
    for column in CHANNEL_COLUMNS:
        yield from keep_chat(location.guild_id, getattr(location, column))


def _location_lookups(location: Location) -> Iterator[Lookup]:
    for column, value in asdict(location).items():
        if column in CHANNEL_COLUMNS:
            yield channel_lookup(column, location.guild_id, value)
        else:
            yield Lookup(column, f":{column}", {column: value})


def _who(table: Table) -> list[tuple[int | None, str]]:
    return [(player.user_id, player.name) for player in table.players]


def _seat_updates(before: Table, after: Table) -> Iterator[Statement]:
    """Write only the seat fields that have changed, since every move changes one."""
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        if old != new:
            was = asdict(old)
            changed = {name: value for name, value in asdict(new).items() if value != was[name]}
            columns = ", ".join(f"{name} = ?" for name in changed)
            sql = f"UPDATE seats SET {columns} WHERE table_id = ? AND seat = ?"
            yield statement(sql, *changed.values(), after.id, seat)


def _seat_statements(table: Table) -> Iterator[Statement]:
    is_open = table.status.is_open
    names = {each.user_id: each.name for each in table.players if each.user_id is not None}
    yield keep_people(*names)
    yield keep_names(table.guild_id, names)
    yield statement("DELETE FROM seats WHERE table_id = ?", table.id)
    for seat, player in enumerate(table.players):
        row = {"table_id": table.id, "seat": seat, "is_open": is_open, **asdict(player)}
        user_id, name, _ = map(row.pop, _LOOKED_UP)
        yield insert(
            "seats", row, person_lookup(user_id), name_lookup(table.guild_id, user_id, name)
        )
    # If everyone has left, nothing says whose chat it was, so any erasure must remove its id.
    is_nobodys = not (is_open or table.people)
    if is_chat(table.guild_id, table.location.nearest_channel_id) and (
        is_nobodys or any(each.user_id is None for each in table.people)
    ):
        yield insert("revealing", {"table_id": table.id}, replace=True)


def _game_statements(change: Change, game: Game, earlier: Game | None) -> Iterator[Statement]:
    table_id = change.after.table.id
    number = earlier.move_number if earlier else 0
    for source, (index, step, new_deck) in zip(
        change.after.sources[number:], _new_steps(game, earlier), strict=True
    ):
        move = {
            "table_id": table_id,
            "number": number,
            "round": index,
            "seat": step.seat,
            "move": str(step.move),
            "reshuffle": new_deck,
            "source": source,
            "made_at": change.at,
        }
        yield insert("moves", move)
        number += 1
    for index in range(len(earlier.rounds) if earlier else 0, len(game.rounds)):
        round_ = game.rounds[index]
        deal = {"deck": format_cards(round_.dealt), "starter": round_.starter}
        yield insert("deals", {"table_id": table_id, "round": index, **deal})


def _new_steps(game: Game, earlier: Game | None) -> Iterator[tuple[int, Step, str | None]]:
    """Yield each move made since `earlier`, with its round and the deck that it reshuffled."""
    first, old = (len(earlier.rounds) - 1, earlier.round) if earlier else (0, None)
    for index, round_ in enumerate(game.rounds[first:], first):
        decks = map(format_cards, round_.reshuffles[len(old.reshuffles) if old else 0 :])
        for step in round_.log[len(old.log) if old else 0 :]:
            yield index, step, next(decks) if step.reshuffled else None
        old = None


def _open_table(row: Any) -> OpenTable:
    *_, wake_at, clock, last_outage = row
    where = row["id"], location_in(row), row["origin"], row["status"]
    return OpenTable(*where, wake_at, bool(clock), last_outage)


def _table(row: Any, **lists: Sequence[Any]) -> Table:
    """Table and Turn each take the columns that are named after their fields."""
    parts = {
        "options": msgspec.json.decode(row["options"], type=Options),
        "location": location_in(row),
        "stop": msgspec.json.decode(row["stop"], type=Stop) if row["stop"] else None,
        "policy": msgspec.json.decode(row["policy"], type=Policy),
        "turn": dict(row),
        **{name: [dict(each) for each in rows] for name, rows in lists.items()},
    }
    return msgspec.convert(dict(row) | parts, Table, strict=False)


def _game(
    table: Table, deals: Sequence[Sequence[Any]], moves: Sequence[Sequence[Any]]
) -> Game | None:
    game = None
    if deals:
        rounds = tuple(
            RoundRecord(
                deck=str(deck),
                starter=starter,
                moves=" ".join(move for round_, move, *_ in moves if round_ == index),
                reshuffles=tuple(
                    str(new) for round_, _, new, _ in moves if round_ == index and new
                ),
            )
            for index, (deck, starter) in enumerate(deals)
        )
        names = tuple(player.name for player in table.players)
        length, peek = table.options.length, table.options.peek
        game = replay(Record(format=FORMAT, players=names, length=length, peek=peek, rounds=rounds))
    if table.status is Status.PLAYING and not (game and game.in_round):
        raise ValueError("a table in play has no round under way")
    return game
