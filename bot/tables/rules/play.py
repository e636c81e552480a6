"""Moves at a table, by people and by computers. Pure functions."""

from msgspec.structs import replace

from bot.engine.chance import Chance
from bot.engine.game import Game, apply_and_deal
from bot.engine.moves import Draw, Move
from bot.tables.model.state import TableState
from bot.tables.model.table import MoveSource, NoticeKind
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import seating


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
        raise RefusedError(Refusal.STOPPED)
    if state.seat_on_turn != seat:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    if state.person_on_turn != user_id:
        raise RefusedError(Refusal.COMPUTER_PLAYS)
    return seat


def person_moves(
    state: TableState, user_id: int, move: Move, move_number: int | None, chance: Chance
) -> TableState:
    seat = require_turn(state, user_id, move_number)
    table = state.table
    if any(player.is_silent for player in table.players):
        table = seating.with_all(table, is_silent=False)
    own_moves, read = table.players[seat].own_moves + 1, len(game_of(state).results)
    table = seating.with_player(table, seat, timeouts=0, own_moves=own_moves, rounds_read=read)
    if seat in table.undecided:  # Whoever moves instead of agreeing has turned the proposal down.
        table = seating.end_proposal(table, NoticeKind.PROPOSAL_DECLINED, user_id)
    table = replace(table, turn=replace(table.turn, timed_out=False))
    return _moved(replace(state, table=table), move, MoveSource.PERSON, chance)


def computer_moves(state: TableState, move: Move, chance: Chance) -> TableState:
    table, seat = state.table, game_of(state).round.turn
    player = table.players[seat]
    if player.is_person and not state.is_left_to_computers:
        table = seating.with_player(table, seat, stand_in_moves=player.stand_in_moves + 1)
    source = MoveSource.TIMEOUT if table.turn.timed_out else MoveSource.COMPUTER
    return _moved(replace(state, table=table), move, source, chance)


def needs_computer(state: TableState) -> bool:
    if state.seat_on_turn is None or state.table.stop:
        return False
    return state.person_on_turn is None or state.table.turn.timed_out


def must_draw(state: TableState) -> bool:
    """Tell whether to draw unasked. Among people, that would reveal that nothing fitted."""
    is_solo_turn = not state.table.has_company and state.person_on_turn is not None
    return is_solo_turn and game_of(state).legal_moves == (Draw(),)


def draw_unasked(state: TableState, chance: Chance) -> TableState:
    return _moved(state, Draw(), MoveSource.FORCED, chance)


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


def _moved(state: TableState, move: Move, source: MoveSource, chance: Chance) -> TableState:
    game = apply_and_deal(game_of(state), move, chance)
    return replace(state, game=game, sources=(*state.sources, source))
