"""Finished games: their records, their positions with all cards open, and reviews."""

from bisect import bisect_right
from collections.abc import Awaitable, Callable
from itertools import accumulate, count

from msgspec import Struct
from msgspec.structs import replace

from bot.ai.coach import Review
from bot.deals.model import SEAT, DealRefusal
from bot.engine.cards import Cards
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.record import Record, encode_record, rewind
from bot.engine.secrecy import view_of
from bot.engine.state import Row
from bot.engine.view import View
from bot.features.history.store import HistoryStore, ListedAttempt
from bot.tables import limits
from bot.tables.judge import record_at, reviews_of
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.state import TableState
from bot.tables.model.table import MoveSource, Presence, Scene, Status, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import play, seating
from bot.tables.service import Tables
from bot.tables.storage.store import Store

Sight = Callable[[Location], Awaitable[bool]]


class OpenPosition(Struct, frozen=True):
    """A moment of a finished game, with nothing hidden."""

    scene: Scene
    """In this scene's copy of the table, each seat is held by whoever held it at that moment."""
    index: int
    round_starts: tuple[int, ...]
    stops: tuple[int, ...]
    """A replay stops at these indexes: each deal, and the end of each turn."""
    hands: tuple[Cards, ...]
    rows: tuple[Row, ...]

    @property
    def view(self) -> View:
        assert self.scene.view is not None
        return self.scene.view


class FinishedGame(Struct, frozen=True):
    """A game that has a result, so that all its cards may be shown."""

    table: Table
    game: Game
    finished_at: float
    sources: tuple[MoveSource, ...]  # This says who made each move, in order.
    ranked_in: int | None = None
    """If the game is an attempt, the reader may compare it with its set's others in this server."""

    @property
    def state(self) -> TableState:
        return TableState(self.table, self.game, sources=self.sources)

    @property
    def record(self) -> Record:
        return record_at(self.state, _record_names(self.table))

    @property
    def last_view(self) -> View:
        view = self.state.scene().view
        assert view is not None
        return view

    def as_file(self) -> bytes:
        return encode_record(self.record)

    def position(self, index: int) -> OpenPosition:
        """Return the position at `index`, where each deal and each move counts as one step."""
        *starts, size = accumulate((len(each.log) + 1 for each in self.game.rounds), initial=0)
        index = min(max(index, 0), size - 1)
        round_index = bisect_right(starts, index) - 1
        game = rewind(self.game, round_index, index - starts[round_index])
        stops = {*starts, size - 1}
        for start, round_ in zip(starts, self.game.rounds, strict=True):
            stops.update(at for at, step in enumerate(round_.log, start + 1) if step.ends_turn)
        places = index, tuple(starts), tuple(sorted(stops))
        scene = Scene(self._table_at(game), None, view_of(game, None), sources=self.sources)
        return OpenPosition(scene, *places, game.round.hands, game.round.rows)

    def _table_at(self, game: Game) -> Table:
        """Return the table as it was then. A computer holds each seat that it last played."""
        seats = (step.seat for round_ in game.rounds for step in round_.log)
        latest = dict(zip(seats, self.sources, strict=False))
        players = (
            replace(
                player,
                presence=Presence.LEFT
                if latest.get(seat) is MoveSource.COMPUTER
                else Presence.PRESENT,
            )
            for seat, player in enumerate(self.table.players)
        )
        return replace(self.table, players=tuple(players))

    def decision(self, seat: int, move_number: int) -> tuple[Scene, Move] | None:
        """Return the scene before a move and the move, or None if the seat's person didn't move."""
        *starts, size = accumulate((len(each.log) for each in self.game.rounds), initial=0)
        if move_number >= size or self.sources[move_number] is not MoveSource.PERSON:
            return None
        round_index = bisect_right(starts, move_number) - 1
        step = self.game.rounds[round_index].log[move_number - starts[round_index]]
        game = rewind(self.game, round_index, move_number - starts[round_index])
        scene = Scene(
            self._table_at(game), seat, view_of(game, seat), may_move=True, sources=self.sources
        )
        return (scene, step.move) if step.seat == seat else None


def _record_names(table: Table) -> list[str]:
    """Name the seats for a record, numbering computers so that none has a person's name."""
    taken = {player.name for player in table.players}
    names = []
    for player in table.players:
        free = (name for n in count(1) if (name := f"{player.level} bot {n}") not in taken)
        names.append(next(free) if player.level else player.name or "?")
        taken.add(names[-1])
    return names


async def _shows(entry: ListedAttempt, guild_id: int, can_see: Sight) -> bool:
    """Tell whether an entry lets someone who asks in this server see its attempt."""
    if entry.channel_id is None:
        return entry.guild_id == guild_id != NO_GUILD
    return entry.has_reader or await can_see(Location.in_panels(entry.guild_id, entry.channel_id))


class Archive:
    """Finds finished games for those who may see them."""

    def __init__(self, tables: Tables, store: Store, now: Callable[[], float]) -> None:
        self._now = now
        self._tables = tables
        self.store = HistoryStore(store)

    async def find(
        self, table_id: str, user_id: int, guild_id: int, can_see: Sight
    ) -> FinishedGame:
        """Return a finished game, but only to its players and to those who may see where it is."""
        table = (await self._tables.get(table_id)).table
        entries = await self.store.entries_of(table_id, user_id) if table.closes_at else []
        seen = [each for each in entries if await _shows(each, guild_id, can_see)]
        if table.seat_of(user_id) is None and not (
            seen if table.closes_at else await can_see(table.location)
        ):
            raise RefusedError(Refusal.OUT_OF_SIGHT)
        if table.status is not Status.FINISHED:
            raise RefusedError(Refusal.NOT_FINISHED)
        if table.policy.is_sealed:
            raise RefusedError(DealRefusal.SEALED)
        # One server's day may close while others can still play its deal.
        opens_at = max([table.closes_at or 0, *(each.opens_at or 0 for each in entries)])
        if self._now() < opens_at:
            raise RefusedError(DealRefusal.DAY_NOT_OVER, time=str(round(opens_at)))
        game = await self.load(table_id)
        if not seen:
            return game
        # The attempt may have been begun in another server, under the name that it has there.
        table = seating.with_player(table, SEAT, name=seen[0].name or table.players[SEAT].name)
        return replace(game, table=table, ranked_in=seen[0].guild_id)

    async def load(self, table_id: str) -> FinishedGame:
        """Return a game that is known to be finished, without asking who may see it."""
        state = await self._tables.get(table_id)
        finished_at = await self.store.closed_at(table_id)
        return FinishedGame(state.table, play.game_of(state), finished_at, state.sources)

    async def review(self, finished: FinishedGame, user_id: int) -> Review:
        seat = seating.require_seat(finished.table, user_id)
        if not finished.table.players[seat].has_moved:
            raise RefusedError(Refusal.NO_MOVES)
        cost = 1 + finished.game.move_number // limits.MOVES_PER_REQUEST
        self._tables.rate_limiter.spend(
            user_id, min(cost, limits.COSTLY_REQUESTS_PER_MINUTE), "review"
        )
        return (await reviews_of(finished.state, [seat]))[seat]
