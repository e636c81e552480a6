"""The daily deal: a result, a ranking, a line to share, and the morning's post."""

from collections.abc import Callable, Iterator

from bot.deals.model import has_score
from bot.deals.screens import score
from bot.discord_io.controls import Control
from bot.discord_io.parts import (
    GOLD,
    Button,
    Screen,
    box,
    button,
    notice,
    offer,
    small,
    text,
    usual,
)
from bot.engine.view import View
from bot.features.daily import controls
from bot.features.daily.model import ORIGIN, DailyAttempt, DayPlace, DayRanking
from bot.features.history import exports as history
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, safe_name, safe_names
from bot.table_ui import controls as table_controls
from bot.table_ui import slots
from bot.table_ui.screens.phrases import dotted, signed
from bot.table_ui.screens.standings import place_mark
from bot.tables.model.table import Table

PLACES_SHOWN = 10


def _when_it_opens(say: Language, table: Table, view: View) -> str | None:
    if view.seat is None or not _is_scored(table):
        return None
    return small(say("daily-review-opens", time=str(round(table.closes_at or 0))))


def result(
    say: Language,
    attempt: DailyAttempt,
    ranking: DayRanking,
    user_id: int,
    earlier: DailyAttempt | None,
    why_no_score: str,
) -> Screen:
    """Show the score and the ranking to someone who has used their attempt at the day's deal."""
    total, share = attempt.total, controls.SHARE(attempt.table_id)
    own = why_no_score if total is None else f"### {score(say, total, ranking.par)}"
    return Screen(
        box(GOLD, own, _streak(say, attempt.streak), small(say("daily-once"))),
        text(*ranking_lines(say, ranking, user_id)) if ranking.places else None,
        *offer(say, None if total is None else share, replay(say, earlier)),
    )


def bygone(say: Language, ranking: DayRanking, user_id: int) -> Screen:
    """Answer a button of a deal that is no longer today's."""
    lines = ranking_lines(say, ranking, user_id)
    return Screen(text(say("daily-bygone")), box(GOLD, *lines), *offer(say, controls.DAILY()))


def replay(say: Language, attempt: DailyAttempt | None) -> Button | None:
    if attempt is None:
        return None
    return button(say("daily-replay", day=str(attempt.day)), history.RECORD(attempt.table_id))


def unfinished(say: Language, attempt: DailyAttempt) -> Screen:
    until = str(round(calendar.over_everywhere(attempt.day)))
    resume = button(say("daily-resume"), table_controls.MY_HAND(attempt.table_id))
    return notice(say("daily-left-over", time=until), [resume])


def shared(say: Language, name: str, attempt: DailyAttempt, par: int) -> Screen:
    """Build the public post of a result, which gives away no card and no single round."""
    line = dotted(
        say("daily-shared", name=safe_name(say, name), day=str(attempt.day)),
        score(say, attempt.total or 0, par),
        _streak(say, attempt.streak),
    )
    return notice(line, [usual(say, controls.DAILY())])


def morning(say: Language, ranking: DayRanking) -> Screen:
    names = safe_names(say, [each.name for each in ranking.streaks], LONG_NAME)
    streaks = (f"{name} {each.streak}" for name, each in zip(names, ranking.streaks, strict=True))
    longest = say("daily-streaks", streaks=say("list-comma").join(streaks)) if names else None
    return Screen(
        box(GOLD, *ranking_lines(say, ranking, None), longest),
        text(say("daily-today")),
        *offer(say, controls.DAILY()),
    )


def ranking_lines(say: Language, ranking: DayRanking, user_id: int | None) -> Iterator[str | None]:
    """Yield the top of the ranking, plus the line of `user_id` wherever that person stands."""
    rest = ranking.places[PLACES_SHOWN:]
    shown = ranking.places[:PLACES_SHOWN] + [each for each in rest if each.user_id == user_id]
    yield say("daily-title", day=str(ranking.day))
    for each, name in zip(shown, safe_names(say, [e.name for e in shown], LONG_NAME), strict=True):
        yield _place_line(say, each, name, ranking.par)
    if ranking.is_void:
        yield say("refusal-deal-void")
        return
    yield small(say("daily-footer", players=len(ranking.places), par=ranking.par))


def _place_line(say: Language, each: DayPlace, name: str, par: int) -> str:
    place = place_mark(each.place)
    return say(
        "daily-place", place=place, name=name, total=each.total, over=signed(each.total - par)
    )


def _is_scored(table: Table) -> bool:
    return table.origin == ORIGIN and has_score(table)


def _streak(say: Language, days: int) -> str | None:
    return say("daily-streak", days=days) if days > 1 else None


def _if_scored(control: Control[str]) -> Callable[[Table, int | None], str | None]:
    return lambda table, seat: control(table.id) if _is_scored(table) else None


slots.RESULT_LINES.add(11, _when_it_opens)
slots.RESULT_BUTTONS.add(30, _if_scored(controls.SHARE))
slots.RESULT_BUTTONS.add(40, _if_scored(controls.DAILY_RESULT))
