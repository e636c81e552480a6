"""A table together with its game."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.game import Game
from bot.engine.secrecy import draws_of, view_of
from bot.engine.view import View
from bot.tables.model.results import final_places, is_win
from bot.tables.model.stop import StopReason
from bot.tables.model.table import MoveSource, Scene, Status, Table

MAX_MOVES_PER_ROUND = 1000


class TableState(Struct, frozen=True, gc=False):
    """A table and its game, hidden cards included. Screens get only a `scene` of it."""

    table: Table
    game: Game | None = None
    seed: str | None = None
    """If a seed is set, it determines all shuffles and all computer moves."""
    sources: tuple[MoveSource, ...] = ()
    """This says who made each move."""

    @property
    def seat_on_turn(self) -> int | None:
        if self.game is None or self.table.status is not Status.PLAYING:
            return None
        return self.game.round.turn

    @property
    def is_dragged_out(self) -> bool:
        return self.game is not None and len(self.game.round.log) >= MAX_MOVES_PER_ROUND

    @property
    def is_left_to_computers(self) -> bool:
        return self.table.abandoned or self.is_dragged_out

    @property
    def person_on_turn(self) -> int | None:
        """Return the user id of whoever is to move, or None if that is not a person."""
        seat = self.seat_on_turn
        if seat is None or self.is_left_to_computers:
            return None
        player = self.table.players[seat]
        return player.user_id if player.is_present else None

    @property
    def awaited_seats(self) -> list[int]:
        """List the seats whose people the table is waiting for."""
        table = self.table
        present = {seat: each for seat, each in enumerate(table.players) if each.is_present}
        if table.status is Status.LOBBY:
            return [seat for seat, each in present.items() if each.is_host and table.turn.reminders]
        if table.stop is None:
            chooser = None if table.plays_on else table.last_stayer
            return [s for s in present if s in (self.seat_on_turn, chooser, *table.undecided)]
        ready = [seat for seat, each in present.items() if each.resumed_at or each.agrees]
        # An agreed pause waits for nobody until someone wants to go on.
        if table.stop.reason is StopReason.PAUSED and not ready:
            return []
        return [seat for seat in present if seat not in ready or seat in table.undecided]

    @property
    def move_number(self) -> int:
        return self.game.move_number if self.game else 0

    def scene(self, user_id: int | None = None) -> Scene:
        seat = self.table.seat_of(user_id)
        is_on_turn = seat is not None and user_id == self.person_on_turn
        return Scene(
            table=self.table,
            seat=seat,
            view=self._view(self.game, seat) if self.game else None,
            may_move=is_on_turn and self.table.accepts_moves,
            may_join=self.table.admits(user_id),
            dragged_out=self.is_dragged_out,
            sources=self.sources,
            draws=draws_of(self.game, seat) if self.game and seat is not None else {},
        )

    def _view(self, game: Game, seat: int | None) -> View:
        """Return the seat's view with the table's winners, as the engine ignores who left."""
        view = view_of(game, seat)
        if self.table.status is not Status.FINISHED:
            return view
        places = enumerate(final_places(self.table, game.results))
        return replace(
            view, winners=tuple(each for each, place in places if is_win(self.table, each, place))
        )
