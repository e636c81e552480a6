"""A server's week, its morning posts, and streaks across zones. The clock begins on a Thursday."""

import re

import pytest

from bot.features.settings.service import change_settings
from tests.support.apart import finish, play_daily, table_of
from tests.support.on_simcord import DAY

HOUR = 3600


async def set_zone(on_simcord, zone, *, mornings=False):
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone=zone)
    if mornings:
        await on_simcord.use(
            on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)]
        )


async def elsewhere(on_simcord, person, zone):
    """Return the person as a member of a new server, and a channel there."""
    guild = on_simcord.env.create_guild()
    member, channel = guild.add_member(person.user), guild.create_text_channel("abroad")
    await on_simcord.env.settle()
    with on_simcord.env._bot_scope():
        await change_settings(on_simcord.bot, guild.id, timezone=zone)
    return member, channel


def direct_channel(on_simcord, person):
    return on_simcord.backend.get_dm_channel(person.id)


async def streak_of(on_simcord, person):
    found = re.search(r"Daily streak: (\d+)", (await on_simcord.slash(person, "stats")).text)
    return int(found[1]) if found else 0


async def test_a_week_counts_the_best_five_days_and_crowns_its_champion_on_monday(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    await on_simcord.wait(4 * DAY + 12 * HOUR)
    await set_zone(on_simcord, "UTC", mornings=True)
    await on_simcord.slash(cy, "daily")  # Whoever has begun a deal is in the field.
    for day in range(7):
        for person in (ann, bo)[: 1 + (day < 2)]:
            await play_daily(on_simcord, person)
        await on_simcord.wait(DAY)
    crowning = on_simcord.public()[-1]
    assert len(on_simcord.public()) == 7
    assert ["champion" in each.text for each in on_simcord.public()].count(True) == 1
    assert "🏆 **Ann** is the champion!" in crowning.text
    week = await on_simcord.slash(cy, "leaderboard", period="last-week")
    assert week.text == (await on_simcord.press(cy, crowning, "The week's table")).text
    under_par = "SELECT total < tables.par FROM attempts JOIN tables ON id = table_id"
    alone = [
        "100" if is_under else "67"
        for (is_under,) in on_simcord.sql(under_par + " ORDER BY attempt")[-5:]
    ]
    assert week.text.splitlines()[2:8] == [
        *(f"🥇 Ann **{sum(map(int, alone))}**", "-# (50) · (50) · " + " · ".join(alone)),
        *("🥈 Bo **100**", "-# 50 · 50 · 0 · 0 · 0 · (0) · (0)"),
        *("#3 Cy **0**", "-# 0 · 0 · 0 · 0 · 0 · (0) · (0)"),
    ]
    assert "weeks won: 1" in (await on_simcord.slash(bo, "stats", player=ann)).text
    assert "🏆" not in (await on_simcord.slash(bo, "stats")).text


async def test_the_leaderboard_opens_on_the_week_until_a_game_is_rated(on_simcord):
    await play_daily(on_simcord, ann := on_simcord.ann)
    assert "Week of 2025-12-29\n#1 Ann" in (await on_simcord.slash(ann, "leaderboard")).text
    await on_simcord.begin()
    await on_simcord.finish()
    assert "Week of" not in (await on_simcord.slash(ann, "leaderboard")).text


async def test_the_end_of_a_deal_shows_the_place_in_the_day_and_the_week(on_simcord):
    await play_daily(on_simcord, on_simcord.bo)
    await on_simcord.wait(DAY)
    await on_simcord.slash(on_simcord.cy, "daily")
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    await on_simcord.finish_in_private(on_simcord.ann, table_of(panel))
    places = r"\*\*#1 of 1\*\* in the day, and \*\*#[12] of 3\*\* in the week"
    assert re.search(places, on_simcord.private(on_simcord.ann)[-1].text)
    assert re.search(places, (await on_simcord.slash(on_simcord.ann, "daily")).text)


async def test_the_morning_post_outlasts_a_week_of_empty_days_and_starts_again(on_simcord):
    await set_zone(on_simcord, "UTC", mornings=True)
    await on_simcord.wait(2 * DAY)
    await play_daily(on_simcord, on_simcord.ann)
    await on_simcord.wait(12 * DAY)
    assert ["Nobody finished" in each.text for each in on_simcord.public()] == [False] + [True] * 7
    await play_daily(on_simcord, on_simcord.bo)
    await on_simcord.wait(DAY + 8 * HOUR + 1)
    assert "🥇 **Bo**" in on_simcord.public()[-1].text


async def test_nobody_can_beat_the_winner_of_a_morning_post(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await set_zone(on_simcord, "Asia/Tokyo", mornings=True)
    await play_daily(on_simcord, ann)
    panel, start = await on_simcord.slash(bo, "daily"), on_simcord.bot.now()
    assert f"finish by <t:{start + 23 * HOUR:.0f}:" in panel.text
    member, channel = await elsewhere(on_simcord, on_simcord.cy, "UTC")
    abroad = table_of(await on_simcord.slash(member, "daily", channel))
    await on_simcord.slash(on_simcord.cy, "daily")
    await on_simcord.wait(23 * HOUR + 1)
    assert not on_simcord.bot.tables.is_open(table_of(panel))
    await finish(on_simcord, abroad, seed=1)
    await on_simcord.use(on_simcord.cy, panel, f"share:{abroad}")
    day = await on_simcord.use(ann, panel, "daily-of:2026-01-01")
    assert "Finished here: 1." in day.text
    answer = await on_simcord.use(bo, panel, f"record:{table_of(on_simcord.private(ann)[0])}")
    assert "Others can still play" in answer.text


async def test_a_direct_message_keeps_the_zone_of_the_last_server(on_simcord):
    ann = on_simcord.ann
    await set_zone(on_simcord, "America/Los_Angeles")
    await on_simcord.wait(2 * HOUR)
    for day in range(5):
        if day == 3:
            await ann.user.slash("daily")
            await finish(on_simcord, await on_simcord.private_game(ann))
        else:
            await play_daily(on_simcord, ann)
        assert await streak_of(on_simcord, ann) == day + 1
        await on_simcord.wait(DAY)


async def test_a_streak_goes_on_when_the_servers_zone_skips_a_date(on_simcord):
    await on_simcord.wait(16 * HOUR)
    for day, zone in enumerate(("UTC", "UTC", "Asia/Tokyo", "Asia/Tokyo"), 1):
        await set_zone(on_simcord, zone)
        assert await streak_of(on_simcord, on_simcord.ann) == day - 1
        await play_daily(on_simcord, on_simcord.ann)
        await on_simcord.wait(DAY)
    await on_simcord.wait(DAY)
    await play_daily(on_simcord, on_simcord.ann)
    assert await streak_of(on_simcord, on_simcord.ann) == 1


async def test_a_streak_goes_on_between_servers_whose_dates_differ(on_simcord):
    await set_zone(on_simcord, "America/Los_Angeles")
    member, channel = await elsewhere(on_simcord, ann := on_simcord.ann, "Asia/Tokyo")
    await on_simcord.wait(2 * HOUR)
    for _ in range(2):
        await play_daily(on_simcord, member, channel=channel)
        await on_simcord.wait(DAY)
        assert "one go" in (await on_simcord.slash(ann, "daily")).text
        await on_simcord.wait(DAY)
    await play_daily(on_simcord, member, channel=channel)
    assert await streak_of(on_simcord, ann) == 3


@pytest.mark.parametrize(
    ("asks", "plays", "reminders"), [(1, None, 1), (1, "finish", 0), (1, "leave", 0), (0, None, 0)]
)
async def test_whoever_asks_gets_one_reminder_unless_they_have_played(
    on_simcord, asks, plays, reminders
):
    await play_daily(on_simcord, ann := on_simcord.ann)
    if asks:
        await on_simcord.press(ann, await on_simcord.slash(ann, "daily"), "Remind me of my streak")
    await on_simcord.wait(DAY + 19 * HOUR)
    direct = direct_channel(on_simcord, ann)
    assert on_simcord.public(direct) == []
    if plays:
        table_id = table_of(await on_simcord.slash(ann, "daily"))
        await (
            finish(on_simcord, table_id)
            if plays == "finish"
            else on_simcord.confirmed(ann, "leave")
        )
    await on_simcord.wait(3 * HOUR)
    await on_simcord.restart()
    await on_simcord.wait(12 * HOUR if plays else 3 * DAY)
    assert ["streak stands at 1" in each.text for each in on_simcord.public(direct)] == [
        True
    ] * reminders


async def test_being_forgotten_changes_no_weeks_table(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    for _ in range(2):
        for seed, person in enumerate((ann, bo)):
            await play_daily(on_simcord, person, seed)
        await on_simcord.wait(2 * DAY + 9 * HOUR)
    before = await on_simcord.slash(ann, "leaderboard", period="last-week")
    await on_simcord.confirmed(bo, "forget-me")
    after = await on_simcord.slash(ann, "leaderboard", period="last-week")
    assert "champion" in after.text
    assert after.text == before.text.replace("Bo", "Former player")


async def test_a_change_of_zone_opens_no_crowned_week_again(on_simcord):
    await set_zone(on_simcord, "Asia/Tokyo")
    await on_simcord.wait(3 * DAY)
    await play_daily(on_simcord, ann := on_simcord.ann)
    await on_simcord.wait(DAY)
    crowned = await on_simcord.slash(ann, "leaderboard", period="last-week")
    await set_zone(on_simcord, "America/Los_Angeles")
    await play_daily(on_simcord, on_simcord.bo, seed=1)
    await on_simcord.wait(DAY)
    assert (await on_simcord.slash(ann, "leaderboard", period="last-week")).text == crowned.text
    assert await streak_of(on_simcord, on_simcord.bo) == 1
