"""Times and zones as plain text, for labels, where Discord does not render timestamps."""

from collections.abc import Callable, Sequence

from babel.dates import format_skeleton

from bot.discord_io.parts import OPTIONS_PER_SELECT, Item, select
from bot.features.settings import zones
from bot.infra import calendar
from bot.infra.text.catalogue import Language
from bot.table_ui.screens.phrases import dotted


def day_text(say: Language, moment: float, zone: str) -> str:
    locale = say.code.replace("-", "_")
    return format_skeleton("MMMEd", calendar.local(moment, zone), locale=locale)


def day_and_clock(say: Language, moment: float, zone: str) -> str:
    return f"{day_text(say, moment, zone)} {calendar.local(moment, zone):%H:%M}"


def present_time(say: Language, zone: str, now: float) -> str:
    minutes = zones.offset_of(zone, now)
    hours, rest = divmod(abs(minutes), 60)
    offset = f"UTC{'−' if minutes < 0 else '+'}{hours}" + (f":{rest:02}" if rest else "")
    return dotted(day_and_clock(say, now, zone), offset)


def zone_label(say: Language, zone: str, now: float) -> str:
    """Build a label that begins with the zone's id, so that `zones.search` can read it back."""
    return dotted(zone, zones.translated_city(zone, say), present_time(say, zone, now))


def zone_menu(
    say: Language, listed: Sequence[str], now: float, control_of: Callable[[str], str]
) -> Item:
    shown = listed[:OPTIONS_PER_SELECT]
    return select(
        "zone", say("zone-pick"), ((zone_label(say, z, now), control_of(z)) for z in shown)
    )
