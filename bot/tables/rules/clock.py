"""What time does to a table: deadlines, reminders, expiry. Pure functions."""

from msgspec.structs import replace

from bot.tables.model.location import Location
from bot.tables.model.options import Pace
from bot.tables.model.outage import LONG_OUTAGE, Downtime
from bot.tables.model.state import TableState
from bot.tables.model.stop import STOP_LIFE, StopReason
from bot.tables.model.table import DAY, Ending, NoticeKind, Presence, Status, Table, Turn
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, invitations, play, seating, stops

MINUTE = 60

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
IDLE_AFTER = 10 * MINUTE
IDLER_CLOCK = 10 * MINUTE
"""The others can give an idle player in an untimed game this many seconds to move."""
GIVES_WAY_AFTER = 15 * MINUTE


def on_time(state: TableState, downtime: Downtime) -> TableState:
    """Give back the time that outages have cost, and stop a live game whose players have gone."""
    table, now = state.table, downtime.now
    if table.closes_at and downtime.voids_deals:
        return endings.call_off(state, Ending.VOID)
    if not (table.status.is_open and downtime.is_over):
        return state
    # Only the part of an outage that lies within the present wait has cost its player anything.
    since = table.stop.since if table.stop else table.turn.waiting_since or table.active_at
    table = _later_by(table, min(downtime.seconds, now - since), now)
    if table.is_running and table.has_company and downtime.stops(table.options.pace):
        if table.stop:  # A tournament has stopped too, so it no longer hurries this game.
            table = replace(table, stop=replace(table.stop, resume_by=None))
        else:
            table = stops.stop(table, StopReason.INTERRUPTED, now)
    return replace(state, table=replace(table, last_outage=downtime.last_outage))


def unreached(table: Table, clock_revision: int) -> Table:
    """Keep the clock from running, because nothing has told its player of the turn."""
    turn = table.turn
    if turn.clock_revision != clock_revision or not turn.deadline or turn.timed_out:
        return table
    return replace(table, turn=replace(turn, is_unreached=True))


def reached(table: Table, now: float) -> Table:
    """Begin the clock of a player who has been told of their turn only now."""
    if not (turn := table.turn).is_unreached:
        return table
    table = replace(table, turn=replace(turn, is_unreached=False))
    return _later_by(table, now - (turn.waiting_since or now), now)


def before_a_move(state: TableState, now: float) -> TableState:
    """A move shows that its player knows of the turn, and resumes a game that they play alone."""
    table = reached(state.table, now)
    return replace(state, table=stops.lift(table) if table.accepts_moves else table)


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
    if moved or (not turn.deadline and _has_waiters(after) and not _has_waiters(before)):
        turn = replace(turn, waiting_since=None, is_idle=False)
    if after.person_on_turn is not None and not turn.timed_out and not table.stop:
        turn = _awaited(turn, after, now)
    return _with_turn(after, turn)


def with_reserve_spent(table: Table, seat: int, now: float) -> Table:
    """Charge the seat on turn for the time that it has taken beyond its day.

    The deadline includes the reserve, so what is left of the reserve is at most the time until the
    deadline. An outage moves the deadline and a stop begins the turn anew, so neither spends any.
    """
    deadline = table.turn.deadline
    if deadline is None or table.turn.is_unreached or not table.is_turn_a_day:
        return table
    if deadline - now >= table.players[seat].reserve:
        return table
    return seating.with_player(table, seat, reserve=max(deadline - now, 0))


def wake_at(state: TableState) -> float | None:
    """Return when `tick` next has something to do, or None if nothing is due."""
    table, turn = state.table, state.table.turn
    if not table.status.is_open:
        return None
    if table.status is Status.LOBBY:
        return min(filter(None, (turn.remind_at, invitations.remind_at(table), table.due_at)))
    if table.policy.is_sealed:
        return None
    if table.closes_at:  # Someone who is still playing at closing time may finish.
        return max(table.closes_at, table.active_at + IDLE_AFTER)
    if table.stop:
        return stops.wake_at(table, table.stop)
    if turn.is_unreached:
        patience = LONG_OUTAGE if table.options.pace.is_in_seconds else STOP_LIFE
        return (turn.waiting_since or table.active_at) + patience
    patience = IDLE_AFTER if _may_go_idle(state) else DAY
    return turn.remind_at or turn.deadline or (turn.waiting_since or table.active_at) + patience


def tick(state: TableState, now: float) -> TableState:
    table, turn = state.table, state.table.turn
    due = wake_at(state)
    if due is None or now < due or play.needs_computer(state):
        return state
    if state.game is None:
        return _lobby_tick(state, now)
    if table.closes_at:
        return endings.lapse(state)
    if table.stop:
        return stops.tick(state, table.stop, now)
    if turn.is_unreached:
        return replace(state, table=stops.stop(table, StopReason.INTERRUPTED, now))
    if turn.deadline is not None and now >= turn.deadline:
        return _timed_out(state, now)
    if turn.remind_at is not None:
        return _with_turn(state, replace(turn, remind_at=None, reminders=turn.reminders + 1))
    if _may_go_idle(state):
        return _with_turn(state, replace(turn, is_idle=True))
    if table.last_stayer is not None:
        return endings.forfeit(state)
    return replace(state, table=stops.stop(table, StopReason.QUIET, now))


def start_for_idler(state: TableState, user_id: int, move_number: int, now: float) -> TableState:
    """Give the idle player on turn a deadline, and call for a ping that tells them of it."""
    table, turn = state.table, state.table.turn
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if not table.players[seat].is_present:
        raise RefusedError(Refusal.COMPUTER_PLAYS)
    is_idle = turn.is_idle and state.move_number == move_number
    if not is_idle or state.person_on_turn in (None, user_id):
        raise RefusedError(Refusal.NOT_IDLE)
    clock = Turn(turn.number, table.revision + 1, now + IDLER_CLOCK, reminders=1, waiting_since=now)
    return _with_turn(state, clock)


def gives_way(state: TableState, now: float) -> bool:
    """Whether nobody is playing, so that the game may move to its panels to free its channel."""
    table = state.table
    last_active = max(table.active_at, table.turn.waiting_since or 0)
    is_idle = table.turn.deadline is None and now - last_active >= GIVES_WAY_AFTER
    return table.is_running and (bool(table.stop) or is_idle) and not play.needs_computer(state)


def make_way(state: TableState, now: float) -> TableState:
    if not gives_way(state, now):
        raise RefusedError(Refusal.NOT_IDLE)
    panels = Location.in_panels(state.table.guild_id, state.table.channel_id)
    return replace(state, table=seating.moved(state.table, panels))


def _later_by(table: Table, seconds: float, now: float) -> Table:
    turn = replace(
        table.turn,
        deadline=table.turn.deadline and table.turn.deadline + seconds,
        remind_at=table.turn.remind_at and table.turn.remind_at + seconds,
        waiting_since=table.turn.waiting_since and table.turn.waiting_since + seconds,
    )
    stop = table.stop and table.stop.later_by(seconds, now)
    return replace(table, turn=turn, stop=stop, active_at=min(table.active_at + seconds, now))


def _lobby_tick(state: TableState, now: float) -> TableState:
    table = state.table
    if now >= table.lobby_closes_at:
        return endings.lapse(state)
    if table.turn.remind_at is None or now < table.turn.remind_at:
        return replace(state, table=invitations.remind(table))
    host_id = table.host.user_id if table.host else None
    table = seating.with_notice(table, NoticeKind.JOINED, host_id)
    return _with_turn(replace(state, table=table), Turn(reminders=1))


def _lobby_turn(before: Table, after: Table) -> Turn:
    """Schedule one ping for an idle host after the first other person joins the lobby."""
    has_company = len(after.expected_ids) > 1
    if not has_company or after.turn.reminders or after.awaits_rematch:
        return Turn(reminders=after.turn.reminders)
    if _by_host(before) != _by_host(after) and before.people == after.people:
        return Turn(reminders=1)
    return Turn(remind_at=after.turn.remind_at or before.active_at + HOST_PING_AFTER)


def _by_host(table: Table) -> object:
    """Return the parts of a lobby that only its host can change."""
    return table.options, len(table.players) - len(table.people)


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
    turn = replace(turn, clock_revision=table.revision, reminders=0)
    if seconds is None:
        return replace(turn, remind_at=now + UNTIMED_PING_AFTER) if _has_waiters(state) else turn
    if player.rounds_read < len(game.results):
        now += TIME_TO_READ
    deadline = now + seconds + (player.reserve if table.is_turn_a_day else 0)
    turn = replace(turn, deadline=deadline)
    if seconds == DAY:
        return replace(turn, remind_at=deadline - LAST_CALL, reminders=1)
    return replace(turn, remind_at=now + seconds / 3)


def _timed_out(state: TableState, now: float) -> TableState:
    """Handle a missed deadline, which costs a turn or a seat only while somebody else plays."""
    table, seat = state.table, play.game_of(state).round.turn
    player = table.players[seat]
    others = [each for each in table.present if each is not player]
    if others and all(each.is_silent for each in others):
        return replace(state, table=stops.stop(table, StopReason.QUIET, now))
    is_missed_again = player.timeouts + 1 >= TIMEOUTS_TO_LOSE_SEAT
    has_begun = any(each.has_moved for each in table.players)
    loses_seat = (
        (is_missed_again and not (others and player.is_silent))
        or (table.policy.drops_no_shows and has_begun and not player.has_moved)
        or table.options.pace is Pace.UNTIMED
    )
    table = seating.with_player(table, seat, timeouts=player.timeouts + 1, is_silent=True)
    if seat == table.last_stayer and (loses_seat or not table.plays_on):
        return endings.forfeit(replace(state, table=table))
    if loses_seat:
        table = seating.with_notice(table, NoticeKind.TIMED_OUT, player.user_id)
        table = seating.vacate(table, seat, Presence.AWAY)
    return _with_turn(replace(state, table=table), replace(table.turn, timed_out=True))


def _with_turn(state: TableState, turn: Turn) -> TableState:
    return replace(state, table=replace(state.table, turn=turn))
