"""Tables are stored as their seats, deals and moves, and rebuilt by replaying those."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from bot.engine.cards import format_cards
from bot.engine.game import Game
from bot.engine.record import FORMAT, Record, RoundRecord, replay
from bot.model.options import Options
from bot.model.results import Result
from bot.model.state import TableState
from bot.model.table import Maker, Player, Status, Table, Turn
from bot.storage.database import Database, Statement, statement
from bot.storage.errors import UnreadableTableError
from bot.storage.results import result_statements


class OpenTable(NamedTuple):
    id: str
    guild_id: int
    channel_id: int
    wake_at: float | None


class Change(NamedTuple):
    """All that one commit stores."""

    before: TableState | None
    after: TableState
    at: float
    wake_at: float | None
    maker: Maker = Maker.PERSON
    results: Sequence[Result] = ()


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, change: Change) -> None:
        await self._database.write(*_statements(change))

    async def load(self, table_id: str) -> TableState | None:
        read = self._database.read
        rows = await read(
            "SELECT guild_id, channel_id, options, status, revision, active_at, abandoned,"
            " turn_number, deadline, remind_at, reminders, timed_out FROM tables WHERE id = ?",
            table_id,
        )
        if not rows:
            return None
        seats = await read(
            "SELECT user_id, name, level, is_host, presence, timeouts, used_hints"
            " FROM seats WHERE table_id = ? ORDER BY seat",
            table_id,
        )
        deals = await read(
            "SELECT deck, starter FROM deals WHERE table_id = ? ORDER BY round", table_id
        )
        moves = await read(
            "SELECT round, move, reshuffle FROM moves WHERE table_id = ? ORDER BY number", table_id
        )
        try:
            table = _table(table_id, rows[0], seats)
            return TableState(table, _game(table, deals, moves))
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            # Without its cause, which can name hidden cards.
            raise UnreadableTableError(table_id, error) from None

    async def set_aside(self, table_id: str, now: float) -> None:
        await self._database.write(
            statement(
                "UPDATE tables SET status = ?, closed_at = ? WHERE id = ? AND closed_at IS NULL",
                *(Status.SET_ASIDE, now, table_id),
            ),
            statement("UPDATE seats SET is_open = 0 WHERE table_id = ?", table_id),
            statement("DELETE FROM boards WHERE table_id = ?", table_id),
        )

    async def open_tables(self) -> list[OpenTable]:
        rows = await self._database.read(
            "SELECT id, guild_id, channel_id, wake_at FROM tables WHERE closed_at IS NULL"
        )
        return [OpenTable(*row) for row in rows]

    async def open_tables_of(self, user_id: int, *, left_too: bool = False) -> list[OpenTable]:
        rows = await self._database.read(
            "SELECT id, guild_id, channel_id, wake_at FROM seats JOIN tables ON id = table_id"
            " WHERE user_id = ? AND is_open = 1 AND (? OR presence IN ('present', 'away'))",
            *(user_id, left_too),
        )
        return [OpenTable(*row) for row in rows]

    async def last_finished(self, channel_id: int) -> str | None:
        rows = await self._database.read(
            "SELECT id FROM tables WHERE channel_id = ? AND status = 'finished'"
            " ORDER BY closed_at DESC LIMIT 1",
            channel_id,
        )
        return rows[0][0] if rows else None

    async def moves_made_in_person(self, table_id: str, seat: int) -> set[int]:
        rows = await self._database.read(
            "SELECT number FROM moves WHERE table_id = ? AND seat = ? AND maker = ?",
            *(table_id, seat, Maker.PERSON),
        )
        return {number for (number,) in rows}

    async def note_alive(self, now: float) -> None:
        await self._database.write(statement("UPDATE heartbeat SET alive_at = ?", now))

    async def give_back_downtime(self, now: float) -> None:
        """Move every open table's times on by as long as the bot was not running."""
        [(alive_at, active_at)] = await self._database.read(
            "SELECT alive_at, (SELECT max(active_at) FROM tables WHERE closed_at IS NULL)"
            " FROM heartbeat"
        )
        downtime = max(0.0, now - max(alive_at or 0, active_at or 0))
        await self._database.write(
            statement(
                "UPDATE tables SET active_at = active_at + ?1, deadline = deadline + ?1,"
                " remind_at = remind_at + ?1, wake_at = wake_at + ?1,"
                " revision = revision + (deadline IS NOT NULL AND ?1 > 0) WHERE closed_at IS NULL",
                downtime,
            ),
            statement("UPDATE heartbeat SET alive_at = ?", now),
        )


def _statements(change: Change) -> Iterator[Statement]:
    before, table, game = change.before, change.after.table, change.after.game
    is_open = table.status.is_open
    yield statement(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        if before is None
        else "UPDATE tables SET options = ?4, status = ?5, revision = ?6, active_at = ?7,"
        " abandoned = ?8, turn_number = ?9, deadline = ?10, remind_at = ?11, reminders = ?12,"
        " timed_out = ?13, wake_at = ?14, posts_due = ?15, closed_at = ?16 WHERE id = ?1",
        *(table.id, table.guild_id, table.channel_id, msgspec.json.encode(table.options).decode()),
        *(table.status, table.revision, table.active_at, table.abandoned),
        *msgspec.structs.astuple(table.turn),
        *(change.wake_at, change.after.posts_due, None if is_open else change.at),
    )
    if before is None:
        yield statement("INSERT INTO boards (table_id) VALUES (?)", table.id)
        yield statement("INSERT OR IGNORE INTO guilds (id) VALUES (?)", table.guild_id)
    if before is None or before.table.players != table.players or not is_open:
        yield statement("DELETE FROM seats WHERE table_id = ?", table.id)
        yield Statement(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (table.id, seat, *msgspec.structs.astuple(player), is_open)
                for seat, player in enumerate(table.players)
            ],
        )
    if game is not None:
        yield from _game_statements(change, game, before.game if before else None)
    yield from result_statements(table, change.results, change.at)


def _game_statements(change: Change, game: Game, earlier: Game | None) -> Iterator[Statement]:
    table_id = change.after.table.id
    if earlier is not None and game.move_number > earlier.move_number:
        assert game.move_number == earlier.move_number + 1
        index = len(earlier.rounds) - 1
        round_ = game.rounds[index]
        step = round_.log[-1]
        reshuffle = format_cards(round_.reshuffles[-1]) if step.reshuffled else None
        yield statement(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(table_id, earlier.move_number, index, step.seat, str(step.move), reshuffle),
            *(change.maker, change.at),
        )
    for index in range(len(earlier.rounds) if earlier else 0, len(game.rounds)):
        round_ = game.rounds[index]
        yield statement(
            "INSERT INTO deals VALUES (?, ?, ?, ?)",
            *(table_id, index, format_cards(round_.dealt), round_.starter),
        )


def _table(table_id: str, row: Sequence[Any], seats: Sequence[Sequence[Any]]) -> Table:
    guild_id, channel_id, options, status, revision, active_at, abandoned, *turn = row
    fields = {
        "id": table_id,
        "guild_id": guild_id,
        "channel_id": channel_id,
        "options": msgspec.json.decode(options, type=Options),
        "players": [dict(zip(Player.__struct_fields__, seat, strict=True)) for seat in seats],
        "active_at": active_at,
        "status": status,
        "revision": revision,
        "turn": dict(zip(Turn.__struct_fields__, turn, strict=True)),
        "abandoned": abandoned,
    }
    return msgspec.convert(fields, Table, strict=False)


def _game(
    table: Table, deals: Sequence[Sequence[Any]], moves: Sequence[Sequence[Any]]
) -> Game | None:
    game = None
    if deals:
        rounds = tuple(
            RoundRecord(
                deck=str(deck),
                starter=starter,
                moves=" ".join(move for round_, move, _ in moves if round_ == index),
                reshuffles=tuple(str(new) for round_, _, new in moves if round_ == index and new),
            )
            for index, (deck, starter) in enumerate(deals)
        )
        names = tuple(player.name for player in table.players)
        length, peek = table.options.length, table.options.peek
        game = replay(Record(format=FORMAT, players=names, length=length, peek=peek, rounds=rounds))
    if table.status is Status.PLAYING and not (game and game.in_round):
        raise ValueError("a table in play has no round under way")
    return game
