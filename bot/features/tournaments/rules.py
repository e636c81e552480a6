"""The rules of a tournament, as pure functions that raise RefusedError to refuse a request."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bot.deals import series
from bot.features.sign_ups.exports import Entry, Stage
from bot.features.sign_ups.exports import rules as sign_up
from bot.features.tournaments import grouping, points
from bot.features.tournaments.model import Match, Tournament, TournamentRefusal
from bot.tables.model.outage import LONG_OUTAGE, Downtime
from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop, StopReason
from bot.tables.model.table import Ending, Presence, Status, Table, new_id
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import play
from bot.tables.rules.stops import TEN_MINUTES

BREAK = 45
"""The break between games lasts this many seconds, so that people can read the standings."""


def on_time(tournament: Tournament, downtime: Downtime) -> Tournament:
    """Give a break the time that outages took, and stop the tournament as its games stop."""
    if not (tournament.is_open and downtime.is_over):
        return tournament
    tournament = replace(tournament, last_outage=downtime.last_outage)
    if tournament.stage is Stage.SIGN_UP:
        return tournament
    now, lost, due_at = downtime.now, downtime.seconds, tournament.due_at
    stop = tournament.stop and tournament.stop.later_by(lost, now)
    if downtime.stops(tournament.options.pace):
        stop = Stop(StopReason.INTERRUPTED, stop.since if stop else now)
    # An outage is dated generously and may seem to predate the break, so cap the extension.
    return replace(tournament, stop=stop, due_at=due_at and min(due_at + lost, now + BREAK))


def with_silence(tournament: Tournament, tables: Sequence[Table], now: float) -> Tournament:
    """Stop the tournament while all the tables of its game have stopped, and no longer."""
    stop = tournament.stop or Stop(StopReason.QUIET, now)
    if not tournament.is_open or stop.reason is not StopReason.QUIET:
        return tournament
    silent = [each for each in tables if each.stop and not each.stop.resume_by]
    return replace(tournament, stop=stop if len(silent) == len(tournament.current) > 0 else None)


def resume(tournament: Tournament, now: float) -> Tournament:
    sign_up.require_open(tournament)
    if tournament.stop is None:
        raise RefusedError(TournamentRefusal.NOT_STOPPED)
    return replace(tournament, stop=None, due_at=tournament.due_at and now + BREAK)


def start(tournament: Tournament, game: int, random: Random) -> Tournament:
    """Start the first game, or start the next one early by ending the break."""
    sign_up.require_open(tournament)
    if game != tournament.game + 1:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if tournament.stop:
        raise RefusedError(TournamentRefusal.STOPPED)
    if tournament.under_way:
        raise RefusedError(Refusal.ALREADY_STARTED)
    sign_up.require_two(tournament)
    return _next_game(tournament, random)


def wake_at(tournament: Tournament) -> float | None:
    if not tournament.is_open:
        return None
    if tournament.stop:
        return tournament.stop.closes_at
    if tournament.stage is Stage.SIGN_UP:
        return sign_up.sign_up_ends_at(tournament)
    patience = TEN_MINUTES if len(tournament.field) < 2 else 0
    return tournament.due_at and tournament.due_at + patience


def tick(tournament: Tournament, now: float, random: Random) -> Tournament:
    due = wake_at(tournament)
    if due is None or now < due:
        return tournament
    if tournament.stop:
        return sign_up.cancel(tournament)
    if tournament.stage is Stage.SIGN_UP:
        # After a long outage its people have gone.
        unable = sign_up.unable_to_start(tournament, due + LONG_OUTAGE, now)
        return unable or _next_game(tournament, random)
    if tournament.game == tournament.games:
        return sign_up.finished(tournament)
    is_short = len(tournament.field) < 2
    return _cut_short(tournament) if is_short else _next_game(tournament, random)


def with_match(tournament: Tournament, match: Match) -> Tournament:
    matches = (match if each.table_id == match.table_id else each for each in tournament.matches)
    return replace(tournament, matches=tuple(matches))


def note_closed(
    tournament: Tournament, table_id: str, state: TableState | None, now: float
) -> Tournament:
    """Score a match whose table has closed. `state` is None if it cannot be read."""
    match = next((m for m in tournament.current if m.table_id == table_id and not m.scores), None)
    if match is None or not tournament.is_open:
        return tournament
    scores = (series.NOTHING,) * len(match.entrants)
    if state:
        before, tournament = tournament.field, _without_absentees(tournament, match, state.table)
        seats = zip(match.entrants, state.table.players, strict=True)
        stayed = (number for number, each in seats if each.presence is not Presence.LEFT)
        match = replace(
            match, absent=tuple(n for n in stayed if n in before and n not in tournament.field)
        )
        if state.table.status is Status.FINISHED:
            scores = points.scores_at(state.table, play.game_of(state).results)
    tournament = with_match(tournament, replace(match, scores=scores))
    if tournament.under_way:
        return tournament
    if tournament.game == tournament.games:
        return sign_up.finished(tournament)
    return replace(tournament, due_at=now + BREAK)


def _without_absentees(tournament: Tournament, match: Match, table: Table) -> Tournament:
    """Make those who were not there at a game's end sit out. Seats follow `match.entrants`."""
    for number, player in zip(match.entrants, table.players, strict=True):
        is_there = player.is_present and not player.is_no_show
        if table.ending is Ending.LAPSED:
            is_there = player.resumed_at is not None
        if (entry := tournament.entrants[number].entry) in (Entry.IN, Entry.STAYING):
            entry = Entry.IN if is_there or entry is Entry.STAYING else Entry.OUT
            tournament = sign_up.with_entrant(tournament, number, entry=entry)
    return tournament


def _next_game(tournament: Tournament, random: Random) -> Tournament:
    place = {line.number: line.place for line in tournament.standings()}
    ranked = sorted(random.sample(tournament.field, len(tournament.field)), key=place.__getitem__)
    tables = grouping.grouped(ranked, (match.entrants for match in tournament.matches))
    game = tournament.game + 1
    matches = (Match(game, tuple(random.sample(each, len(each))), new_id()) for each in tables)
    return replace(
        tournament, stage=Stage.RUNNING, due_at=None, matches=(*tournament.matches, *matches)
    )


def _cut_short(tournament: Tournament) -> Tournament:
    """Finish if a leader stayed, so a lead survives others leaving. If none stayed, cancel."""
    leaders = {line.number for line in tournament.standings() if line.place == 1}
    return (
        sign_up.finished(tournament)
        if leaders & set(tournament.field)
        else sign_up.cancel(tournament)
    )
