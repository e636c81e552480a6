"""The rules of a tournament, as pure functions that raise RefusedError to refuse a request."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bot.deals.model import Attempt
from bot.features.tournaments import grouping, points
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.model import (
    MOST_ENTRANTS,
    Entrant,
    Entry,
    Match,
    Stage,
    Tournament,
    TournamentRefusal,
)
from bot.tables.model.outage import LONG_OUTAGE, Downtime
from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop, StopReason
from bot.tables.model.table import Ending, Person, Presence, Status, Table, new_id
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import play
from bot.tables.rules.stops import TEN_MINUTES

SIGN_UP_LIFE = 14 * 24 * 3600
BREAK = 45
"""The break between games lasts this many seconds, so that people can read the standings."""


def require_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise RefusedError(TournamentRefusal.OVER)


def join(tournament: Tournament, person: Person) -> Tournament:
    require_open(tournament)
    number = tournament.number_of(person.id)
    if number is not None and tournament.entrants[number].entry is Entry.REMOVED:
        raise RefusedError(TournamentRefusal.REMOVED)
    if tournament.game == tournament.games:
        raise RefusedError(TournamentRefusal.LAST_GAME)
    listed = {line.number for line in points.standings(tournament)}
    if number not in listed and len(listed) >= MOST_ENTRANTS:
        raise RefusedError(TournamentRefusal.TOURNAMENT_FULL, most=MOST_ENTRANTS)
    if number is None:
        return replace(tournament, entrants=(*tournament.entrants, Entrant(person.id, person.name)))
    is_playing = (match := tournament.match_of(person.id)) and not match.scores
    return _with_entrant(tournament, number, entry=Entry.STAYING if is_playing else Entry.IN)


def leave(tournament: Tournament, user_id: int, entry: Entry = Entry.OUT) -> Tournament:
    require_open(tournament)
    number = tournament.number_of(user_id)
    if number is None or tournament.entrants[number].entry in (entry, Entry.REMOVED):
        raise RefusedError(
            TournamentRefusal.NOT_JOINED if entry is Entry.OUT else TournamentRefusal.NOT_ENTERED
        )
    return _with_entrant(tournament, number, entry=entry)


def remove(tournament: Tournament, moderator_id: int, user_id: int) -> Tournament:
    """Remove an entrant for good, unless they are playing against the moderator."""
    match = tournament.match_of(user_id)
    if match in tournament.under_way and match == tournament.match_of(moderator_id):
        raise RefusedError(Refusal.OWN_GAME)
    return leave(tournament, user_id, Entry.REMOVED)


def edit(tournament: Tournament, name: str | None, starts: float | None = None) -> Tournament:
    """Change the name, and until the first game the start, which also mends a missed one."""
    require_open(tournament)
    tournament = replace(tournament, name=name or tournament.name)
    if starts is None or starts == tournament.due_at:
        return tournament
    require_sign_up(tournament)
    changes = {"times_moved": tournament.times_moved + 1, "has_missed_start": False}
    return replace(tournament, due_at=starts, **changes)


def require_sign_up(tournament: Tournament) -> None:
    if tournament.stage is not Stage.SIGN_UP:
        raise RefusedError(TournamentRefusal.TIME_IS_FIXED)


def on_time(tournament: Tournament, downtime: Downtime) -> Tournament:
    """Give a break the time that outages took, and stop the tournament as its games stop."""
    if not (tournament.is_open and downtime.is_over):
        return tournament
    tournament = replace(tournament, last_outage=downtime.last_outage)
    if tournament.is_league or tournament.stage is Stage.SIGN_UP:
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
    if tournament.stop is None:
        raise RefusedError(TournamentRefusal.NOT_STOPPED)
    return replace(tournament, stop=None, due_at=tournament.due_at and now + BREAK)


def start(tournament: Tournament, game: int, now: float, random: Random) -> Tournament:
    """Start the first game, or start the next one early by ending the break."""
    require_open(tournament)
    if game != tournament.game + 1:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if tournament.stop:
        raise RefusedError(TournamentRefusal.TOURNAMENT_STOPPED)
    if tournament.is_league and league.is_playable(tournament) and not league.awaited(tournament):
        return league.closed(tournament)
    if tournament.under_way:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if len(tournament.field) < 2:
        raise RefusedError(TournamentRefusal.TOO_FEW_ENTRANTS)
    return _next_game(tournament, now, random)


def cancel(tournament: Tournament) -> Tournament:
    """Call the tournament off. Its running games go on as games of their own."""
    if not tournament.is_open:
        return tournament
    return replace(tournament, stage=Stage.CANCELLED, stop=None)


def wake_at(tournament: Tournament) -> float | None:
    if tournament.stop:
        return tournament.stop.closes_at
    if tournament.stage is Stage.SIGN_UP:
        return tournament.due_at or tournament.opened_at + SIGN_UP_LIFE
    if not (tournament.is_open and tournament.due_at):
        return None
    if tournament.is_league:
        return tournament.due_at
    return tournament.due_at + (TEN_MINUTES if len(tournament.field) < 2 else 0)


def tick(tournament: Tournament, now: float, random: Random) -> Tournament:
    due = wake_at(tournament)
    if due is None or now < due:
        return tournament
    if tournament.stop or not tournament.due_at:
        return cancel(tournament)
    is_short = len(tournament.field) < 2
    if tournament.stage is Stage.SIGN_UP:
        # A live tournament's people have gone by now, whereas a league starts while it has time.
        too_late = league.end_date(tournament) if tournament.is_league else due + LONG_OUTAGE
        if is_short or now >= (too_late or 0):
            return replace(tournament, due_at=None, opened_at=now, has_missed_start=True)
    elif tournament.is_league:
        return tournament
    elif tournament.game == tournament.games:
        return _finished(tournament)
    return _cut_short(tournament) if is_short else _next_game(tournament, now, random)


def after_league_game(
    tournament: Tournament, deals_id: str, attempts: Sequence[Attempt], now: float
) -> Tournament:
    """Score a league's closed game, and open the next unless the league is over."""
    if not tournament.is_open or tournament.matches[-1].table_id != deals_id:
        return tournament
    tournament = league.scored(league.with_progress(tournament, attempts), attempts)
    # One person may go on alone, or a leader could end the league by leaving it.
    goes_on = tournament.game < tournament.games and tournament.field
    return league.next_game(tournament, now) if goes_on else _finished(tournament)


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
    scores = (points.NOTHING,) * len(match.entrants)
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
        return _finished(tournament)
    return replace(tournament, due_at=now + BREAK)


def _without_absentees(tournament: Tournament, match: Match, table: Table) -> Tournament:
    """Make those who were not there at a game's end sit out. Seats follow `match.entrants`."""
    for number, player in zip(match.entrants, table.players, strict=True):
        is_there = player.is_present and not player.is_no_show
        if table.ending is Ending.LAPSED:
            is_there = player.resumed_at is not None
        if (entry := tournament.entrants[number].entry) in (Entry.IN, Entry.STAYING):
            entry = Entry.IN if is_there or entry is Entry.STAYING else Entry.OUT
            tournament = _with_entrant(tournament, number, entry=entry)
    return tournament


def _next_game(tournament: Tournament, now: float, random: Random) -> Tournament:
    if tournament.is_league:
        return league.next_game(tournament, now)
    place = {line.number: line.place for line in points.standings(tournament)}
    ranked = sorted(random.sample(tournament.field, len(tournament.field)), key=place.__getitem__)
    tables = grouping.grouped(ranked, (match.entrants for match in tournament.matches))
    game = tournament.game + 1
    matches = (Match(game, tuple(random.sample(each, len(each))), new_id()) for each in tables)
    return replace(
        tournament, stage=Stage.RUNNING, due_at=None, matches=(*tournament.matches, *matches)
    )


def _cut_short(tournament: Tournament) -> Tournament:
    """Finish if a leader stayed, so a lead survives others leaving. If none stayed, cancel."""
    leaders = {line.number for line in points.standings(tournament) if line.place == 1}
    return _finished(tournament) if leaders & set(tournament.field) else cancel(tournament)


def _finished(tournament: Tournament) -> Tournament:
    for line in points.standings(tournament):
        if line.place == 1 and line.points:
            tournament = _with_entrant(tournament, line.number, has_won=True)
    return replace(tournament, stage=Stage.FINISHED, stop=None)


def _with_entrant(tournament: Tournament, number: int, **changes: object) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[number] = replace(entrants[number], **changes)
    return replace(tournament, entrants=tuple(entrants))
