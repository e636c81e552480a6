"""Proposals to pause a game, to call it off or to slow it down, which all must agree to."""

from msgspec.structs import replace

from bot.tables.model.options import Pace
from bot.tables.model.state import TableState
from bot.tables.model.stop import StopReason
from bot.tables.model.table import NoticeKind, Proposal, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, seating, stops


def possible(table: Table) -> list[Proposal]:
    if not table.takes_proposals:
        return []
    if table.stop is None:
        return [Proposal.PAUSE, Proposal.CALL_OFF]
    return [Proposal.CALL_OFF] if table.is_turn_a_day else [Proposal.TURN_A_DAY, Proposal.CALL_OFF]


def open_to(table: Table, seat: int | None) -> list[Proposal]:
    if seat is None or not (player := table.players[seat]).is_present:
        return []
    return [each for each in possible(table) if not (each is table.proposal and player.agrees)]


def require_open_to(table: Table, user_id: int, proposal: Proposal) -> int:
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if proposal not in open_to(table, seat):
        raise RefusedError(Refusal.NO_PROPOSAL)
    return seat


def agree(state: TableState, user_id: int, proposal: Proposal, now: float) -> TableState:
    """Agree to the proposal if someone has made it, and otherwise make it."""
    table = state.table
    seat, is_new = require_open_to(table, user_id, proposal), table.proposal is not proposal
    table = replace(seating.end_proposal(table), proposal=proposal) if is_new else table
    table = seating.with_player(table, seat, agrees=True)
    if not all(player.agrees for player in table.present):
        if is_new:
            table = seating.with_notice(table, NoticeKind.PROPOSED, user_id, proposal)
        return replace(state, table=table)
    table = seating.without_proposal(table)
    if proposal is Proposal.PAUSE:
        return replace(state, table=stops.stop(table, StopReason.PAUSED, now))
    if proposal is Proposal.TURN_A_DAY:
        options = replace(table.options, pace=Pace.TURN_A_DAY)
        return replace(state, table=stops.lift(replace(table, options=options), NoticeKind.SLOWED))
    table = seating.with_notice(table, NoticeKind.AGREED_OFF, user_id)
    return endings.call_off(replace(state, table=table))


def require_made(table: Table, user_id: int, number: int) -> Proposal:
    """Return the proposal of this number, if it stands and the person may answer it."""
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if table.proposal is None or number != len(table.proposers):
        raise RefusedError(Refusal.PROPOSAL_OVER)
    if not table.players[seat].is_present:
        raise RefusedError(Refusal.COMPUTER_PLAYS)
    return table.proposal


def accept(state: TableState, user_id: int, number: int, now: float) -> TableState:
    return agree(state, user_id, require_made(state.table, user_id, number), now)


def drop(table: Table, user_id: int, number: int) -> Table:
    """Withdraw the person's own proposal, or turn down another's."""
    require_made(table, user_id, number)
    is_own = user_id in table.proposers[-1:]
    how = NoticeKind.PROPOSAL_WITHDRAWN if is_own else NoticeKind.PROPOSAL_DECLINED
    return seating.end_proposal(table, how, user_id)
