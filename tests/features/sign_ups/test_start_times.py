"""`/tournament starts:` and `/settings timezone:`."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.tables.model.options import Pace

TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.fixture
def organiser(on_simcord):
    """This moderator lacks Manage Server."""
    role = on_simcord.guild.create_role(
        "Staff", permissions=discord.Permissions(manage_messages=True)
    )
    return on_simcord.guild.add_member(on_simcord.env.create_user("Org"), roles=[role])


async def two_pm(on_simcord, *, has_zone=True):
    """Wait until it is 14:00 in Tokyo, and return a function that gives that day's hours."""
    now = datetime.fromtimestamp(on_simcord.bot.now(), TOKYO)
    midnight = (now + timedelta(hours=10)).replace(hour=0, minute=0, second=0, microsecond=0)
    await on_simcord.wait(midnight.timestamp() + 14 * 3600 - on_simcord.bot.now())
    if has_zone:
        await on_simcord.slash(on_simcord.moderator, "settings", timezone="JST")
    return lambda hour: round(midnight.timestamp() + 3600 * hour)


def offered(seen, action):
    return {c.rpartition(":")[2]: c for c in seen.controls if c.startswith(f"{action}:")}


async def tournaments(on_simcord):
    ids = on_simcord.sql("SELECT id FROM tournaments")
    return [await on_simcord.cog("TournamentCommands").tournaments.get(id_) for (id_,) in ids]


async def test_nothing_is_published_before_the_reading_is_confirmed(on_simcord):
    at = await two_pm(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="21時～")
    assert question.is_private
    assert f"<t:{at(21)}:F>" in question.text
    assert "21:00 in `Asia/Tokyo`" in question.text
    assert (on_simcord.public(), await tournaments(on_simcord)) == ([], [])
    await on_simcord.press(on_simcord.moderator, question, "Open the sign-up")
    assert f"<t:{at(21)}:F>" in on_simcord.public()[0].text


@pytest.mark.parametrize(("text", "hours"), [("9時", (21, 33)), ("8", (20, 32)), ("20h", (20, 34))])
async def test_two_readings_are_two_buttons_and_only_one_tournament(on_simcord, text, hours):
    at = await two_pm(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts=text)
    buttons = offered(question, "draft-open")
    assert list(map(int, buttons)) == pytest.approx(list(map(at, hours)), abs=30)
    first, second = buttons.values()
    clicks = [
        on_simcord.begin_click(on_simcord.moderator, question, c) for c in (first, first, second)
    ]
    await on_simcord.env.settle()
    await on_simcord.use(on_simcord.moderator, question, second)
    assert all(each.responded for each in clicks)
    assert [each.due_at for each in await tournaments(on_simcord)] == [at(hours[0])]
    assert f"<t:{at(hours[0])}:F>" in on_simcord.current(question).text


async def test_a_day_alone_asks_for_the_hour(on_simcord):
    at = await two_pm(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="today")
    hours = offered(question, "draft-hour")
    assert list(hours) == [str(at(hour)) for hour in range(15, 24)]
    question = await on_simcord.use(on_simcord.moderator, question, hours[str(at(19))])
    assert await tournaments(on_simcord) == []
    await on_simcord.press(on_simcord.moderator, question, "Open the sign-up")
    assert [each.due_at for each in await tournaments(on_simcord)] == [at(19)]


async def test_a_reading_that_has_passed_is_refused(on_simcord):
    await two_pm(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="in 5 min")
    await on_simcord.wait(301)
    assert (
        "has passed"
        in (await on_simcord.press(on_simcord.moderator, question, "Open the sign-up")).text
    )
    assert await tournaments(on_simcord) == []


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *((text, "No such day or time comes") for text in ("02-29", "2/30", "today 1pm", "<t:1>")),
        ("soon", "cannot read"),
    ],
)
async def test_what_cannot_be_a_start_says_why(on_simcord, text, answer):
    await two_pm(on_simcord)
    refusal = await on_simcord.slash(on_simcord.moderator, "tournament", starts=text)
    assert answer in refusal.text
    assert "Asia/Tokyo" in refusal.text


@pytest.mark.parametrize("locale", ["en-US", "ja"])
@pytest.mark.parametrize("may_save", [True, False])
async def test_the_zone_is_asked_first_and_nothing_typed_is_lost(
    on_simcord, organiser, may_save, locale
):
    at, person = (
        await two_pm(on_simcord, has_zone=False),
        on_simcord.moderator if may_save else organiser,
    )
    on_simcord.locales[person.id] = locale
    name = "@everyone **a:b** " + "𠮷" * 22
    question = await on_simcord.slash(
        person, "tournament", starts="21時", name=name, games=7, pace="fast"
    )
    assert offered(question, "draft-open") == {}
    assert "**a:b**" not in question.text
    tokyo = offered(question, "draft-zone")["Asia/Tokyo"]
    assert "14:00" in question.controls[tokyo]
    question = await on_simcord.use(person, question, tokyo)
    assert not (await on_simcord.bot.settings_of(on_simcord.guild.id)).has_zone
    await on_simcord.use(person, question, question.action("draft-open"))
    [opened] = await tournaments(on_simcord)
    assert (opened.name, opened.games, opened.options.pace) == (name, 7, Pace.FAST)
    assert opened.due_at == at(21)
    settings = await on_simcord.bot.settings_of(on_simcord.guild.id)
    assert settings.timezone == ("Asia/Tokyo" if may_save else "UTC")


async def test_an_uncommon_zone_is_reached_by_its_time_and_a_wrong_one_can_be_changed(
    on_simcord, organiser
):
    at = await two_pm(on_simcord, has_zone=False)
    question = await on_simcord.slash(organiser, "tournament", starts="21:00")
    question = await on_simcord.use(organiser, question, offered(question, "draft-zone")["UTC"])
    question = await on_simcord.press(organiser, question, "Another time zone")
    question = await on_simcord.use(organiser, question, offered(question, "draft-offset")["345"])
    question = await on_simcord.use(
        organiser, question, offered(question, "draft-zone")["Asia/Kathmandu"]
    )
    assert list(offered(question, "draft-open")) == [str(at(24.25))]
    assert "this tournament only" in question.text


async def test_a_question_is_its_organisers_and_lapses_with_a_restart(on_simcord, organiser):
    await two_pm(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="21:00")
    confirm = question.action("draft-open")
    assert "Only a moderator" in (await on_simcord.use(on_simcord.ann, question, confirm)).text
    assert "lapsed" in (await on_simcord.use(organiser, question, confirm)).text
    await on_simcord.restart()
    assert "lapsed" in (await on_simcord.use(on_simcord.moderator, question, confirm)).text
    assert await tournaments(on_simcord) == []


@pytest.mark.parametrize(("stored", "asks"), [("UTC", True), ("Etc/GMT+9", False)])
async def test_settings_of_an_older_release_load(on_simcord, stored, asks):
    await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="21:00")
    assert offered(question, "draft-open")
    on_simcord.sql("UPDATE guilds SET settings = ?", f'{{"timezone": "{stored}"}}')
    question = await on_simcord.slash(on_simcord.moderator, "tournament", starts="21:00")
    assert bool(offered(question, "draft-zone")) == asks


@pytest.mark.parametrize("typed", ["GMT+9", "UTC+9", "JST", "東京"])
@pytest.mark.parametrize("field", ["value", "name"])
async def test_a_suggested_zone_and_the_saved_one_show_their_time(on_simcord, typed, field):
    await two_pm(on_simcord, has_zone=False)
    choices = await on_simcord.moderator.autocomplete(
        on_simcord.channel, "settings", "timezone", typed
    )
    assert all("14:00" in each["name"] for each in choices)
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone=choices[0][field])
    assert "`Asia/Tokyo`" in page.text
    assert "14:00" in page.text


async def test_a_zone_that_could_be_several_is_asked_about(on_simcord):
    question = await on_simcord.slash(on_simcord.moderator, "settings", timezone="CST")
    assert not (await on_simcord.bot.settings_of(on_simcord.guild.id)).has_zone
    shanghai = offered(question, "zone")["Asia/Shanghai"]
    assert "Manage Server" in (await on_simcord.use(on_simcord.ann, question, shanghai)).text
    assert "do not know" in (await on_simcord.use(on_simcord.moderator, question, "zone:../x")).text
    await on_simcord.use(on_simcord.moderator, question, shanghai)
    assert (await on_simcord.bot.settings_of(on_simcord.guild.id)).timezone == "Asia/Shanghai"


@pytest.mark.parametrize("timezone", [None, "Tokyo", "GMT+9", "Narnia"])
async def test_every_sub_page_of_the_settings_has_back(on_simcord, timezone):
    first = await on_simcord.slash(on_simcord.moderator, "settings")
    if timezone:
        page = await on_simcord.slash(on_simcord.moderator, "settings", timezone=timezone)
    else:
        page = await on_simcord.use(on_simcord.moderator, first, "community")
    assert (await on_simcord.press(on_simcord.moderator, page, "Back")).controls == first.controls
