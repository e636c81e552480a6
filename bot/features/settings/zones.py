"""Finding a time zone by city, country, abbreviation or offset, in any language of the bot.

The names are those of the time zone database and of Unicode's CLDR, which Babel carries. They are
loaded on the first search.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.infra import calendar
from bot.infra.text.catalogue import FALLBACK, Language, languages
from bot.table_ui.typing.typed_words import KATAKANA_TO_HIRAGANA

COMMON = (
    *("UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    *("America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Berlin"),
    *("Europe/Athens", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Shanghai", "Asia/Singapore", "Asia/Manila"),
    *("Asia/Tokyo", "Asia/Seoul", "Australia/Sydney", "Pacific/Auckland", "Pacific/Honolulu"),
)
"""These zones fill one menu, and come first among equally good matches."""

OTHER_NAMES = {
    "UTC": "GMT",
    "Asia/Tokyo": "Osaka,Kyoto,Nagoya,Yokohama,Sapporo,Fukuoka,大阪,京都,名古屋,横浜,札幌,福岡",
    "Asia/Shanghai": "Beijing,Shenzhen,Guangzhou,北京",
    "Asia/Kolkata": "Delhi,New Delhi,Mumbai,Bangalore,Bengaluru,Chennai,デリー,ムンバイ",
    "America/New_York": "USA,Boston,Washington DC,Miami,Atlanta,Philadelphia,ボストン,ワシントン",
    "America/Chicago": "USA,Dallas,Houston,Austin",
    "America/Denver": "USA",
    "America/Los_Angeles": "USA,San Francisco,Seattle,San Diego,サンフランシスコ,シアトル",
    "America/Sao_Paulo": "BRT,Rio de Janeiro,Brasilia",
    "Europe/London": "UK,England,Scotland,Wales,Manchester,Edinburgh",
    "Europe/Berlin": "Munich,Hamburg,Frankfurt",
    "Europe/Madrid": "Barcelona",
    "Europe/Rome": "Milan",
    "Europe/Istanbul": "TRT,Turkey",
    "Asia/Ho_Chi_Minh": "Hanoi,ハノイ",
    "Asia/Bangkok": "ICT",
    "Asia/Dubai": "GST,UAE",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT",
    "Asia/Singapore": "SGT",
}
"""The zone data lacks these names, as it has one city for each zone and few abbreviations."""

_OFFSET = re.compile(r"(?:etc/)?(?:utc|gmt)?([+-]?)(\d\d?)(?::?(\d\d)|\.(5|75))?")


class Found(NamedTuple):
    """The zones that a text may mean, the likeliest first."""

    likely: list[str]
    certain: str | None = None
    """This is set only if the text is a complete name that belongs to exactly one zone."""


def search(text: str, now: float) -> Found:
    # A phone may submit a suggestion's whole label, which begins with the zone's id.
    text = unicodedata.normalize("NFKC", text[:100]).partition(" · ")[0].casefold()
    if (minutes := typed_offset(text)) is not None:
        return Found(by_offset(now).get(minutes, []))
    if not (key := _key(text)):
        return Found([])
    names, whole = _zones_by_name(calendar.local(now, "UTC").year), named(text, now)
    begun = [zone for name in names if name.startswith(key) for zone in names[name]]
    inside = [] if begun else [zone for name in names if key in name for zone in names[name]]
    likely = list(dict.fromkeys((*whole, *_ranked(begun), *_ranked(inside))))
    return Found(likely, whole[0] if len(whole) == 1 else None)


def named(name: str, now: float) -> list[str]:
    return _zones_by_name(calendar.local(now, "UTC").year).get(_key(name), [])


def typed_offset(text: str) -> int | None:
    """Read `gmt+9` or `+05:30` as minutes ahead of UTC."""
    if not (found := _OFFSET.fullmatch(text.replace(" ", "").replace("−", "-"))):
        return None
    sign, hours, minutes, fraction = found.groups()
    ahead = 60 * int(hours) + int(minutes or 60 * float(f"0.{fraction or 0}"))
    return -ahead if sign == "-" else ahead


def by_offset(now: float) -> dict[int, list[str]]:
    """Group the zones by the minutes that they are ahead of UTC at present."""
    found = defaultdict(list)
    for zone in _ranks():
        found[offset_of(zone, now)].append(zone)
    return dict(found)


def offset_of(zone: str, now: float) -> int:
    offset = calendar.local(now, zone).utcoffset() or timedelta()
    return offset // timedelta(minutes=1)


def common(say: Language) -> list[str]:
    return list(dict.fromkeys((say("zone-first"), *COMMON)))


def is_zone(text: str) -> bool:
    return text in _ranks()


def translated_city(zone: str, say: Language) -> str | None:
    """Return the zone's translated city, or None in English, where the id already names it."""
    return (
        None if say.code == FALLBACK else _entry(Locale.parse(say.code, sep="-"), zone).get("city")
    )


def _ranked(found: list[str]) -> list[str]:
    return sorted(set(found), key=_ranks().__getitem__)


@cache
def _ranks() -> dict[str, int]:
    """Rank the zones of real places. `EST` and `Etc/GMT+9` are left out, as they mislead."""
    known, aliases = available_timezones(), get_global("zone_aliases")
    places = sorted(known & get_global("zone_territories").keys())
    # Windows maps each of its zones to one well-known city, so those cities rank first.
    well_known = {aliases.get(z, z) for z in get_global("windows_zone_mapping").values()}
    places.sort(key=lambda zone: zone not in well_known)
    listed = dict.fromkeys((*COMMON, *(zone for zone in places if re.match("(?!Etc/).+/", zone))))
    return {zone: rank for rank, zone in enumerate(listed)}


@lru_cache(maxsize=1)
def _zones_by_name(year: int) -> dict[str, list[str]]:
    locales = [Locale.parse(code, sep="-") for code in languages()]
    found: dict[str, list[str]] = defaultdict(list)
    taken: set[tuple[str, timedelta | None]] = set()
    for zone in _ranks():
        names = {name for locale in locales for name in _place_names(locale, zone)}
        seasons = [datetime(year, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7)]
        shared = {(each.tzname() or "", each.utcoffset()) for each in seasons}
        standard = min(each.utcoffset() or timedelta() for each in seasons)
        shared |= {(name, standard) for locale in locales for name in _time_names(locale, zone)}
        # Many zones share a name such as EST, which stands for the best known of them. It stands
        # for several only where it means different times, as CST does.
        names |= {name for name, _ in shared - taken if name[:1].isalpha()}
        taken |= shared
        for key in set(map(_key, names)):
            found[key].append(zone)
    return dict(found)


def _place_names(locale: Locale, zone: str) -> Iterator[str]:
    for each in _ids(zone):
        yield from (each, each.rpartition("/")[2]) if each.count("/") else ()
    yield from filter(None, OTHER_NAMES.get(zone, "").split(","))
    yield _entry(locale, zone).get("city", zone)
    if country := locale.territories.get(get_global("zone_territories").get(zone)):
        yield country


def _time_names(locale: Locale, zone: str) -> Iterator[str]:
    """Yield such names as Eastern Time, ET and 日本標準時."""
    family = locale.meta_zones.get(get_global("meta_zones").get(zone), {})
    for entry in (_entry(locale, zone), family):
        for width in ("long", "short"):
            yield from entry.get(width, {}).values()


def _entry(locale: Locale, zone: str) -> dict[str, Any]:
    """Return the zone's CLDR entry, which for a renamed zone is kept under the old id."""
    entries = (locale.time_zones.get(each) for each in _ids(zone))
    return dict(next(filter(None, entries), {}))


def _ids(zone: str) -> list[str]:
    aliases = get_global("zone_aliases").items()
    if zone == "UTC":
        return [zone, "Etc/UTC"]
    return [zone, *(old for old, new in aliases if new == zone and old not in _ranks())]


def _key(name: str) -> str:
    """Drop case, Latin accents, punctuation, and the `time` of `Tokyo time` or `日本時間`."""
    name = unicodedata.normalize("NFKD", name).casefold()
    name = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", name))
    name = re.sub(r"( time|時間)$", "", name).translate(KATAKANA_TO_HIRAGANA)
    return "".join(filter(str.isalnum, name))
