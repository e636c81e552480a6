"""The daily deal: a result, the day's and the week's rankings, and the morning's post."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from bot.deals import series, series_screens
from bot.deals.model import AttemptOutcome, has_score
from bot.deals.screens import luck_line, names_of, score, sharpest_line, tie_break
from bot.discord_io.controls import Control
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    Button,
    Notification,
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
from bot.features.daily.model import (
    DAYS_COUNTED,
    ORIGIN,
    DailyAttempt,
    DayPlace,
    DayRanking,
    Morning,
    Week,
    deals_of,
)
from bot.features.history import exports as history
from bot.features.settings.exports import SET_PREFERENCE
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, Label, safe_name, safe_names
from bot.table_ui import controls as table_controls
from bot.table_ui import slots
from bot.table_ui.screens.phrases import dotted, signed
from bot.table_ui.screens.standings import place_mark
from bot.tables.model.table import NoticeKind, Table

ROUNDS = deals_of(date.min).length.target
PLACES_SHOWN = 10
PLACES_IN_THE_MORNING = 3


def _when_it_opens(say: Language, table: Table, view: View) -> str | None:
    if view.seat is None or not _is_scored(table):
        return None
    opens_at = calendar.over_everywhere(date.fromisoformat(table.origin_id))
    return small(say("daily-review-opens", time=str(round(opens_at))))


def standing(ranking: DayRanking, week: Week, user_id: int) -> tuple[int, ...]:
    """Return the person's place and the size of the field, in the day and then in the week."""
    place = next((each.place for each in ranking.places if each.user_id == user_id), None)
    return (
        (place, len(ranking.places), week.own.place, len(week.lines)) if place and week.own else ()
    )


def _standing_line(say: Language, key: str, figures: Sequence[int]) -> str | None:
    named = dict(zip(("place", "players", "week_place", "week_players"), figures, strict=False))
    return say(key, **named) if figures else None


def _standing_at_the_end(say: Language, table: Table, view: View) -> str | None:
    for each in table.notices if view.seat is not None else ():
        if each.kind is NoticeKind.RANKED:
            return _standing_line(say, "daily-stood", [*map(int, each.detail.split())])
    return None


class Summary(NamedTuple):
    """All that is told to someone who has used their attempt at a day's deal."""

    attempt: DailyAttempt
    ranking: DayRanking
    week: Week | None
    earlier: DailyAttempt | None
    """This is their latest attempt whose cards may be seen."""
    why_no_score: str
    next_deal_at: float
    is_reminded: bool


def result(say: Language, summary: Summary, user_id: int) -> Screen:
    attempt, ranking, week = summary.attempt, summary.ranking, summary.week
    total, share = attempt.total, controls.SHARE(attempt.table_id)
    own = summary.why_no_score if total is None else f"### {score(say, total, ranking.par)}"
    given = attempt.given_away
    remind = button(say("daily-remind"), SET_PREFERENCE("streak", "yes"))
    return Screen(
        box(
            GOLD,
            own,
            None if total is None or given is None else luck_line(say, total, given, ROUNDS),
            _standing_line(say, "daily-stands", standing(ranking, week, user_id) if week else ()),
            _streak(say, attempt.streak),
            small(say("daily-once", time=str(round(summary.next_deal_at)))),
        ),
        text(*ranking_lines(say, ranking, user_id)) if ranking.places else None,
        *offer(say, None if total is None else share, controls.WEEK(week.monday) if week else None),
        *offer(
            say,
            replay(say, summary.earlier),
            None if summary.is_reminded or total is None else remind,
        ),
    )


def reminder(say: Language, streak: int, until: float) -> Notification:
    stop = button(say("daily-remind-no-more"), SET_PREFERENCE("streak", "no"))
    sentence = say("daily-reminder", days=streak, time=str(round(until)))
    return Notification(sentence, [], *offer(say, controls.DAILY(), stop))


def bygone(say: Language, ranking: DayRanking, user_id: int) -> Screen:
    """Answer a button of a deal that is no longer today's."""
    lines = ranking_lines(say, ranking, user_id)
    return Screen(text(say("daily-bygone")), box(GOLD, *lines), *offer(say, controls.DAILY()))


def replay(say: Language, attempt: DailyAttempt | None) -> Button | None:
    if attempt is None:
        return None
    return button(say("daily-replay", day=str(attempt.day)), history.RECORD(attempt.table_id))


def unfinished(say: Language, table: Table) -> Screen:
    until = str(round(table.closes_at or 0))
    resume = button(say("daily-resume"), table_controls.MY_HAND(table.id))
    return notice(say("daily-left-over", time=until), [resume])


def shared(say: Language, name: str, attempt: DailyAttempt, par: int) -> Screen:
    """Build the public post of a result, which gives away no card and no single round."""
    line = dotted(
        say("daily-shared", name=safe_name(say, name), day=str(attempt.day)),
        score(say, attempt.total or 0, par),
        None if attempt.given_away is None else say("given-away", points=attempt.given_away),
        _streak(say, attempt.streak),
    )
    return notice(line, [usual(say, controls.DAILY())])


def morning(say: Language, news: Morning) -> Screen:
    """Build the post that tells yesterday's winner, the week's champion or leaders, and streaks."""
    day, few = news.yesterday, PLACES_IN_THE_MORNING
    names = safe_names(say, [each.name for each in day.streaks], LONG_NAME)
    streaks = (f"{name} {each.streak}" for name, each in zip(names, day.streaks, strict=True))
    longest = say("daily-streaks", streaks=say("list-comma").join(streaks)) if names else None
    title = say("daily-title", day=str(day.day))
    lines = ranking_lines(say, day, None, few) if day.places else (title, say("daily-nobody"))
    weeks = [each for each in (news.crowned, news.running) if each]
    return Screen(
        box(BLURPLE, *lines, longest),
        *(box(GOLD if e.is_final else BLURPLE, *week_lines(say, e, few)) for e in weeks),
        text(say("daily-today")),
        *offer(say, controls.DAILY(), controls.WEEK(weeks[0].monday) if weeks else None),
    )


def week_lines(say: Language, week: Week, most: int | None = None) -> Iterator[str | None]:
    """Yield a page of the week's table or, given `most`, only so many of its leaders."""
    people = [name if n > 0 else Label("forgotten-player") for n, name in week.names.items()]
    names = dict(zip(week.names, safe_names(say, people, LONG_NAME), strict=True))
    yield say("week-title", monday=str(week.monday))
    champions = [f"**{names[each]}**" for each in series.winners(week.lines) if each in names]
    if week.is_final and champions:
        yield say("week-champion", names=say("list-comma").join(champions), count=len(champions))
    if not week.lines:
        yield say("week-empty")
    yield from series_screens.table_lines(
        say, week.shown[:most], week.lines, names, is_final=week.is_final
    )
    if week.sharpest:
        sharp = say("list-comma").join(f"**{names[each]}**" for each in week.sharpest)
        yield say("sharpest-of-week", names=sharp, points=min(week.sharpest.values()))
    key = "week-footer-brief" if most else "week-footer"
    yield small(say(key, players=len(week.lines), counted=DAYS_COUNTED))


def ranking_lines(
    say: Language, ranking: DayRanking, user_id: int | None, most: int = PLACES_SHOWN
) -> Iterator[str | None]:
    """Yield the top of the ranking, plus the line of `user_id` wherever that person stands."""
    rest = ranking.places[most:]
    shown = ranking.places[:most] + [each for each in rest if user_id and each.user_id == user_id]
    yield say("daily-title", day=str(ranking.day))
    for each, name in zip(shown, names_of(say, shown, LONG_NAME), strict=True):
        others = (
            AttemptOutcome(e.total, e.given_away) for e in ranking.places if e.total == each.total
        )
        parted_by = tie_break(say, AttemptOutcome(each.total, each.given_away), others)
        yield dotted(_place_line(say, each, name, ranking.par), parted_by)
    # Naming a big club's every member would take longer than the rest of the screen.
    sharp = sorted(
        (e for e in ranking.places if e.given_away is not None), key=lambda e: e.given_away or 0
    )[:most]
    yield sharpest_line(say, names_of(say, sharp, LONG_NAME), [each.given_away for each in sharp])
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


slots.RESULT_LINES.add(11, _standing_at_the_end)
slots.RESULT_LINES.add(12, _when_it_opens)
slots.RESULT_BUTTONS.add(30, _if_scored(controls.SHARE))
slots.RESULT_BUTTONS.add(40, _if_scored(controls.DAILY_RESULT))
