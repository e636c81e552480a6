"""Stopping a game, and getting it going again. Pure functions."""

from msgspec.structs import replace

from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop, StopReason
from bot.tables.model.table import DAY, RESERVE, NoticeKind, Table, Turn
from bot.tables.rules import endings, seating

TEN_MINUTES = 10 * 60


def press_life(table: Table) -> float:
    """Return how long a press of Resume counts, so that no clock starts on someone who has gone."""
    return TEN_MINUTES if table.options.pace.is_in_seconds else RESERVE


def stop(table: Table, reason: StopReason, now: float) -> Table:
    """Stop the game. When it goes on, its turn begins anew and missed turns are forgiven."""
    table = seating.with_all(seating.end_proposal(table), timeouts=0, is_silent=False)
    table = replace(table, stop=Stop(reason, now), turn=Turn(table.turn.number))
    # Nobody is pinged after an outage, since the players may well be asleep by then.
    if reason is StopReason.QUIET and table.has_company:
        return seating.with_notice(table, NoticeKind.STOPPED, None)
    return table


def lift(table: Table, how: NoticeKind = NoticeKind.RESUMED) -> Table:
    if table.stop is None:
        return table
    table = seating.with_notice(seating.end_proposal(table), how, None)
    return seating.with_all(replace(table, stop=None), resumed_at=None)


def resume(table: Table, user_id: int, now: float) -> Table:
    """Note a press of Resume, and call the others. `settled` lifts the stop once all are back."""
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if table.stop is None:
        return table
    table = _without_old_presses(seating.take_back(table, seat), now)
    is_news = table.players[seat].resumed_at is None
    table = seating.with_player(table, seat, resumed_at=now)
    if is_news and not _is_everyone_back(table):
        return seating.with_notice(table, NoticeKind.CALLED_BACK, user_id)
    return table


def hurry(table: Table, now: float) -> Table:
    """Call a stopped game's players back, and let it close early because others wait for it."""
    if table.stop is None or table.stop.resume_by:
        return table
    table = replace(table, stop=replace(table.stop, resume_by=now + press_life(table)))
    # An earlier press would run out before the game closes, so everyone is called to press anew.
    table = seating.with_all(table, resumed_at=None)
    return seating.with_notice(table, NoticeKind.CALLED_BACK, None)


def settled(table: Table, now: float) -> Table:
    """Lift a stop that has nobody left to wait for. This runs after every change."""
    if table.stop is None:
        return table
    if not table.is_running:
        return replace(table, stop=None)
    table = _without_old_presses(table, now)
    return lift(table) if _is_everyone_back(table) else table


def wake_at(table: Table, stop: Stop) -> float:
    presses = (each.resumed_at + press_life(table) for each in table.players if each.resumed_at)
    return min((stop.closes_at - (DAY if _owes_warning(stop) else 0), *presses))


def tick(state: TableState, stop: Stop, now: float) -> TableState:
    table = state.table
    if now >= stop.closes_at:
        return endings.lapse(state) if table.last_stayer is None else endings.forfeit(state)
    if _owes_warning(stop) and now >= stop.closes_at - DAY:
        table = replace(table, stop=replace(stop, is_warned=True))
        table = seating.with_notice(table, NoticeKind.CLOSING, None)
    return replace(state, table=_without_old_presses(table, now))


def _owes_warning(stop: Stop) -> bool:
    return not (stop.is_warned or stop.resume_by)


def _is_everyone_back(table: Table) -> bool:
    return all(player.resumed_at for player in table.present)


def _without_old_presses(table: Table, now: float) -> Table:
    for seat, player in enumerate(table.players):
        if player.resumed_at and now >= player.resumed_at + press_life(table):
            table = seating.with_player(table, seat, resumed_at=None)
    return table
