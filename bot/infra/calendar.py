"""Days, weeks and months, as a server's time zone has them. A month is written 2026-12."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

A_DAY = timedelta(days=1)
A_WEEK = 7 * A_DAY
MORNING = time(8)
DAYS_OPEN_AT_ONCE = 3
"""Across time zones, this many dates can be current at one moment."""


def local(now: float, zone: str) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def month_before(month: str) -> str:
    return month_of(date.fromisoformat(f"{month}-01") - A_DAY)


def month_span(month: str, zone: str) -> tuple[float, float]:
    first = date.fromisoformat(f"{month}-01")
    following = (first + 31 * A_DAY).replace(day=1)
    return moment(first, time(), zone), moment(following, time(), zone)


def monday_of(day: date) -> date:
    """Return the day by which this day's week is known."""
    return day - day.weekday() * A_DAY


def day_span(day: date, zone: str) -> tuple[float, float]:
    return moment(day, time(), zone), moment(day + A_DAY, time(), zone)


def moment(day: date, at: time, zone: str) -> float:
    return datetime.combine(day, at, ZoneInfo(zone)).timestamp()


def next_morning(now: float, zone: str) -> float:
    today = local(now, zone).date()
    return next(at for day in (today, today + A_DAY) if (at := moment(day, MORNING, zone)) > now)


def over_everywhere(day: date) -> float:
    """Return when the day has ended in the last time zone, which is 12 hours behind UTC."""
    return datetime.combine(day + A_DAY, time(12), UTC).timestamp()
