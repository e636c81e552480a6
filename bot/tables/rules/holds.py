"""Putting a game on hold, and getting it going again. Pure functions."""

from msgspec.structs import replace

from bot.tables.model.hold import Hold, HoldReason
from bot.tables.model.options import Pace
from bot.tables.model.table import RESERVE, NoticeKind, Player, Presence, Table, Turn
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import seating

TIME_TO_COME_BACK = 24 * 3600


def with_hold(table: Table, hold: Hold | None, now: float) -> Table:
    """Begin, change or lift the hold. Every change of a hold's reason comes through here."""
    old = table.hold
    if hold == old:
        return table
    table = replace(table, hold=hold)
    if not (hold and old and (old.needs_resume or old.earlier)):
        table = seating.with_all(table, is_back=False)
    if hold and hold.needs_resume:
        # When play resumes, the person on turn gets a whole turn's time.
        table = replace(table, turn=Turn(table.turn.number))
        is_new = hold.reason not in (old and old.reason, old and old.earlier)
        if any(player.is_back for player in table.present):
            table = call_back(
                table, time_to_come_back(table)
            )  # Another hold cut the first call short.
        elif is_new and _is_worth_a_ping(table, hold):
            table = seating.with_notice(table, NoticeKind.HELD, None)
    elif old and not hold:
        table = later_by(table, now - old.since, now) if not old.needs_resume else table
    return table


def later_by(table: Table, seconds: float, now: float) -> Table:
    """Give the table back time that its players could not use."""
    turn = replace(
        table.turn,
        deadline=table.turn.deadline and table.turn.deadline + seconds,
        remind_at=table.turn.remind_at and table.turn.remind_at + seconds,
        waiting_since=table.turn.waiting_since and table.turn.waiting_since + seconds,
    )
    hold = table.hold and table.hold.later_by(seconds, now)
    return replace(table, turn=turn, hold=hold, active_at=min(table.active_at + seconds, now))


def for_silence(table: Table, now: float) -> Table:
    """Hold a game in which everyone has stopped, and excuse the turns missed since then."""
    table = replace(table, players=tuple(map(_excused, table.players)))
    return with_hold(table, Hold(HoldReason.QUIET, now), now)


def unreached(table: Table, clock_revision: int, now: float) -> Table:
    """Hold a turn whose player was not told of it, backdated so that they lose no time."""
    turn = table.turn
    if table.hold or turn.clock_revision != clock_revision or not turn.deadline or turn.timed_out:
        return table
    if turn.is_postponed:
        return table
    return with_hold(table, Hold(HoldReason.UNREACHED, turn.waiting_since or now), now)


def reached(table: Table, now: float) -> Table:
    if table.hold is None or table.hold.reason is not HoldReason.UNREACHED:
        return table
    return with_hold(table, table.hold.released(now), now)


def before_a_move(table: Table, now: float) -> Table:
    """End a hold that waited only for the mover, or refuse the move if the hold must stay."""
    table = reached(table, now)
    if not table.accepts_moves:
        raise RefusedError(Refusal.ON_HOLD)
    return with_hold(table, None, now) if table.hold and table.hold.needs_resume else table


def resume(table: Table, user_id: int, now: float) -> Table:
    """Mark the person as back. `settled` lifts the hold once everyone is back."""
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if table.hold is None or not table.hold.needs_resume:
        return table
    table = seating.with_player(seating.take_back(table, seat), seat, is_back=True, seen_at=now)
    is_everyone = all(player.is_back for player in table.present)
    return table if is_everyone else call_back(table, time_to_come_back(table), user_id)


def call_back(table: Table, patience: float, caller_id: int | None = None) -> Table:
    """Ping the players who are not back. They are pinged again only for a shorter `patience`."""
    hold = table.hold
    if table.is_correspondence:
        patience = max(patience, time_to_come_back(table))
    if hold is None or not hold.needs_resume or (hold.patience and hold.patience <= patience):
        return table
    table = replace(table, hold=replace(hold, patience=patience, return_by=None))
    return seating.with_notice(table, NoticeKind.CALLED_BACK, caller_id)


def call_delivered(table: Table, now: float) -> Table:
    hold = table.hold
    if hold is None or hold.patience is None or hold.return_by:
        return table
    return replace(table, hold=replace(hold, return_by=now + hold.patience))


def settled(table: Table, now: float) -> Table:
    """Lift a hold that has nobody left to wait for. This runs after every change."""
    is_everyone_back = all(player.is_back for player in table.present)
    if table.hold and (not table.is_running or is_everyone_back):
        return with_hold(table, None, now)
    return table


def time_to_come_back(table: Table) -> float:
    """Return the time to press Resume. A weekend away must not cost a slow game's seat here."""
    return TIME_TO_COME_BACK + (RESERVE if table.is_correspondence else 0)


def _is_worth_a_ping(table: Table, hold: Hold) -> bool:
    """Ping for silence or an interrupted slow game. Live players know, or may be asleep."""
    is_slow = hold.reason is HoldReason.INTERRUPTED and table.options.pace is Pace.CORRESPONDENCE
    return table.has_company and (hold.reason is HoldReason.QUIET or is_slow)


def _excused(player: Player) -> Player:
    if player.quiet_moves:
        player = replace(player, reserve=RESERVE)
    if player.presence is Presence.AWAY and player.quiet_moves:
        player = replace(player, presence=Presence.PRESENT, gone_at=None, moves_owed=0)
    return replace(player, timeouts=0, quiet_moves=0) if player.is_present else player
