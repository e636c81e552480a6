"""The rules of a tournament, as pure functions that raise RefusedError to refuse a request."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bot.deals.model import Attempt
from bot.features.tournaments import grouping, holds, points
from bot.features.tournaments.holds import BREAK
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.model import (
    MOST_ENTRANTS,
    Entrant,
    Entry,
    Match,
    Score,
    Stage,
    Tournament,
    Trouble,
)
from bot.features.tournaments.refusals import TournamentRefusal
from bot.tables.model.hold import Service
from bot.tables.model.spec import new_id
from bot.tables.model.state import TableState
from bot.tables.model.table import Ending, Person, Status
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import play

SIGN_UP_LIFE = 14 * 24 * 3600
MOST_REPLAYS = 2


def require_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise RefusedError(TournamentRefusal.NO_TOURNAMENT)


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
    tournament = tournament.with_arrival(number)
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


def edit(tournament: Tournament, name: str | None, starts: float | None) -> Tournament:
    """Change the name, and until the first game the start, which also mends a missed one."""
    require_open(tournament)
    tournament = replace(tournament, name=name or tournament.name)
    if starts is None or starts == tournament.due_at:
        return tournament
    require_sign_up(tournament)
    changes = {"times_moved": tournament.times_moved + 1, "has_missed_start": False}
    return replace(tournament, due_at=starts, hold=None, absent=(), **changes)


def require_sign_up(tournament: Tournament) -> None:
    if tournament.stage is not Stage.SIGN_UP:
        raise RefusedError(TournamentRefusal.TIME_IS_FIXED)


def on_time(tournament: Tournament, service: Service) -> Tournament:
    if tournament.is_league and tournament.is_open:
        return league.on_time(tournament, service)
    return holds.on_time(tournament, service)


def start(tournament: Tournament, now: float, random: Random) -> Tournament:
    """Start the first game, or start the next one early by ending the break or the check-in."""
    require_open(tournament)
    if tournament.is_checking_in:
        tournament = holds.after_check_in(tournament, now)
    if tournament.hold:
        raise RefusedError(TournamentRefusal.TOURNAMENT_HELD)
    if tournament.is_league and tournament.matches and not league.awaited(tournament):
        return league.closed(tournament)
    if tournament.under_way:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if len(tournament.field) < 2:
        raise RefusedError(TournamentRefusal.TOO_FEW_ENTRANTS)
    return _next_game(tournament, now, random)


def cancel(tournament: Tournament) -> Tournament:
    return (
        replace(tournament, stage=Stage.CANCELLED, hold=None) if tournament.is_open else tournament
    )


def wake_at(tournament: Tournament) -> float | None:
    if tournament.hold:
        return tournament.hold.runs_out_at
    if tournament.stage is Stage.SIGN_UP:
        return tournament.due_at or tournament.opened_at + SIGN_UP_LIFE
    if not (tournament.is_open and tournament.due_at):
        return None
    if tournament.is_league:
        return tournament.due_at
    return tournament.due_at + (holds.patience(tournament) if len(tournament.field) < 2 else 0)


def tick(tournament: Tournament, now: float, random: Random) -> Tournament:
    due = wake_at(tournament)
    is_due = due is not None and now >= due
    if tournament.is_checking_in and (is_due or not tournament.awaited):
        return tick(holds.after_check_in(tournament, now), now, random)
    if not is_due:
        return tournament
    if tournament.hold:
        return cancel(tournament)
    is_short = len(tournament.field) < 2
    if tournament.stage is Stage.RUNNING and tournament.is_league:
        return league.closed(tournament)
    if tournament.stage is Stage.RUNNING:
        return _cut_short(tournament) if is_short else _next_game(tournament, now, random)
    if tournament.due_at is None:
        return cancel(tournament)
    if is_short or (tournament.is_league and not league.has_time_for_a_game(tournament, now)):
        return replace(tournament, due_at=None, opened_at=now, has_missed_start=True)
    return _next_game(tournament, now, random)


def after_league_game(
    tournament: Tournament, attempts: Sequence[Attempt], now: float
) -> Tournament:
    """Score a league's closed game, and open the next unless the league is over."""
    tournament = league.scored(league.with_progress(tournament, attempts), attempts)
    if tournament.game == tournament.games:
        return _finished(tournament)
    if not league.has_time_for_a_game(tournament, now):
        return _finished(
            replace(tournament, window=replace(tournament.window, is_out_of_time=True))
        )
    # One person may go on alone, or a leader could end the league by leaving it.
    return league.next_game(tournament, now) if tournament.field else _finished(tournament)


def with_match(tournament: Tournament, match: Match) -> Tournament:
    matches = (match if each.table_id == match.table_id else each for each in tournament.matches)
    return replace(tournament, matches=tuple(matches))


def note_closed(
    tournament: Tournament, table_id: str, state: TableState | None, now: float
) -> Tournament:
    """Score or replay a match whose table has closed. `state` is None if it cannot be read."""
    match = next((m for m in tournament.current if m.table_id == table_id and not m.scores), None)
    if match is None or not tournament.is_open:
        return tournament
    if state and state.table.status is Status.FINISHED:
        tournament = _scored(tournament, match, state)
    elif state and state.table.ending is Ending.LAPSED:
        nothing = (Score(0, False, None),) * len(match.entrants)
        tournament = _with_scores(tournament, match, nothing, [False] * len(nothing))
    elif match.replays < MOST_REPLAYS:
        anew = Match(match.game, match.entrants, new_id(), trouble=Trouble.LOST)
        matches = (
            replace(anew, replays=m.replays + 1) if m is match else m for m in tournament.matches
        )
        return replace(tournament, matches=tuple(matches))
    else:
        drawn = (Score(points.FOR_A_WIN / 2, False, None),) * len(match.entrants)
        tournament = with_match(tournament, replace(match, scores=drawn))
    if tournament.under_way:
        return tournament
    if tournament.game == tournament.games:
        return _finished(tournament)
    return holds.before_the_break(replace(tournament, due_at=now + BREAK), now)


def _scored(tournament: Tournament, match: Match, state: TableState) -> Tournament:
    scores = points.scores_at(state.table, play.game_of(state).results)
    are_there = [each.is_present and not each.is_no_show for each in state.table.players]
    return _with_scores(tournament, match, scores, are_there)


def _with_scores(
    tournament: Tournament, match: Match, scores: tuple[Score, ...], are_there: list[bool]
) -> Tournament:
    """Store a match's scores and make absent players sit out. Seats follow `match.entrants`."""
    for number, is_there in zip(match.entrants, are_there, strict=True):
        if (entry := tournament.entrants[number].entry) in (Entry.IN, Entry.STAYING):
            entry = Entry.IN if is_there or entry is Entry.STAYING else Entry.OUT
            tournament = tournament.with_arrival(number) if is_there else tournament
            tournament = _with_entrant(tournament, number, entry=entry)
    return with_match(tournament, replace(match, scores=scores))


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
    return replace(tournament, stage=Stage.FINISHED, hold=None)


def _with_entrant(tournament: Tournament, number: int, **changes: object) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[number] = replace(entrants[number], **changes)
    return replace(tournament, entrants=tuple(entrants))
