"""Every way in which a table's life ends. Pure functions."""

from collections import Counter

from msgspec.structs import replace

from bot.tables.model.state import TableState
from bot.tables.model.table import (
    Ending,
    Notice,
    NoticeKind,
    Penalty,
    Person,
    Player,
    Presence,
    Status,
    Table,
)
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import play, seating


def conclude(state: TableState) -> TableState:
    """Check after each change whether the game is over, or all or all but one have gone."""
    table = state.table
    if not table.status.is_open:
        return state
    if state.game and state.game.is_over:
        return _finished(state if table.abandoned else _stopped(state, Ending.PLAYED_OUT))
    if not table.abandoned and not table.present:
        return _stopped(state, Ending.BY_COMPUTERS) if state.game else call_off(state)
    if (seat := table.last_stayer) is not None:
        user_id = table.players[seat].user_id
        # The notice is sent only once, or a rival could spam it by leaving and coming back.
        if Notice(NoticeKind.ALONE, user_id) not in table.notices:
            return replace(state, table=seating.with_notice(table, NoticeKind.ALONE, user_id))
    return state


def take_win(state: TableState, user_id: int) -> TableState:
    _require_last_stayer(state.table, user_id)
    seat = seating.require_seat(state.table, user_id)
    return forfeit(replace(state, table=seating.with_player(state.table, seat, timeouts=0)))


def forfeit(state: TableState) -> TableState:
    """Give the win to the person who stayed, whether they took it or left its offer unanswered."""
    table, winner = state.table, state.table.claimant
    for seat, player in enumerate(table.players):
        if player.is_present and seat != winner:  # They returned after the winner was left alone.
            table = seating.vacate(table, seat, Presence.LEFT)
    return _finished(_stopped(replace(state, table=table), Ending.FORFEIT))


def play_on(table: Table, user_id: int) -> Table:
    _require_last_stayer(table, user_id)
    return replace(table, plays_on=True)


def end(state: TableState, person: Person) -> TableState:
    """End a table. A player who ends their own game loses, so nobody can undo a bad game."""
    table, seat = state.table, state.table.seat_of(person.id)
    seating.require_open(table)
    if not person.is_moderator:
        if state.game and len(table.people) > 1:
            raise RefusedError(Refusal.MODERATOR_ONLY if seat is None else Refusal.OTHERS_PLAYING)
        if not seating.is_host(table, person.id):
            raise RefusedError(Refusal.HOST_ENDS, table)
    if state.game is None or seat is None:
        table = seating.with_notice(table, NoticeKind.CALLED_OFF, person.id)
        return call_off(replace(state, table=table))
    after = _stopped(state, Ending.CONCEDED)
    table = seating.vacate(after.table, seat, Presence.LEFT)
    return _finished(
        replace(after, table=seating.with_player(table, seat, penalty=Penalty.CONCEDED))
    )


def call_off(state: TableState) -> TableState:
    if not state.table.status.is_open:
        return state
    table = replace(state.table, status=Status.ENDED, ending=Ending.CALLED_OFF)
    return replace(state, table=table)


def lapse(state: TableState) -> TableState:
    """Close a lobby or a game without a result, because nobody came to it in time."""
    if state.game is None:
        table = replace(state.table, status=Status.EXPIRED, ending=Ending.CALLED_OFF)
    else:
        table = seating.with_notice(state.table, NoticeKind.LAPSED, None)
        table = replace(table, status=Status.ENDED, ending=Ending.LAPSED)
    return replace(state, table=table)


def unseal(state: TableState, now: float) -> TableState:
    """Make now a sealed game's closing time, so that it lapses or else its replay opens."""
    if not (table := state.table).policy.is_sealed:
        return state
    policy, closes_at = replace(table.policy, is_sealed=False), max(now, table.active_at)
    state = replace(state, table=replace(table, policy=policy, closes_at=closes_at))
    return lapse(state) if table.status.is_open else state


def close(state: TableState) -> TableState:
    """Stop the game where it stands. Computers do not finish it, as they would decide places."""
    return _finished(_stopped(state, Ending.CLOSED)) if state.table.is_running else state


def _require_last_stayer(table: Table, user_id: int) -> None:
    seating.require_open(table)
    if seating.require_seat(table, user_id) != table.last_stayer:
        raise RefusedError(Refusal.NOT_ALONE)


def _stopped(state: TableState, ending: Ending) -> TableState:
    """Set the ending and the penalties, which are judged at the moment when people stop playing."""
    game = play.game_of(state)
    moves = Counter(step.seat for round_ in game.rounds for step in round_.log)
    players = tuple(
        replace(player, penalty=_penalty(player, moves[seat]))
        for seat, player in enumerate(state.table.players)
    )
    table = replace(state.table, players=players, ending=ending, rounds_played=len(game.results))
    return replace(state, table=table)


def _penalty(player: Player, moves: int) -> Penalty | None:
    is_carried = 3 * player.stand_in_moves > moves
    if player.gone_at is not None and (is_carried or not player.is_present):
        return Penalty.GONE
    return Penalty.CARRIED if is_carried else None


def _finished(state: TableState) -> TableState:
    table = replace(state.table, status=Status.FINISHED)
    if table.location.has_board:
        table = seating.with_notice(table, NoticeKind.STANDINGS, None)
    if table.has_public_messages:
        table = seating.with_notice(table, NoticeKind.FINISHED, None)
    return replace(state, table=table)
