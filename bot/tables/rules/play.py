"""Moves at a table, by people and by computers. Pure functions."""

from msgspec.structs import replace

from bot.engine.chance import Chance
from bot.engine.game import Game, apply_and_deal
from bot.engine.moves import Draw, Move
from bot.tables.model.state import TableState
from bot.tables.model.table import Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import holds, seating


def require_turn(state: TableState, user_id: int, move_number: int | None = None) -> int:
    """Return the person's seat if they may move. `move_number` catches stale and double clicks."""
    table = state.table
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if state.game is None:
        raise RefusedError(Refusal.NOT_STARTED)
    if move_number not in (None, state.game.move_number):
        raise RefusedError(Refusal.STALE)
    if not table.accepts_moves:
        raise RefusedError(Refusal.ON_HOLD)
    if state.seat_on_turn != seat:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    if state.person_on_turn != user_id:
        raise RefusedError(Refusal.COMPUTER_PLAYS)
    return seat


def person_moves(
    state: TableState, user_id: int, move: Move, move_number: int | None, chance: Chance, now: float
) -> TableState:
    seat = require_turn(state, user_id, move_number)
    table = _with_silence_counted(holds.before_a_move(state.table, now))
    table = seating.plays_on_with_company(table, seat)
    player = table.players[seat]
    owed = max(player.moves_owed - 1, 0)
    changes: dict[str, object] = {"moves_owed": owed, "gone_at": player.gone_at if owed else None}
    changes["seen_at"] = player.seen_at and now
    changes |= {"drew_unasked": False, "rounds_read": len(game_of(state).results)}
    table = seating.with_player(table, seat, timeouts=0, own_moves=player.own_moves + 1, **changes)
    table = replace(table, turn=replace(table.turn, timed_out=False))
    return _moved(replace(state, table=table), move, chance)


def computer_moves(state: TableState, move: Move, chance: Chance) -> TableState:
    table, seat = state.table, game_of(state).round.turn
    player = table.players[seat]
    is_own_doing = not state.is_left_to_computers and player.unseated_by is None
    if table.turn.timed_out:
        table = seating.with_player(table, seat, quiet_moves=player.quiet_moves + 1)
    elif player.is_person and is_own_doing:
        table = seating.with_player(table, seat, stand_in_moves=player.stand_in_moves + 1)
    return _moved(replace(state, table=table), move, chance)


def needs_computer(state: TableState) -> bool:
    if state.seat_on_turn is None or state.table.is_stopped:
        return False
    return state.person_on_turn is None or state.table.turn.timed_out


def must_draw(state: TableState) -> bool:
    """Tell whether to draw unasked. Among people, that would reveal that nothing fitted."""
    is_solo_turn = not state.table.has_company and state.person_on_turn is not None
    return is_solo_turn and game_of(state).legal_moves == (Draw(),)


def draw_unasked(state: TableState, chance: Chance) -> TableState:
    table = seating.with_player(state.table, game_of(state).round.turn, drew_unasked=True)
    return _moved(replace(state, table=table), Draw(), chance)


def read_scores(state: TableState, user_id: int, round_number: int) -> TableState:
    """Let the person's panel go on from the end of this round. Nobody else waits for that."""
    seat = seating.require_seat(state.table, user_id)
    read = min(round_number, len(game_of(state).results))
    if not state.table.is_running or read <= state.table.players[seat].rounds_read:
        return state
    return replace(state, table=seating.with_player(state.table, seat, rounds_read=read))


def require_hint(state: TableState, user_id: int, move_number: int) -> int:
    seat = require_turn(state, user_id, move_number)
    if not state.table.has_hints:
        raise RefusedError(Refusal.HINTS_RATED if state.table.is_rated else Refusal.HINTS_OFF)
    return seat


def note_hint(state: TableState, user_id: int, move_number: int) -> TableState:
    seat = require_hint(state, user_id, move_number)
    return replace(state, table=seating.with_player(state.table, seat, used_hints=True))


def game_of(state: TableState) -> Game:
    if state.game is None:
        raise RefusedError(Refusal.NOT_STARTED)
    return state.game


def _with_silence_counted(table: Table) -> Table:
    """Count the moves made on timeouts against their players, now that someone plays on."""
    for seat, player in enumerate(table.players):
        if player.quiet_moves:
            missed = player.stand_in_moves + player.quiet_moves
            table = seating.with_player(table, seat, stand_in_moves=missed, quiet_moves=0)
    return table


def _moved(state: TableState, move: Move, chance: Chance) -> TableState:
    """Apply a move. A player who moves without accepting an open offer declines it."""
    table, game = state.table, game_of(state)
    mover = table.players[game.round.turn]
    if table.offer and mover.is_present and not mover.agrees:
        table = seating.without_offer(table)
    return replace(state, table=table, game=apply_and_deal(game, move, chance))
