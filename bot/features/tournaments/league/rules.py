"""The games of a league, as pure functions. Their dates never move."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.deals.model import Attempt, DealSet, places_of
from bot.features.tournaments import points
from bot.features.tournaments.model import LEAGUE, Entry, Match, Score, Stage, Tournament, Window
from bot.tables.model import invitation
from bot.tables.model.table import DAY, new_id

FOR_A_WIN = 100
"""A score is the percentage of the rest of the field that someone beat."""


def deals_of(league: Tournament, match: Match | None = None) -> DealSet:
    """Return the deals of this game, or else of the latest."""
    id_, closes_at = (match or league.matches[-1]).table_id, league.due_at or league.window.ends_at
    return DealSet(LEAGUE, id_, closes_at, True, league.guild_id, league.options.length)


def split_id(deals_id: str) -> tuple[str, int]:
    """Return the league's id and the game's number."""
    league_id, game, *_ = deals_id.split("/")
    return league_id, int(game)


def end_date(league: Tournament) -> float | None:
    if league.matches:
        return league.window.ends_at
    return league.due_at and league.due_at + league.games * league.days * DAY


def next_game(league: Tournament, now: float) -> Tournament:
    """Open the next game for all who are in. An early start of the first game sets the dates."""
    opened_at = min(league.due_at or now, now)
    since = league.due_at or now if league.matches else opened_at
    ends_at = league.window.ends_at or since + league.games * league.days * DAY
    due_at = since + (ends_at - since) / (league.games - league.game)
    # The random part gives a game other deals if a restore has it opened a second time.
    id_ = f"{league.id}/{league.game + 1}/{new_id()}"
    matches = *league.matches, Match(league.game + 1, tuple(league.field), id_, is_open=True)
    window = Window(ends_at, opened_at)
    return replace(league, stage=Stage.RUNNING, matches=matches, window=window, due_at=due_at)


def is_playable(league: Tournament) -> bool:
    return league.is_open and any(match.is_open for match in league.under_way)


def closed(league: Tournament, *, is_void: bool = False, was_missed: bool = False) -> Tournament:
    """Let nobody begin the open game any more. It is scored once its attempts are closed."""
    return _with_last(league, is_open=False, is_void=is_void, was_missed=was_missed)


def with_progress(league: Tournament, attempts: Sequence[Attempt]) -> Tournament:
    numbers = (league.number_of(each.user_id or 0) for each in attempts if each.is_over)
    done = tuple(sorted(number for number in numbers if number is not None))
    return replace(league, window=replace(league.window, done=done))


def awaited(league: Tournament) -> list[int]:
    """List who can still play the open game. Leaving the league takes effect only after it."""
    entrants = ((n, league.entrants[n]) for n in league.matches[-1].entrants)
    able = (n for n, each in entrants if each.user_id and each.entry is not Entry.REMOVED)
    return [number for number in able if number not in league.window.done]


def scored(league: Tournament, attempts: Sequence[Attempt]) -> Tournament:
    """Score the closed game."""
    match = league.matches[-1]
    if match.is_void:
        return _with_last(league, scores=(points.NOTHING,) * len(match.entrants))
    by_person = {each.user_id: each.total for each in attempts if each.user_id}
    entrants = [league.entrants[number] for number in match.entrants]
    # A forgotten person's total still counts, or their erasure would change the others' scores.
    unnamed = (each.total for each in attempts if not each.user_id)
    found = (by_person.get(e.user_id) if e.user_id else next(unnamed, None) for e in entrants)
    totals = [None if e.entry is Entry.REMOVED else t for e, t in zip(entrants, found, strict=True)]
    places = places_of(totals if len(totals) > 1 else [*totals, None])  # A lone finisher wins.
    scores = tuple(
        points.NOTHING
        if total is None
        else Score(points.points_for(places, n, FOR_A_WIN), places[n] == 1, total)
        for n, total in enumerate(totals)
    )
    return _with_last(league, scores=scores)


def last_counted(league: Tournament) -> Match | None:
    return next((e for e in reversed(league.matches) if e.scores and not e.is_void), None)


def reminder_time(league: Tournament) -> float:
    return invitation.reminder_time(league.window.opened_at, league.due_at or 0)


def _with_last(league: Tournament, **changes: object) -> Tournament:
    return replace(league, matches=(*league.matches[:-1], replace(league.matches[-1], **changes)))
