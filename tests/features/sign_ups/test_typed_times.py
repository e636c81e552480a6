import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.sign_ups.typed_times import UnreadableTimeError, read_time

TOKYO = ZoneInfo("Asia/Tokyo")
PARIS = ZoneInfo("Europe/Paris")
WEDNESDAY = datetime(2026, 3, 25, 18, 10, tzinfo=PARIS)
"""Summer time begins on the Sunday after."""

MEANINGS = {
    "2026-03-25 20:00": ["20:00", "8pm", "8 P.M.", "at 20.00", "tonight 8", "午後8時", "夜8時"],
    "2026-03-25 21:00": ["21時", "２１時", "今日の21時から", "今夜9時", "21", "wed 9pm"],
    "2026-03-25 21:30": ["21時半", "21時30分", "9:30pm", "夜九時半"],
    "2026-03-25 18:40": ["in 30 min", "30m", "in 30 minutes", "30分後", "あと30分"],
    "2026-03-25 19:40": ["in 1h 30m", "1時間半後"],
    "2026-03-26 00:00": ["12am", "24時", "0:00", "tonight 12", "今夜12時"],
    "2026-03-26 01:00": ["25時", "tonight 1am"],
    "2026-03-26 09:00": ["9am", "tomorrow 09:00", "明日の朝9時"],
    "2026-03-26 12:00": ["12pm"],
    "2026-03-27 20:00": ["fri 8pm", "Friday at 20:00", "8pm fri", "金曜20時", "3月27日20時"],
    "2026-03-29 20:00": ["sun 8pm", "3/29 20:00", "2026-03-29 20:00", "8pm on sunday"],
    "2026-03-29 19:10": ["in 96 hours"],
    "2026-04-01 17:00": ["wed 5pm"],
    "2027-01-02 20:00": ["1月2日20時", "jan 2 20:00"],
}


@pytest.mark.parametrize(("meant", "texts"), MEANINGS.items())
def test_a_time_is_read_in_the_servers_zone(meant, texts):
    read = {text: read_time(text, WEDNESDAY).moments for text in texts}
    assert read == {text: [datetime.fromisoformat(meant).replace(tzinfo=PARIS)] for text in texts}


def readings(text, hour=14, minute=0):
    """It is typed on Wednesday 30 December 2026."""
    read = read_time(text, datetime(2026, 12, 30, hour, minute, tzinfo=TOKYO))
    moments = (f"{each:%m-%d %H:%M}" for each in read.moments)
    return ", ".join((*moments, *(f"{each:%m-%d}" for each in read.days)))


IN_DECEMBER = {
    "12-30 20:00, 12-31 08:00": ["8", "8 o'clock", "八時"],
    "12-30 19:30, 12-31 07:30": ["7:30", "7時半", "7.30"],
    "12-30 21:00, 12-31 09:00": ["9時"],
    "12-31 09:00, 12-31 21:00": ["明日9時", "tomorrow 9:00"],
    "01-01 08:00, 01-01 20:00": ["fri 8", "金曜8時"],
    "01-06 20:00": ["next wed 8pm", "来週の水曜20時", "wednesday next week at 8pm"],
    "01-01 20:00, 01-08 20:00": ["next fri 8pm", "次の金曜20時"],
    "12-30 20:00, 12-31 10:00": ["20h"],
    "12-30 20:30, 12-31 10:30": ["20h30"],
    "01-02 20:00, 02-01 20:00": ["1/2 20:00"],
    "01-10 20:00": [
        *("Jan 10 8pm", "8pm jan 10", "the 10th at 8pm", "10 January 2027 20:00", "10日20時"),
        *("2027-01-10T20:00", "2027-01-10T11:00:00Z", "2027-01-10T06:00-05:00", "1月10日(日)20時"),
        *("<t:1799578800:F>", "<t:1799578800>", "来月10日 20:00"),
    ],
    "01-01 20:00": ["this friday 8pm", "fri 20h", "あさって20時", "in 2 days at 8pm"],
    "12-30 21:00": ["21時～", "21:00〜", "今晩9時", "9 in the evening", "12/30 21:00", "9pm JST"],
    "01-09 21:00": ["1/9(土) 21:00", "１／９（土）２１時", "sat jan 9 9pm"],
    "12-31 20:00": ["12-31 20:00", "31/12 20:00", "tmrw 8pm", "6am thu EST"],
    "12-31 00:00": ["midnight"],
    "01-10": ["10日", "Jan 10", "10th", "2027-01-10"],
    "12-31": ["tomorrow", "明日", "tomorrow evening"],
    "01-01": ["fri", "金曜", "in 2 days", "2日後"],
    "": ["2/30 20:00", "2月30日", "feb 30", "2027-02-29", "4/31", "32日", "9999-12-31 29:00"],
}


@pytest.mark.parametrize(("meant", "texts"), IN_DECEMBER.items())
def test_every_likely_reading_is_given_and_a_day_alone_has_no_hour(meant, texts):
    assert {text: readings(text) for text in texts} == dict.fromkeys(texts, meant)


@pytest.mark.parametrize(
    "text", ["25時", "今夜1時", "深夜1時", "tonight 1am", "火曜25時", "12/29 25時", "今日の25:00"]
)
def test_just_after_midnight_the_night_is_still_yesterdays(text):
    assert readings(text, 0, 20) == "12-30 01:00"


def test_just_after_midnight_tomorrow_may_be_today():
    assert readings("tomorrow 8pm", 0, 20) == "12-30 20:00, 12-31 20:00"


@pytest.mark.parametrize(
    "text",
    [
        *("", "soon", "13pm", "20:61", "31", "in", "fri 8pm sat", "may", "not friday", "8pm XYZT"),
        *("8pm or 9pm", "20:00-22:00", "1/9(金) 21:00", "朝8pm"),
    ],
)
def test_what_is_no_time_is_not_guessed_at(text):
    with pytest.raises(UnreadableTimeError):
        readings(text)


PIECES = [*"019-/:+. 時日月年h²٣", "9999", "29", "in", "d", "pm", "12/31", "utc", "fri", "夜", "分"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_no_text_raises_anything_else(pieces):
    try:
        read = read_time("".join(pieces), WEDNESDAY)
    except UnreadableTimeError:
        return
    assert all(each.tzinfo is PARIS for each in read.moments)


def test_dateparser_is_not_loaded_until_a_time_is_read():
    code = (
        "import sys, bot.app, cogs.tournaments, cogs.settings; print('dateparser' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
