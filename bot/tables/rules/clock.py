"""What time does to a table: deadlines, reminders, expiry. Pure functions."""

from msgspec.structs import replace

from bot.tables.model.hold import LONG_HOLD, Hold, Service
from bot.tables.model.options import Pace
from bot.tables.model.state import TableState
from bot.tables.model.table import RESERVE, NoticeKind, Presence, Status, Table, Turn
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, holds, play, seating

MINUTE = 60
DAY = 24 * 60 * MINUTE

GRACE = 15
"""After a move that does not end the turn, the player has at least this many seconds left."""
TIME_TO_READ = 20
"""A turn lasts this many seconds longer if its player's panel still shows a round's scores."""
LAST_CALL = 3 * 60 * MINUTE
"""The second ping of a day-long turn comes this many seconds before it ends, reserve and all."""
UNTIMED_PING_AFTER = 90
"""A panel can be dismissed without our knowing, so even a turn without a deadline gets a ping."""
HOST_PING_AFTER = MINUTE
TIMEOUTS_TO_LOSE_SEAT = 2
LOBBY_LIFE = 30 * MINUTE
IDLE_AFTER = 10 * MINUTE
IDLER_CLOCK = 10 * MINUTE
"""The others can give an idle player in an untimed game this many seconds to move."""
GIVES_WAY_AFTER = 15 * MINUTE


def on_time(state: TableState, service: Service) -> TableState:
    """Give back the time that outages have cost, and hold the game if it cannot be played."""
    table, now = state.table, service.now
    if not table.status.is_open or not (service.outages or service.obstacle or table.hold):
        return state
    if service.outages:
        # An outage's start is estimated early, so it may seem to precede the last move.
        table = holds.later_by(table, min(service.lost, now - _last_active(table)), now)
        table = replace(table, last_outage=service.last_outage)
    if table.is_running:
        table = holds.with_hold(table, service.hold_after(table.hold), now)
    return replace(state, table=table)


def update_deadlines(before: TableState, after: TableState, now: float) -> TableState:
    """Update the turn's clock after a change. Joining or leaving never moves a deadline."""
    game, table, turn = after.game, after.table, after.table.turn
    if game is None:
        return _with_turn(after, _lobby_turn(before.table, table))
    if not table.is_running:
        return _with_turn(after, Turn(turn.number))
    moved = before.game is None or before.game.move_number != game.move_number
    if moved and before.seat_on_turn is not None:
        after = replace(after, table=with_reserve_spent(table, before.seat_on_turn, now))
    if moved and (not game.round.log or game.round.log[-1].ends_turn):
        turn = Turn(game.move_number)
    elif moved and turn.deadline is not None:
        is_timed = table.options.pace.seconds or turn.timed_out
        turn = replace(turn, deadline=max(turn.deadline, now + GRACE) if is_timed else None)
    # Time in which nobody was waiting must not count as idle.
    if moved or (_has_waiters(after) and not _has_waiters(before)):
        turn = replace(turn, waiting_since=None, is_idle=False)
    if after.person_on_turn is not None and not turn.timed_out and not table.is_stopped:
        turn = _awaited(turn, after, now)
    return _with_turn(after, turn)


def with_reserve_spent(table: Table, seat: int, now: float) -> Table:
    """Charge the seat on turn. The reserve is the end of its clock, so no more than that is left.

    An outage or a hold moves the deadline or begins the turn anew, and so can spend none of it.
    """
    deadline = table.turn.deadline
    if deadline is None or table.hold or deadline - now >= table.players[seat].reserve:
        return table
    if not table.is_correspondence:
        return table
    return seating.with_player(table, seat, reserve=max(deadline - now, 0))


def postpone_ping(state: TableState, clock_revision: int, until: float) -> TableState:
    """Put off a turn's first ping. Its clock begins only then, so the silence costs nothing."""
    turn = state.table.turn
    is_unchanged = turn.clock_revision == clock_revision and turn.reminders == 1
    if not (is_unchanged and turn.deadline and turn.waiting_since) or state.table.hold:
        return state
    deadline, count = turn.deadline + until - turn.waiting_since, turn.postponements + 1
    return _with_turn(
        state, replace(turn, deadline=deadline, remind_at=until, reminders=0, postponements=count)
    )


def wake_at(state: TableState) -> float | None:
    """Return when `tick` next has something to do, or None if nothing is due."""
    table, turn = state.table, state.table.turn
    if not table.status.is_open:
        return None
    if table.status is Status.LOBBY:
        return turn.remind_at or table.active_at + _lobby_life(table)
    if table.policy.is_sealed:
        return None
    if table.closes_at:  # Someone who is still playing at closing time may finish.
        return max(table.closes_at, table.active_at + IDLE_AFTER)
    if table.hold:
        return table.hold.runs_out_at
    patience = IDLE_AFTER if _may_go_idle(state) else DAY
    return turn.remind_at or turn.deadline or (turn.waiting_since or table.active_at) + patience


def tick(state: TableState, now: float) -> TableState:
    table, turn = state.table, state.table.turn
    due = wake_at(state)
    if due is None or now < due or play.needs_computer(state):
        return state
    if state.game is None and turn.remind_at is not None:
        table = seating.with_notice(
            table, NoticeKind.JOINED, table.host.user_id if table.host else None
        )
        return _with_turn(replace(state, table=table), Turn(reminders=1))
    if state.game is None and len(table.expected_ids) > 1:
        state = replace(state, table=seating.with_notice(table, NoticeKind.EXPIRED, None))
    if state.game is None or table.closes_at:
        return endings.lapse(state)
    if table.hold:
        return _hold_ran_out(state, table.hold)
    if turn.deadline is not None and now >= turn.deadline:
        return _timed_out(state, now)
    if turn.is_postponed and turn.deadline:
        last_call = turn.deadline - LAST_CALL
        return _with_turn(state, replace(turn, remind_at=last_call, reminders=1, waiting_since=now))
    if turn.remind_at is not None:
        return _with_turn(state, replace(turn, remind_at=None, reminders=turn.reminders + 1))
    if _may_go_idle(state):
        return _with_turn(state, replace(turn, is_idle=True))
    if table.last_stayer is not None:
        return endings.forfeit(state)
    return replace(state, table=holds.for_silence(table, now))


def start_for_idler(state: TableState, user_id: int, move_number: int, now: float) -> TableState:
    """Give the idle player on turn a deadline, and call for a ping that tells them of it."""
    table, turn = state.table, state.table.turn
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if not table.players[seat].is_present:
        raise RefusedError(Refusal.COMPUTER_PLAYS)
    is_idle = turn.is_idle and state.move_number == move_number and not table.hold
    if not is_idle or state.person_on_turn in (None, user_id):
        raise RefusedError(Refusal.NOT_IDLE)
    clock = Turn(turn.number, table.revision + 1, now + IDLER_CLOCK, reminders=1, waiting_since=now)
    return _with_turn(state, clock)


def gives_way(state: TableState, now: float) -> bool:
    """Whether nobody is playing, so that the game may move to its panels to free its channel."""
    table = state.table
    is_idle = table.turn.deadline is None and now - _last_active(table) >= GIVES_WAY_AFTER
    is_left = table.hold.needs_resume if table.hold else is_idle
    return table.is_running and is_left and not play.needs_computer(state)


def _lobby_life(table: Table) -> float:
    """Return how long a quiet lobby stays open. One that waits for somebody stays longer."""
    has_invited = any(notice.kind is NoticeKind.INVITED for notice in table.notices)
    if table.options.pace is Pace.CORRESPONDENCE:
        return DAY + RESERVE if has_invited or table.has_company else DAY
    return DAY if has_invited else LOBBY_LIFE


def _lobby_turn(before: Table, after: Table) -> Turn:
    """Schedule one ping for an idle host after the first other person joins the lobby."""
    has_company = len(after.expected_ids) > 1
    if not has_company or after.turn.reminders or after.awaited:
        return Turn(reminders=after.turn.reminders)
    if _by_host(before) != _by_host(after) and before.people == after.people:
        return Turn(reminders=1)
    return Turn(remind_at=after.turn.remind_at or before.active_at + HOST_PING_AFTER)


def _by_host(table: Table) -> object:
    """Return the parts of a lobby that only its host can change."""
    return table.options, len(table.players) - len(table.people)


def _last_active(table: Table) -> float:
    return max(table.active_at, table.turn.waiting_since or 0)


def _has_waiters(state: TableState) -> bool:
    players = enumerate(state.table.players)
    return any(player.is_present and seat != state.seat_on_turn for seat, player in players)


def _may_go_idle(state: TableState) -> bool:
    return not state.table.turn.is_idle and _has_waiters(state)


def _awaited(turn: Turn, state: TableState, now: float) -> Turn:
    """Start a person's clock. A game that began with several people keeps its pace if some go."""
    table, is_new = state.table, turn.waiting_since is None
    seconds = table.options.pace.seconds if table.has_company else None
    if is_new:
        turn = replace(turn, waiting_since=now)
    if turn.deadline is not None or not (is_new or seconds):
        return turn
    game = play.game_of(state)
    player = table.players[game.round.turn]
    if seconds and player.seen_at and now - player.seen_at >= LONG_HOLD:
        seconds = DAY  # Otherwise the last to press Resume could pick an hour when others sleep.
    turn = replace(turn, clock_revision=table.revision, reminders=0)
    if seconds is None:
        return replace(turn, remind_at=now + UNTIMED_PING_AFTER) if _has_waiters(state) else turn
    if player.rounds_read < len(game.results):
        now += TIME_TO_READ
    deadline = now + seconds + (player.reserve if table.is_correspondence else 0)
    turn = replace(turn, deadline=deadline)
    if seconds == DAY:
        return replace(turn, remind_at=deadline - LAST_CALL, reminders=1)
    return replace(turn, remind_at=now + seconds / 3)


def _timed_out(state: TableState, now: float) -> TableState:
    """Handle a missed deadline, which costs a turn or a seat only while somebody else plays."""
    table, seat = state.table, play.game_of(state).round.turn
    player = table.players[seat]
    others = [each for each in table.present if each is not player]
    if others and all(each.quiet_moves for each in others):
        return replace(state, table=holds.for_silence(table, now))
    table = seating.with_player(table, seat, timeouts=player.timeouts + 1)
    is_missed_again = player.timeouts + 1 >= TIMEOUTS_TO_LOSE_SEAT
    has_begun = any(each.has_moved for each in table.players)
    loses_seat = (
        (is_missed_again and not (others and player.quiet_moves))
        or (table.policy.drops_no_shows and has_begun and not player.has_moved)
        or table.options.pace is Pace.UNTIMED
    )
    state = replace(state, table=replace(table, turn=replace(table.turn, timed_out=True)))
    return _given_up(state, [seat]) if loses_seat else state


def _hold_ran_out(state: TableState, hold: Hold) -> TableState:
    """Count the absent as gone if anyone is left to play on or win, or else let the game lapse."""
    table = state.table
    absent = [n for n, each in enumerate(table.players) if each.is_present and not each.is_back]
    is_missed = hold.return_by and len(absent) < len(table.present)
    if is_missed or (table.has_company and len(table.present) == 1):
        return _given_up(state, absent)
    return endings.lapse(state) if table.claimant is None else endings.forfeit(state)


def _given_up(state: TableState, seats: list[int]) -> TableState:
    """Hand these seats to computers, unless one of them has a claim to the win.

    That person wins now, because otherwise a quitter could return and claim the game.
    """
    table = state.table
    if table.claimant in seats:
        return endings.forfeit(state)
    # These players leave at the same revision, so they rank among themselves by score.
    for seat in seats:
        table = seating.with_notice(table, NoticeKind.TIMED_OUT, table.players[seat].user_id)
        table = seating.vacate(table, seat, Presence.AWAY)
    return replace(state, table=table)


def _with_turn(state: TableState, turn: Turn) -> TableState:
    return replace(state, table=replace(state.table, turn=turn))
