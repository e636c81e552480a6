"""Pure functions that put a tournament on hold and check its entrants in again."""

from msgspec.structs import replace

from bot.features.tournaments.model import Entry, Stage, Tournament
from bot.features.tournaments.refusals import TournamentRefusal
from bot.tables.model.hold import Hold, HoldReason, Service
from bot.tables.refusals import RefusedError

BREAK = 45
"""The break between games lasts this many seconds, so that people can read the standings."""
TIME_TO_COME, TIME_AT_A_TURN_A_DAY = 10 * 60, 2 * 24 * 3600


def patience(tournament: Tournament) -> int:
    """Return how many seconds the tournament waits for people whom it has called."""
    return TIME_AT_A_TURN_A_DAY if tournament.is_turn_a_day else TIME_TO_COME


def on_time(tournament: Tournament, service: Service) -> Tournament:
    """Extend a break by the time lost to outages, and hold the tournament if it cannot go on."""
    old, now, due_at = tournament.hold, service.now, tournament.due_at
    if not tournament.is_open:
        return tournament
    hold, lost = service.hold_after(old and old.later_by(service.lost, now)), service.lost
    if tournament.stage is Stage.SIGN_UP:
        # The start time is fixed, so a sign-up keeps a long hold only once that time has passed.
        if hold and hold.needs_resume and not (due_at and due_at <= now):
            hold = None
    elif due_at:
        # An outage is dated generously and may seem to predate the break, so cap the extension.
        due_at = min(due_at + lost + (now - old.since if old and not hold else 0), now + BREAK)
    is_new = any(each.is_long for each in service.outages) or not (old and old.needs_resume)
    if hold and hold.needs_resume and is_new:
        tournament = _with_all_absent(tournament)
    last_outage = service.last_outage if service.outages else tournament.last_outage
    return replace(tournament, hold=hold, due_at=due_at, last_outage=last_outage)


def resume(tournament: Tournament) -> Tournament:
    """Lift the hold if a game is on, as its tables check people in. Otherwise start a check-in."""
    if not (tournament.hold and tournament.can_resume):
        raise RefusedError(TournamentRefusal.NOT_HELD)
    if tournament.under_way:
        return replace(tournament, hold=None)
    hold = replace(tournament.hold, patience=patience(tournament))
    return replace(_with_all_absent(tournament), hold=hold)


def before_the_break(tournament: Tournament, now: float) -> Tournament:
    """Start a check-in for entrants whose game ended before a long hold, as no table calls them."""
    if tournament.hold or not tournament.awaited:
        return tournament
    return replace(
        tournament, hold=Hold(HoldReason.INTERRUPTED, now, patience=patience(tournament))
    )


def with_call(tournament: Tournament, now: float) -> Tournament:
    """Record the call to check in. The time allowed runs only from when the call is posted."""
    if (hold := tournament.hold) and hold.patience and not hold.return_by:
        return replace(tournament, hold=replace(hold, return_by=now + hold.patience))
    return tournament


def after_check_in(tournament: Tournament, now: float) -> Tournament:
    """End the check-in: absentees sit out until they press Join, and the next game is due now."""
    entrants = tuple(
        replace(each, entry=Entry.OUT) if number in tournament.awaited else each
        for number, each in enumerate(tournament.entrants)
    )
    return replace(tournament, entrants=entrants, absent=(), hold=None, due_at=now)


def _with_all_absent(tournament: Tournament) -> Tournament:
    return replace(tournament, absent=tuple(range(len(tournament.entrants))))
