"""The games of a league, as pure functions. Their dates never move."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.deals import series
from bot.deals.model import NO_SCORE, Attempt
from bot.features.leagues.model import League, LeagueGame, LeagueRefusal, Window
from bot.features.sign_ups.exports import LONGEST_NAME, Entrant, Stage
from bot.features.sign_ups.exports import rules as sign_up
from bot.tables.model import invitation
from bot.tables.model.table import DAY, new_id
from bot.tables.refusals import Refusal, RefusedError


def end_date(league: League) -> float | None:
    if league.matches:
        return league.window.ends_at
    return league.due_at and league.due_at + league.games * league.days * DAY


def start(league: League, game: int, now: float) -> League:
    """Start the first game, or close one that everyone has played, so that the next opens."""
    sign_up.require_open(league)
    if game != league.game + 1:
        raise RefusedError(Refusal.ALREADY_STARTED if game == 1 else LeagueRefusal.NO_OPEN_GAME)
    if league.stage is Stage.SIGN_UP:
        sign_up.require_two(league)
        return next_game(league, now)
    if league.awaited:
        raise RefusedError(LeagueRefusal.STILL_PLAYING)
    return closed(league) if league.is_playable else league


def started_if_due(league: League, now: float) -> League:
    """Begin a league on its own dates, however late the bot is, as long as it has time left."""
    if league.stage is not Stage.SIGN_UP or now < sign_up.sign_up_ends_at(league):
        return league
    return sign_up.unable_to_start(league, end_date(league) or 0, now) or next_game(league, now)


def next_game(league: League, now: float) -> League:
    """Open the next game for all who are in. An early start of the first game sets the dates."""
    opened_at = min(league.due_at or now, now)
    since = league.due_at or now if league.matches else opened_at
    ends_at = league.window.ends_at or since + league.games * league.days * DAY
    due_at = since + (ends_at - since) / (league.games - league.game)
    # The random part gives a game other deals if a restore has it opened a second time.
    id_ = f"{league.id}/{league.game + 1}/{new_id()}"
    matches = *league.matches, LeagueGame(league.game + 1, tuple(league.field), id_, is_open=True)
    window = Window(ends_at, opened_at, now)
    return replace(league, stage=Stage.RUNNING, matches=matches, window=window, due_at=due_at)


def closed(league: League, *, is_void: bool = False, was_missed: bool = False) -> League:
    """Let nobody begin the open game any more. It is scored once its attempts are closed."""
    return _with_last(league, is_open=False, is_void=is_void, was_missed=was_missed)


def with_progress(league: League, attempts: Sequence[Attempt]) -> League:
    numbers = (league.number_of(each.user_id or 0) for each in attempts if each.is_over)
    done = tuple(sorted(number for number in numbers if number is not None))
    return replace(league, window=replace(league.window, done=done))


def after_game(
    league: League, deals_id: str, attempts: Sequence[Attempt], par: int, now: float
) -> League:
    """Score the closed game, and open the next unless the league is over."""
    if not league.is_open or league.matches[-1].table_id != deals_id:
        return league
    league = _scored(league, attempts, par)
    # One person may go on alone, or a leader could end the league by leaving it.
    if league.game < league.games and league.field:
        return next_game(league, now)
    league = sign_up.finished(league)
    return with_next(league) if league.repeats and len(_regulars(league)) > 1 else league


def with_next(league: League) -> League:
    return replace(league, next_id=league.next_id or new_id())


def following(league: League, now: float) -> League:
    """Return the next league, with those who played in this one. A repeat begins at once."""
    regulars = _regulars(league)
    terms = (
        league.guild_id,
        league.channel_id,
        _next_name(league.name),
        league.games,
        league.options,
    )
    after = League(
        *(league.next_id or "", *terms, None, now),
        entrants=tuple(
            Entrant(league.entrants[n].user_id, league.entrants[n].name) for n in regulars
        ),
        organiser_id=league.organiser_id,
        days=league.days,
        repeats=league.repeats,
        silent=tuple(new for new, old in enumerate(regulars) if not league.takes_pings(old)),
    )
    if not league.repeats or len(regulars) < 2:
        return after
    if league.matches[-1].is_void:  # A void last game has no podium that could open this league.
        return next_game(after, now)
    # It keeps the hour of the league before, unless most of its first game would be over.
    ended_at = league.window.ends_at
    starts_at = ended_at if now - ended_at < league.days * DAY / 2 else now
    return next_game(replace(after, due_at=starts_at, is_repeat=True), now)


def reminder_time(league: League) -> float | None:
    """Return when the open game's reminder is due. A game that opened later than that has none."""
    due = invitation.reminder_time(league.window.opened_at, league.due_at or 0)
    return due if league.is_playable and due > league.window.seen_at else None


def _scored(league: League, attempts: Sequence[Attempt], par: int) -> League:
    game, players = league.matches[-1], league.players
    by_person = {each.user_id: each.outcome for each in attempts if each.user_id}
    # A forgotten person's total still counts, or their erasure would change the others' scores.
    unnamed = (each.outcome for each in attempts if not each.user_id)
    ids = (league.entrants[number].user_id for number in players)
    totals = [by_person.get(each, NO_SCORE) if each else next(unnamed, NO_SCORE) for each in ids]
    scores = {} if game.is_void else dict(zip(players, series.scores_of(totals, par), strict=True))
    return _with_last(league, scores=tuple(scores.get(n, series.NOTHING) for n in game.entrants))


def _regulars(league: League) -> list[int]:
    """List who is still in, and has either played or never had the chance."""
    records = {n: league.record_of(n) for n in league.field if league.entrants[n].user_id}
    return [number for number, record in records.items() if any(record) or not record]


def _next_name(name: str) -> str:
    numbered = re.fullmatch("(.*) #([0-9]{1,6})", name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    return f"{stem[: LONGEST_NAME - len(f' #{number}')]} #{number}"


def _with_last(league: League, **changes: object) -> League:
    return replace(league, matches=(*league.matches[:-1], replace(league.matches[-1], **changes)))
