"""A person's statistics, and a server's leaderboard."""

from collections.abc import Iterator, Sequence
from datetime import date

from bot.ai.levels import Level
from bot.deals.model import APART
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    Item,
    Screen,
    box,
    button,
    offer,
    picture,
    rows,
    select,
    small,
    text,
)
from bot.features.daily import exports as daily
from bot.features.stats import controls
from bot.features.stats.model import (
    GAMES_FOR_A_SEASON,
    GAMES_TO_ESTABLISH,
    Achievements,
    ApartTally,
    Ranked,
    Stats,
)
from bot.features.stats.service import ALL_TIME
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, safe_name, safe_names
from bot.table_ui.screens.phrases import dotted
from bot.table_ui.screens.standings import place_mark
from bot.tables.model.results import Tally

TODAY = "daily"
"""This value stands in for a period to select the ranking of today's deal."""


def stats(
    say: Language, name: str, figures: Stats, achievements: Achievements, chart: bytes | None
) -> Screen:
    lines: list[str | None] = [say("stats-title", name=safe_name(say, name))]
    if figures.ratings:
        rank = say("stats-rank", rank=achievements.rank) if achievements.rank else None
        games = say("stats-rated-games", games=figures.rated_games)
        lines.append(dotted(say("stats-rating", rating=figures.ratings[-1]), games, rank))
        if figures.full_games < GAMES_TO_ESTABLISH:
            why = say("stats-provisional", full=figures.full_games, needed=GAMES_TO_ESTABLISH)
            lines.append(small(why))
    lines += _achievement_lines(say, achievements)
    for against in (None, *Level):
        if tally := figures.tallies.get(against):
            lines += _tally_lines(say, against, tally)
    lines += (_record_line(say, k, achievements.apart[k]) for k in APART if k in achievements.apart)
    if not (figures.tallies or achievements.apart or achievements.streak):
        lines.append(say("stats-none"))
    return Screen(
        box(BLURPLE, *lines),
        picture("rating.png", chart, say("alt-rating", count=len(figures.ratings))),
    )


def leaderboard(say: Language, period: str, ranked: Sequence[Ranked]) -> Screen:
    is_month = period != ALL_TIME
    title = say("season-title", month=period) if is_month else say("leaderboard-title")
    means = "season-footer" if is_month else "leaderboard-footer"
    games = GAMES_FOR_A_SEASON if is_month else GAMES_TO_ESTABLISH
    has_unranked = any(each.is_provisional for each in ranked)
    return Screen(
        box(BLURPLE, title, *(_rank_lines(say, ranked, games) or [say("leaderboard-empty")])),
        text(
            small(say(means)) if ranked else None,
            small(say("leaderboard-full-games", games=games)) if has_unranked else None,
        ),
    )


def is_week(period: str) -> bool:
    return period.count("-") == 2


def weeks_by_name(today: date) -> dict[str, str]:
    monday = calendar.monday_of(today)
    return {"this-week": str(monday), "last-week": str(monday - calendar.A_WEEK)}


def page_buttons(say: Language, period: str, page: int, has_more: bool) -> list[Item]:
    return rows(
        button(say("button-back"), controls.RANKS_OF(period, page - 1)) if page else None,
        button(say("button-next"), controls.RANKS_OF(period, page + 1)) if has_more else None,
    )


def period_controls(
    say: Language, period: str, today: date, months: Sequence[str], *, is_manager: bool
) -> list[Item]:
    month, is_daily = calendar.month_of(today), period == TODAY or is_week(period)
    post = controls.POST_DAY(today) if period == TODAY else controls.POST_RANKS(period)
    labels = {text: say(f"period-{name}") for name, text in weeks_by_name(today).items()}
    labels |= {TODAY: say("period-daily"), ALL_TIME: say("period-all")}
    labels |= {each: say("period-this-month") if each == month else each for each in months}
    choices = ((label, controls.RANKS_OF(each, 0)) for each, label in labels.items())
    export = controls.EXPORT(ALL_TIME if is_daily else period) if is_manager else None
    return [
        select(
            "period",
            say("period-this-month") if period == month else labels.get(period, period),
            choices,
        ),
        *offer(say, daily.DAILY() if is_daily else None, post, export),
    ]


def champions(say: Language, month: str, podium: Sequence[Ranked]) -> Screen:
    return Screen(
        box(
            GOLD,
            say("season-champions", month=month),
            *_rank_lines(say, podium, GAMES_FOR_A_SEASON),
        )
    )


def _rank_lines(say: Language, ranked: Sequence[Ranked], needed: int) -> list[str]:
    """List placed people first, then those with too few full games under their own heading."""
    placed, unranked = [], []
    names = safe_names(say, [each.name for each in ranked], LONG_NAME)
    for each, name in zip(ranked, names, strict=True):
        place = "-" if each.is_provisional else place_mark(each.place)
        line = say("leaderboard-line", place=place, name=name, rating=each.rating, games=each.games)
        if each.is_provisional:
            unranked.append(
                say("leaderboard-provisional", line=line, full=each.full_games, needed=needed)
            )
        else:
            placed.append(line)
    return [*placed, say("leaderboard-provisional-title"), *unranked] if unranked else placed


def _achievement_lines(say: Language, achievements: Achievements) -> Iterator[str]:
    won = {
        "weeks": achievements.weeks_won,
        "leagues": achievements.leagues_won,
        "months": achievements.months_won,
        "tournaments": achievements.tournaments_won,
    }
    if titles := [say(f"stats-{kind}-won", count=count) for kind, count in won.items() if count]:
        yield f"🏆 {dotted(*titles)}"
    if achievements.streak:
        yield say("stats-streak", days=achievements.streak)
    if any(achievements.against_asker):
        ahead, behind = achievements.against_asker
        yield say("stats-against-you", ahead=ahead, behind=behind)
    if any(achievements.challenges_with_asker):
        ahead, behind = achievements.challenges_with_asker
        yield say("stats-challenges", ahead=ahead, behind=behind)


def _record_line(say: Language, kind: str, record: ApartTally) -> str:
    line = say("stats-record", against=say(f"kind-{kind}"), games=record.games, wins=record.wins)
    mean = record.mean_total
    return dotted(line, None if mean is None else say("stats-mean", total=round(mean, 1)))


def _tally_lines(say: Language, against: Level | None, tally: Tally) -> list[str | None]:
    return [
        say(
            "stats-record",
            against=say(f"stats-against-{against or 'people'}"),
            games=tally.games,
            wins=tally.wins,
        ),
        small(
            say(
                "stats-details",
                average=round(tally.points / tally.rounds, 1),
                zeroed=tally.zeroed,
                doubled=tally.doubled,
                chain=tally.longest_chain,
            )
            if tally.rounds
            else None
        ),
    ]
