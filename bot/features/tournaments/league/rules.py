"""The games of a league, as pure functions. Its end date never moves."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.deals.lost_time import WORTH_GIVING_BACK, lost_time
from bot.deals.model import Attempt, DealSet, places_of
from bot.features.tournaments import points
from bot.features.tournaments.model import LEAGUE, Entry, Match, Score, Stage, Tournament, Window
from bot.tables.model.hold import Service
from bot.tables.rules.clock import DAY

FOR_A_WIN = 100
"""A score is the percentage of the rest of the field that someone beat."""
LAST_REMINDER = DAY
"""The reminder comes this long before a game closes, or halfway through a shorter one."""


def deals_of(league: Tournament, match: Match | None = None) -> DealSet:
    """Return the deals of this game, or else of the latest."""
    id_, ends_at = (match or league.matches[-1]).table_id, league.window.ends_at
    return DealSet(
        LEAGUE, id_, league.due_at or ends_at, ends_at, league.guild_id, league.options.length
    )


def split_id(deals_id: str) -> tuple[str, int]:
    """Return the league's id and the game's number."""
    league_id, _, game = deals_id.partition("/")
    return league_id, int(game)


def end_date(league: Tournament) -> float | None:
    if league.matches:
        return league.window.ends_at
    return league.due_at and league.due_at + league.games * league.days * DAY


def has_time_for_a_game(league: Tournament, now: float) -> bool:
    ends_at = end_date(league)
    return ends_at is None or ends_at - now >= _shortest(league)


def on_time(league: Tournament, service: Service) -> Tournament:
    """Share the time lost to outages among the open game and the later ones."""
    lost, hold = lost_time(service, league.hold)
    league = replace(league, hold=hold)
    if lost or (service.outages and not league.matches):
        league = replace(league, last_outage=service.last_outage)
    if not (lost and is_playable(league)):
        return league
    return _timed(replace(league, window=replace(league.window, lost=league.window.lost + lost)))


def next_game(league: Tournament, now: float) -> Tournament:
    """Open the next game for all who are in. Only an early start moves the league's end."""
    due, game = league.due_at or now, league.game + 1
    opened_at = due if 0 <= now - due < WORTH_GIVING_BACK else now
    if not league.matches and (league.due_at is None or now < due):
        league = replace(league, due_at=now)
    window = Window(end_date(league) or now, opened_at)
    match = Match(game, tuple(league.field), f"{league.id}/{game}", is_open=True)
    matches = *league.matches, match
    return _timed(replace(league, stage=Stage.RUNNING, matches=matches, window=window))


def is_playable(league: Tournament) -> bool:
    return league.is_open and any(match.is_open for match in league.under_way)


def closed(league: Tournament) -> Tournament:
    """Let nobody begin the open game any more. It is scored once its attempts are closed."""
    return _with_last(league, is_open=False)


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
    """Score the closed game. One that outages left under half of its time counts for nobody."""
    match, window = league.matches[-1], league.window
    by_person = {each.user_id: each.total for each in attempts if each.user_id}
    entrants = [league.entrants[number] for number in match.entrants]
    # A forgotten person's total still counts, or their erasure would change the others' scores.
    unnamed = (each.total for each in attempts if not each.user_id)
    found = (by_person.get(e.user_id) if e.user_id else next(unnamed, None) for e in entrants)
    totals = [None if e.entry is Entry.REMOVED else t for e, t in zip(entrants, found, strict=True)]
    is_void = window.ends_at - window.opened_at - window.lost < _shortest(league)
    if is_void and awaited(league):
        return _with_last(league, scores=(Score(0, False, None),) * len(totals), is_void=True)
    places = places_of(totals if len(totals) > 1 else [*totals, None])  # A lone finisher wins.
    scores = tuple(
        Score(0, False, None)
        if total is None
        else Score(points.points_for(places, n, FOR_A_WIN), places[n] == 1, total)
        for n, total in enumerate(totals)
    )
    return _with_last(league, scores=scores)


def last_counted(league: Tournament) -> Match | None:
    return next((e for e in reversed(league.matches) if e.scores and not e.is_void), None)


def reminder_time(league: Tournament) -> float:
    due_at, window = league.due_at or 0, league.window
    return due_at - min(LAST_REMINDER, (due_at - window.opened_at - window.lost) / 2)


def _timed(league: Tournament) -> Tournament:
    """Give the open game an equal share of the time that is left, but no less than the shortest."""
    window, games_left = league.window, league.games - league.game + 1
    since = window.opened_at + window.lost
    share = max((window.ends_at - since) / games_left, _shortest(league))
    return replace(league, due_at=min(since + share, window.ends_at))


def _shortest(league: Tournament) -> float:
    return league.days * DAY / 2


def _with_last(league: Tournament, **changes: object) -> Tournament:
    return replace(league, matches=(*league.matches[:-1], replace(league.matches[-1], **changes)))
