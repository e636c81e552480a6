"""Which games belong to a month. Each stays in the month of the zone that its server had then."""

from math import inf

from bot.infra import calendar
from bot.tables.model.options import ServerSettings

Span = tuple[float, float]


def spans_of(month: str, settings: ServerSettings) -> list[Span]:
    """List the stretches of time, in order, in which the server's calendar showed this month."""
    spans: list[Span] = []
    since = 0.0
    for until, zone in (*settings.earlier_zones, (inf, settings.timezone)):
        first, last = calendar.month_span(month, zone)
        if (start := max(since, first)) < (end := min(until, last)):
            is_joined = spans and spans[-1][1] == start
            spans.append((spans.pop()[0] if is_joined else start, end))
        since = until
    return spans
