"""Reading a start time as people type it: `20:00`, `fri 8pm`, `in 30 min`, `1/9(土) 21時`.

Every likely reading is returned, for the person to choose from. The hour is split off and read
here, because dateparser takes `8` for August, picks the morning for `9時`, and knows no `25時`.
"""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.features.settings.exports import zones
from bot.features.sign_ups.typed_days import days_meant, span_meant

LATEST_HOUR = 29
"""Japanese times count on past 24 into the small hours, as in `25時`."""
KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")

_PARTS_OF_DAY = {
    "morning|午前中?|朝": range(12),
    "afternoon|午後|夕方": range(12, 24),
    "お?昼": range(10, 18),
    "evening|night|深夜|夜中|夜|晩": range(16, LATEST_HOUR + 1),
}
"""Each word for a part of the day allows only these hours."""

_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"[ ~〜.!。]*(から|より)?(開始|スタート)?[ ~〜.!。]*$|^(starts?|starting|from) ", ""),
    (r"\b([ap])\.m\b\.?", r"\1m"),
    (r"(?<=[a-z]{3})(?=\d)", " "),
    (r"(?<=\d:\d\d):00(\.0+)?", ""),
    (r"(?<=\d)t(\d\d):", r" \1h"),  # An ISO 8601 time has 24 hours, as `11h30` does.
    (r"\btonight\b|\btonite\b|今[夜晩]", " today night "),
    (r"\bthis (?=morning|afternoon|evening)|今(?=朝)", " today "),
    (r"\b(12 ?)?(noon|midday)\b|正午", " 12pm "),
    (r"\b(12 ?)?midnight\b", " 24:00 "),
    (r" ?o['’]?clock", ""),
    (r"時間半", "時間30分"),
    (r"\bhalf an hour", "30 min"),
    (r"時半", "時30分"),
    (r"(\d+)時(\d\d?)分?", lambda found: f" {found[1]}:{found[2]:0>2} "),
    (r"(\d+)時(?!間)", r" \1:00 "),
    (r"\b(at|on|the|around)\b|[@,、]|(?<![月週])の|頃|ごろ|に$", " "),
)
_CLOCK = r"(?P<hour>\d\d?)(?:(?P<mark>[:.h]?)(?P<minute>[0-5]\d)|(?P<h>h))? ?(?:(?P<half>[ap])m?)?"
_SPLITS = (f"(?P<day>.*?) ?(?<![a-z0-9/.:-]){_CLOCK}", f"{_CLOCK} (?P<day>.+)")
# Outside ISO 8601, a minus after a clock begins the end of a range, as in `20:00-22:00`.
_OWN_ZONE = re.compile(
    r"(.+?) ?\(?(?:(?<![a-z])([a-z]{1,4}t|utc|z)"
    r"|(?:utc|gmt|(?=\+)|(?<=t\d\d:\d\d)|(?<=t\d\d:\d\d:\d\d))([+-][\d:]+))\)?"
)


class UnreadableTimeError(Exception):
    """The text cannot be read as a day or a time."""


class Readings(NamedTuple):
    """Everything that a text may mean. Both lists are empty for a day that does not exist."""

    moments: list[datetime]
    days: list[date]
    """Days are given instead of moments when the text has no hour."""


def read_time(text: str, now: datetime) -> Readings:
    """Read a time in the zone of `now`, unless the text names one. A reading may be in the past."""
    if stamp := re.fullmatch(r"<t:([0-9]{1,10})(:[a-zA-Z])?>", text.strip()):
        return Readings([datetime.fromtimestamp(int(stamp[1]), now.tzinfo)], [])
    text = unicodedata.normalize("NFKC", text).lower().strip()
    text, own_zones = _without_zone(text, now)
    try:
        found = [_read(text, now.astimezone(zone)) for zone in own_zones] or [_read(text, now)]
        moments = {moment.timestamp() for each in found for moment in each.moments}
        in_order = [datetime.fromtimestamp(each, now.tzinfo) for each in sorted(moments)]
    except (OverflowError, ValueError):
        return Readings([], [])  # The calendar ends in the year 9999.
    return Readings(in_order, found[0].days)


def _without_zone(text: str, now: datetime) -> tuple[str, list[tzinfo]]:
    """Split off the zone of `8pm EST` or `20:00+09:00`. Some names stand for several."""
    if found := _OWN_ZONE.fullmatch(text):
        rest, name, offset = found.groups()
        if offset and (minutes := zones.typed_offset(offset)) is not None:
            return rest, [timezone(timedelta(minutes=minutes))]
        if name and (named := zones.named("utc" if name == "z" else name, now.timestamp())):
            return rest, [ZoneInfo(each) for each in named]
    return text, []


def _read(text: str, now: datetime) -> Readings:
    text, allowed = _without_part_of_day(_rewritten(text))
    moments, has_hour = [], False
    for found in filter(None, (re.fullmatch(each, text) for each in _SPLITS)):
        hours, days = _hours(found, allowed), days_meant(found["day"].strip(), now)
        if hours and days is not None:
            has_hour = True
            minutes = int(found["minute"] or 0)
            clocks = (timedelta(hours=hour, minutes=minutes) for hour in hours)
            moments += [_first(each, clock, now) for clock in clocks for each in days]
    if allowed is None and (span := span_meant(text)) is not None:
        # Add to the timestamp, so that a change to or from summer time does not alter the span.
        later = datetime.fromtimestamp(now.timestamp() + span.total_seconds(), now.tzinfo)
        return Readings([*moments, later], [])
    if has_hour:
        return Readings(moments, [])
    if not (text or allowed) or (days := days_meant(text, now)) is None:
        raise UnreadableTimeError
    first_days = {_first(each, timedelta(hours=23), now).date() for each in days}
    return Readings([], sorted(first_days))


def _rewritten(text: str) -> str:
    text = re.sub("([二三]?)十([一二三四五六七八九]?)", _tens, text).translate(KANJI_DIGITS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def _tens(found: re.Match[str]) -> str:
    return (found[1] or "1") + (found[2] or "0")


def _without_part_of_day(text: str) -> tuple[str, range | None]:
    for words, hours in _PARTS_OF_DAY.items():
        rest, count = re.subn(f"(in )?(?<![a-z])({words})(?![a-z])", " ", text, count=1)
        if count:
            return " ".join(rest.split()), hours
    return text, None


def _hours(found: re.Match[str], allowed: range | None) -> list[int]:
    """List the hours after midnight that a clock may mean. `8` has two, and `08:00` one."""
    hour, is_run_together = int(found["hour"]), found["minute"] and not found["mark"]
    if hour > (12 if found["half"] else LATEST_HOUR):
        return []
    if is_run_together and not found["half"] and re.search(r"\d", found["day"]):
        return []  # The end of `jan 10 2027` is a year.
    if found["half"]:
        hours = [hour % 12 + 12] if found["half"] == "p" else [hour % 12, hour % 12 + 24]
    elif allowed:
        hours = [hour] if hour > 12 else [hour % 12, hour % 12 + 12, hour % 12 + 24]
    else:
        is_24_hour = hour > 12 or found["hour"][0] == "0" or found["h"] or found["mark"] == "h"
        return [hour] if is_24_hour else [hour, hour + 12]
    return [each for each in hours if allowed is None or each in allowed][:1]


def _first(days: list[date], since_midnight: timedelta, now: datetime) -> datetime:
    """Return that time on the first of `days` on which it is still to come, or else on the last."""
    moments = [datetime.combine(day, time(), now.tzinfo) + since_midnight for day in days]
    return next((each for each in moments if each > now), moments[-1])
