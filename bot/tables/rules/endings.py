"""Every way in which a table's life ends. Pure functions."""

from collections import Counter

from msgspec.structs import replace

from bot.tables.model.state import TableState
from bot.tables.model.table import (
    Ending,
    NoticeKind,
    Penalty,
    Person,
    Player,
    Presence,
    Status,
    Table,
)
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import invitations, play, seating

TOOK_THE_WIN, PLAYED_THROUGH, EVERYONE_ELSE = -1, 0, 1
"""These are the tiers in which seats are ranked."""


def conclude(state: TableState) -> TableState:
    """Check after each change whether the lobby or the game is over, or everyone has gone."""
    if state.table.status is not Status.LOBBY and state.table.invited_ids:
        state = replace(state, table=invitations.lapse(state.table))
    table = state.table
    if not table.status.is_open:
        return state
    if state.game and state.game.is_over:
        return _finished(state if table.abandoned else _judged(state, Ending.PLAYED_OUT))
    if not table.abandoned and not table.present:
        return _judged(state, Ending.BY_COMPUTERS) if state.game else call_off(state)
    return state


def take_win(state: TableState, user_id: int) -> TableState:
    _require_last_stayer(state.table, user_id)
    seat = seating.require_seat(state.table, user_id)
    return forfeit(replace(state, table=seating.with_player(state.table, seat, timeouts=0)))


def forfeit(state: TableState) -> TableState:
    """Give the win to the last stayer, who has either taken it or let their time run out."""
    return _finished(_judged(state, Ending.FORFEIT))


def play_on(table: Table, user_id: int) -> Table:
    _require_last_stayer(table, user_id)
    if table.plays_on:
        return table
    return seating.with_notice(replace(table, plays_on=True), NoticeKind.PLAYS_ON, user_id)


def end(state: TableState, person: Person) -> TableState:
    """End a table without a result, unless it is the person's own solo game, which they lose."""
    table, seat = state.table, state.table.seat_of(person.id)
    seating.require_open(table)
    if state.game and table.has_company:
        seating.require_referee(table, person)
    elif not (person.is_moderator or seating.is_host(table, person.id)):
        raise RefusedError(Refusal.HOST_ENDS, table)
    if state.game is None or seat is None:
        table = invitations.withdraw(table, person.id)
        table = seating.with_notice(table, NoticeKind.CALLED_OFF, person.id)
        return call_off(replace(state, table=table))
    table = seating.vacate(table, seat, Presence.LEFT)
    return _finished(_judged(replace(state, table=table), Ending.CONCEDED))


def call_off(state: TableState, ending: Ending = Ending.CALLED_OFF) -> TableState:
    if not state.table.status.is_open:
        return state
    return replace(state, table=replace(state.table, status=Status.ENDED, ending=ending))


def lapse(state: TableState) -> TableState:
    """Close a lobby or a game without a result, because nobody came to it in time."""
    table = state.table
    if state.game:
        table = seating.with_notice(table, NoticeKind.LAPSED, None)
        return call_off(replace(state, table=table), Ending.LAPSED)
    if len(table.expected_ids) > 1:
        table = seating.with_notice(table, NoticeKind.EXPIRED, None)
    return replace(state, table=replace(table, status=Status.EXPIRED, ending=Ending.CALLED_OFF))


def unseal(state: TableState, ending: Ending, place: str, now: float) -> TableState:
    """Close a sealed game now. If unfinished it gets the ending, and otherwise its replay opens."""
    if not (table := state.table).policy.is_sealed:
        return state
    if place:
        table = seating.with_notice(table, NoticeKind.PLACED, None, place)
    policy, closes_at = replace(table.policy, is_sealed=False), max(now, table.active_at)
    state = replace(state, table=replace(table, policy=policy, closes_at=closes_at))
    return call_off(state, ending)


def close(state: TableState, moderator: Person) -> TableState:
    """End the game where it stands. Computers do not finish it, as they would decide places."""
    seating.require_referee(table := state.table, moderator)
    if not table.is_running:
        return state
    if play.game_of(state).results:
        return _finished(_judged(state, Ending.CLOSED))
    table = seating.with_notice(table, NoticeKind.CALLED_OFF, moderator.id)
    return call_off(replace(state, table=table), Ending.CLOSED)


def _require_last_stayer(table: Table, user_id: int) -> None:
    seating.require_open(table)
    if seating.require_seat(table, user_id) != table.last_stayer:
        raise RefusedError(Refusal.NOT_ALONE)


def _judged(state: TableState, ending: Ending) -> TableState:
    """Set the ending, and judge who played the game through, at the moment when people stop."""
    game = play.game_of(state)
    moves = Counter(step.seat for round_ in game.rounds for step in round_.log)
    players = []
    for seat, player in enumerate(state.table.players):
        penalty = _penalty(player, moves[seat], ending)
        took_the_win = ending is Ending.FORFEIT and player.is_present
        tier = TOOK_THE_WIN if took_the_win else EVERYONE_ELSE if penalty else PLAYED_THROUGH
        players.append(replace(player, penalty=penalty, tier=tier))
    table = replace(state.table, players=tuple(players), rounds_played=len(game.results))
    return replace(state, table=replace(table, ending=ending))


def _penalty(player: Player, moves: int, ending: Ending) -> Penalty | None:
    if player.is_person and not player.is_present:
        return Penalty.CONCEDED if ending is Ending.CONCEDED else Penalty.GONE
    return Penalty.CARRIED if 3 * player.stand_in_moves > moves else None


def _finished(state: TableState) -> TableState:
    table = replace(state.table, status=Status.FINISHED)
    if table.location.has_board:
        table = seating.with_notice(table, NoticeKind.STANDINGS, None)
    if table.has_public_messages:
        table = seating.with_notice(table, NoticeKind.FINISHED, None)
    return replace(state, table=table)
