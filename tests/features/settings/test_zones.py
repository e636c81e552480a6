from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest

from bot.features.settings import zones
from bot.features.settings.clocks import zone_label
from bot.infra.text.catalogue import languages

WINTER = datetime(2026, 12, 30, 5, tzinfo=UTC).timestamp()
SUMMER = datetime(2027, 7, 1, tzinfo=UTC).timestamp()

NAMES = {
    "Asia/Tokyo": [
        "JST",
        "東京",
        "ｔｏｋｙｏ",
        "Japan",
        "日本時間",
        "日本標準時",
        "大阪",
        "asia/tokyo",
    ],
    "America/New_York": ["EST", "edt", "ET", "new york", "ニューヨーク", "US/Eastern"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo", "サンパウロ"],
    "Asia/Kolkata": ["India", "Calcutta", "コルカタ", "Mumbai"],
    "Europe/Paris": ["CET", "CEST", "パリ", "Paris time"],
    "Europe/London": ["BST", "UK", "イギリス"],
    "UTC": ["utc", "Etc/UTC", "協定世界時"],
}


@pytest.mark.parametrize("now", [WINTER, SUMMER])
@pytest.mark.parametrize(("zone", "names"), NAMES.items())
def test_a_whole_name_of_one_zone_is_certain(zone, names, now):
    found = {name: zones.search(name, now) for name in names}
    assert {n: (f.certain, f.likely[:1]) for n, f in found.items()} == {
        n: (zone, [zone]) for n in names
    }


@pytest.mark.parametrize(
    ("text", "minutes", "first"),
    [
        *(
            (text, 540, "Asia/Tokyo")
            for text in ("GMT+9", "UTC+9", "+09:00", "Etc/GMT+9", "utc +9")
        ),
        *((text, 330, "Asia/Kolkata") for text in ("UTC+5:30", "+0530", "GMT+5.5")),
        *((text, -300, "America/New_York") for text in ("UTC-5", "GMT−5")),
    ],
)
def test_an_offset_lists_the_zones_that_are_so_far_ahead(text, minutes, first):
    found = zones.search(text, WINTER)
    assert (found.certain, found.likely[0]) == (None, first)
    assert {zones.offset_of(zone, WINTER) for zone in found.likely} == {minutes}


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("IST", ["Asia/Kolkata", "Asia/Jerusalem"]),
        ("アメリカ", ["America/New_York", "America/Chicago"]),
        ("lond", ["Europe/London"]),
        *((text, []) for text in ("", "Narnia", "../../etc/passwd", "UTC+99", "localtime")),
    ],
)
def test_other_text_is_never_certain(text, first):
    found = zones.search(text, WINTER)
    assert (found.certain, found.likely[:2]) == (None, first)


@pytest.mark.parametrize("say", languages().values(), ids=languages())
def test_each_zones_label_fits_a_choice_and_reads_back(say):
    for zone in filter(zones.is_zone, available_timezones()):
        label = zone_label(say, zone, WINTER)
        assert len(label) <= 100
        assert zones.search(label, WINTER).certain == zone


def test_the_offsets_east_and_west_each_fit_a_menu_all_year():
    for week in range(0, 52, 2):
        offsets = zones.by_offset(WINTER + week * 7 * 24 * 3600)
        east = sum(each >= 0 for each in offsets)
        assert max(east, len(offsets) - east) <= 25
