"""The rules of a sign-up, as pure functions that raise RefusedError to refuse a request."""

from msgspec.structs import replace

from bot.deals import series
from bot.features.sign_ups.model import (
    MOST_ENTRANTS,
    AnyCompetition,
    C,
    Entrant,
    Entry,
    SignUpRefusal,
    Stage,
)
from bot.tables.model.table import Person
from bot.tables.refusals import Refusal, RefusedError

SIGN_UP_LIFE = 14 * 24 * 3600


def require_open(competition: AnyCompetition) -> None:
    if not competition.is_open:
        raise RefusedError(SignUpRefusal.OVER)


def require_sign_up(competition: AnyCompetition) -> None:
    if competition.stage is not Stage.SIGN_UP:
        raise RefusedError(SignUpRefusal.TIME_IS_FIXED)


def require_two(competition: AnyCompetition) -> None:
    if len(competition.field) < 2:
        raise RefusedError(SignUpRefusal.TOO_FEW_ENTRANTS)


def join(competition: C, person: Person) -> C:
    require_open(competition)
    number = competition.number_of(person.id)
    is_playing = competition.match_of(person.id) in competition.under_way
    if competition.entry_of(person.id) is Entry.REMOVED:
        raise RefusedError(SignUpRefusal.REMOVED)
    if not (competition.takes_entries or is_playing):
        raise RefusedError(SignUpRefusal.LAST_GAME)
    listed = {*competition.field, *(line.number for line in competition.standings())}
    if number not in listed and len(listed) >= MOST_ENTRANTS:
        raise RefusedError(SignUpRefusal.FULL, most=MOST_ENTRANTS)
    if number is None:
        entrants = *competition.entrants, Entrant(person.id, person.name)
        return replace(competition, entrants=entrants)
    return with_entrant(competition, number, entry=Entry.STAYING if is_playing else Entry.IN)


def leave(competition: C, user_id: int, entry: Entry = Entry.OUT) -> C:
    require_open(competition)
    number = competition.number_of(user_id)
    if number is None or competition.entrants[number].entry in (entry, Entry.REMOVED):
        raise RefusedError(
            SignUpRefusal.NOT_JOINED if entry is Entry.OUT else SignUpRefusal.NOT_ENTERED
        )
    return with_entrant(competition, number, entry=entry)


def remove(competition: C, moderator_id: int, user_id: int) -> C:
    """Remove an entrant for good, unless they are playing against the moderator."""
    if competition.are_rivals(moderator_id, user_id):
        raise RefusedError(Refusal.OWN_GAME)
    return leave(competition, user_id, Entry.REMOVED)


def edit(competition: C, name: str | None, starts: float | None = None) -> C:
    """Change the name, and until the first game the start, which also mends a missed one."""
    require_open(competition)
    competition = replace(competition, name=name or competition.name)
    if starts is None or starts == competition.due_at:
        return competition
    require_sign_up(competition)
    changes = {"times_moved": competition.times_moved + 1, "has_missed_start": False}
    return replace(competition, due_at=starts, **changes)


def cancel(competition: C) -> C:
    return replace(competition, stage=Stage.CANCELLED) if competition.is_open else competition


def sign_up_ends_at(competition: AnyCompetition) -> float:
    return competition.due_at or competition.opened_at + SIGN_UP_LIFE


def unable_to_start(competition: C, too_late_at: float, now: float) -> C | None:
    """Return what becomes of a sign-up whose time has come, or None if its first game can begin."""
    if not competition.due_at:
        return cancel(competition)
    if len(competition.field) < 2 or now >= too_late_at:
        return replace(competition, due_at=None, opened_at=now, has_missed_start=True)
    return None


def finished(competition: C) -> C:
    competition = replace(competition, stage=Stage.FINISHED)
    for number in series.winners(competition.standings()):
        competition = with_entrant(competition, number, has_won=True)
    return competition


def with_entrant(competition: C, number: int, **changes: object) -> C:
    entrants = list(competition.entrants)
    entrants[number] = replace(entrants[number], **changes)
    return replace(competition, entrants=tuple(entrants))
