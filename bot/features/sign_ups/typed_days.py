"""Reading a typed day, or a span such as `in 30 min`, with dateparser."""

import re
import threading
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any

from bot.infra.calendar import A_DAY

if TYPE_CHECKING:
    from dateparser.date import DateData

A_WEEK = 7 * A_DAY
SMALL_HOURS = range(4)
"""At these hours, many people still say "today" for the day that has just ended."""
SHORTEST_MONTH = 28
LONGEST_MONTH = 31
WEEKDAYS = (
    *("mon(?:day)?", "tue(?:sday|s)?", "wed(?:nesday|s)?", "thu(?:rsday|rs?)?"),
    *("fri(?:day)?", "sat(?:urday)?", "sun(?:day)?"),
)
KANJI_WEEKDAYS = "月火水木金土日"
WEEKS_AHEAD = {"next week": 1, "来週": 1, "再来週": 2}
SYNONYMS = {"tmrw?|tmr|あした|あす": "明日", "あさって": "明後日", "きょう|本日": "今日"}

_WEEKDAY = re.compile(
    rf"\(?(?:\b(?P<name>{'|'.join(WEEKDAYS)})\b\.?"
    rf"|(?:(?<![0-9明今本後昨来])(?=.(?:曜|\)|$))|(?=.曜))(?P<kanji>[{KANJI_WEEKDAYS}])(?:曜日?)?)\)?"
)
_DAY_OF_MONTH = re.compile(r"(?:(今月|来月)の? ?)?(\d\d?)(?:日|st|nd|rd|th)")
_SPAN = re.compile(
    r"(?:in |あと|今から)?((?:[\d.]+|[a-z]+ ) ?(?:[dhm][a-z]*|時間|分)[ ,]*(?:and )?)+"
)
_dateparser_lock = threading.Lock()


def days_meant(text: str, now: datetime) -> list[list[date]] | None:
    """Return each reading as dates to try in order, such as this Friday and the next.

    Each list begins with yesterday where it can, since `25時` may still be to come. The result is
    None for text that is no day, and empty for a day that no calendar has.
    """
    today = now.date()
    if not text:
        return [[today - A_DAY, today, today + A_DAY]]
    for words, usual in SYNONYMS.items():
        text = usual if re.fullmatch(words, text) else text
    if not (found := _WEEKDAY.search(text)):
        return _dates(text, now)
    names = (f"{name}|{kanji}" for name, kanji in zip(WEEKDAYS, KANJI_WEEKDAYS, strict=True))
    weekday = next(
        n for n, e in enumerate(names) if re.fullmatch(e, found["name"] or found["kanji"])
    )
    rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).removesuffix("の")
    if on_weekday := _on_weekday(weekday, rest, today):
        return on_weekday
    if (dates := _dates(rest, now)) is None:
        return None
    # Reject a weekday that contradicts its date, since nothing tells which of them is right.
    agreeing = ([day for day in each if day.weekday() == weekday] for each in dates)
    return list(filter(None, agreeing)) or None


def span_meant(text: str) -> timedelta | None:
    """Read a span such as `in 30 min`. Whole days give None, so that the hour is asked for."""
    text = re.sub(r"(\dh) ?(\d\d)$", r"\1 \2m", text)
    text = re.sub(r"(後| from now| later)$", "", text)
    if not _SPAN.fullmatch(text):
        return None
    base = datetime(2000, 1, 1)
    found = _parsed(re.sub("^(あと|今から)", "", text), base, PARSERS=["relative-time"])
    return found.date_obj - base if found.date_obj and found.period == "time" else None


def _on_weekday(weekday: int, qualifier: str, today: date) -> list[list[date]]:
    def first_from(day: date) -> date:
        return day + (weekday - day.weekday()) % 7 * A_DAY

    monday, sunday = today - today.weekday() * A_DAY, today - today.isoweekday() % 7 * A_DAY
    if qualifier in ("", "this", "coming", "this coming", "this week", "今週"):
        return [[first := first_from(today - A_DAY), first + A_WEEK]]
    if qualifier in ("next", "次", "今度"):
        return [[first_from(today + A_DAY)], [first_from(monday + A_WEEK)]]
    if weeks := WEEKS_AHEAD.get(qualifier):
        # People differ on the day with which a week begins.
        return [[first_from(start + weeks * A_WEEK)] for start in (monday, sunday)]
    return []


def _dates(text: str, now: datetime) -> list[list[date]] | None:
    today = now.date()
    if found := _DAY_OF_MONTH.fullmatch(text):
        return _on_day_of_month(int(found[2]), found[1], today)
    if re.search(r":|\d ?[ap]m?\b", text):
        return None  # The text holds a time of day that the caller could not split off.
    relative = _parsed(text, today, PARSERS=["relative-time"])
    if relative.date_obj and relative.period in ("day", "week"):
        day = relative.date_obj.date()
        if day == today:
            return [[today - A_DAY, today]]
        is_unsure = day == today + A_DAY and now.hour in SMALL_HOURS
        return [[today], [day]] if is_unsure else [[day]]
    if days := _calendar_days(text, today):
        return [[day] for day in days]
    shorter = re.sub(r"(?<!\d)(29|30|31)(?!\d)", str(SHORTEST_MONTH), text)
    return [] if shorter != text and _calendar_days(shorter, today) else None


def _on_day_of_month(number: int, qualifier: str | None, today: date) -> list[list[date]]:
    months_ahead = {"今月": [0], "来月": [1]}.get(qualifier or "", [0, 1, 2])
    coming = (today + ahead * A_DAY for ahead in range(-1, 3 * LONGEST_MONTH))
    days = [
        day
        for day in coming
        if day.day == number and (day.month - today.month) % 12 in months_ahead
    ]
    return [days] if days else []


def _calendar_days(text: str, today: date) -> list[date]:
    """List the dates a text may mean. `1/2` may be day-first, but not `2027-1-2` or `1月2日`."""
    is_either = re.fullmatch(r"\d\d?[-/.]\d\d?(?:[-/.]\d+|\.)?", text)
    # dateparser looks only after its base, and `12/30 25時` is still to come early on the 31st.
    base, parts = today - 2 * A_DAY, ["day", "month"]
    found = (
        _parsed(text, base, PARSERS=["absolute-time"], REQUIRE_PARTS=parts, DATE_ORDER=order)
        for order in (("MDY", "DMY") if is_either else ("MDY",))
    )
    return list(dict.fromkeys(each.date_obj.date() for each in found if each.date_obj))


def _parsed(text: str, base: date, **settings: Any) -> "DateData":
    # dateparser is imported late, since it takes 15 MB that most runs of the bot never need.
    from dateparser.date import DateDataParser

    # dateparser keeps each distinct set of settings for good, so `base` changes only once a day.
    midnight = datetime.combine(base, time())
    settings |= {"RELATIVE_BASE": midnight, "PREFER_DATES_FROM": "future", "TIMEZONE": "UTC"}
    with _dateparser_lock:  # dateparser's parsers share state between threads.
        parser = DateDataParser(["en", "ja"], settings={"RETURN_TIME_AS_PERIOD": True, **settings})
        return parser.get_date_data(text)
