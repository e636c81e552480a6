from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.features.daily import deal

PARIS = ZoneInfo("Europe/Paris")


@pytest.fixture
def world(world):
    world.sql("UPDATE secret SET secret = x'00'")
    return world


def as_level(level):
    return lambda view: choose(view, level, 0)


async def play(world, person, level=Level.NORMAL, channel=None):
    """Today's deal, to its end. Returns the last panel and the state."""
    panel = await world.slash(person, "daily", channel)
    table_id = panel.action("refresh").partition(":")[2]
    last = await world.play_in_private(person, as_level(level), channel)
    return last, await world.bot.tables.get(table_id)


async def play_quickly(world, person):
    """Only the last move is a click."""
    panel = await world.slash(person, "daily")
    state = await world.bot.tables.get(panel.action("refresh").partition(":")[2])
    await world.finish_in_private(person, state.table.id)
    return state.table.origin_id


async def wait_until(world, text, *, is_down=False):
    seconds = datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp() - world.bot.now()
    await world.restart(down_for=seconds if is_down else seconds - 2)
    await world.wait(3)


async def test_everyone_gets_the_same_deals_and_the_same_choices_the_same_replies(world):
    _, anns = await play(world, world.ann)
    _, bos = await play(world, world.bo)
    _, cys = await play(world, world.cy, Level.EASY)
    assert anns.game == bos.game != cys.game
    assert [each.dealt for each in cys.game.rounds] == [each.dealt for each in anns.game.rounds]
    assert len({each.dealt for each in anns.game.rounds}) == 3
    assert world.public() == []


async def test_par_is_what_hard_scores_from_that_seat(world):
    panel, state = await play(world, world.ann, Level.HARD)
    assert state.game.totals[0] == state.table.par
    assert f"{state.table.par}pt, par {state.table.par}" in panel.text


def test_the_deal_depends_on_the_secret_and_the_day():
    days = date(2026, 1, 1), date(2026, 1, 2)
    assert len({deal.seed_of(secret, day) for secret in (b"a", b"b") for day in days}) == 4


async def test_it_is_resumed_anywhere_beside_a_table_and_has_no_hints(world):
    await world.begin()
    panel = await world.slash(world.ann, "daily")
    assert panel.is_private
    assert not any(control.startswith("hint:") for control in panel.controls)
    table_id = panel.action("refresh").partition(":")[2]
    assert "⚠️" in (await world.use(world.ann, panel, f"hint:{table_id}:0")).text
    await world.restart()
    elsewhere = world.env.create_guild()
    there = elsewhere.create_text_channel("other"), elsewhere.add_member(world.ann.user)
    await world.env.settle()
    again = await world.slash(there[1], "daily", there[0])
    assert again.action("refresh") == panel.action("refresh")
    assert world.sql("SELECT count(*) FROM daily_attempts") == [(1,)]


async def test_giving_up_or_finishing_gives_no_second_attempt(world):
    await world.slash(world.ann, "daily")
    for command in ("leave", "end"):
        assert "**daily deal**" in (await world.slash(world.ann, command)).text
    await world.confirmed(world.ann, "leave")
    await play_quickly(world, world.bo)
    gave_up, finished = [await world.slash(each, "daily") for each in (world.ann, world.bo)]
    assert "has no score" in gave_up.text
    assert "Share" not in gave_up.controls.values()
    assert "🥇 **Bo**" in finished.text
    assert "Ann" not in finished.text
    assert not gave_up.moves | finished.moves


async def test_share_posts_one_line_without_a_card_once(world):
    await play_quickly(world, world.ann)
    result = await world.slash(world.ann, "daily")
    await world.press(world.ann, result, "Share")
    assert "already" in (await world.press(world.ann, result, "Share")).text
    assert (await world.use(world.bo, result, result.action("share"))).is_private
    [post] = world.public()
    [(total, par)] = world.sql("SELECT total, par FROM daily_attempts, tables")
    assert post.text.startswith(f"🃏 **Ann**, daily deal 2026-01-01 · {total}pt, par {par} (")
    assert (await world.press(world.bo, post, "Play today's deal")).moves


async def test_nothing_shows_the_deal_until_its_day_is_over_everywhere(world):
    await play_quickly(world, world.ann)
    [(table_id,)] = world.sql("SELECT id FROM tables")
    result = await world.slash(world.ann, "daily")
    ways = "record:{}", "review:{}", "step:{}:1:next", "puzzle:{}:0", "game-of:1:{}"
    await wait_until(world, "2026-01-02 12:59", is_down=True)
    assert not (await world.slash(world.ann, "replay")).files
    for way in ways:
        answer = await world.use(world.ann, result, way.format(table_id))
        assert "Others can still play" in answer.text
    await world.wait(60)
    today = await world.slash(world.ann, "leaderboard", period="daily")
    assert (await world.press(world.ann, today, "Replay 2026-01-01")).files


async def test_an_attempt_finished_after_the_deal_is_public_does_not_count(world):
    await world.slash(world.ann, "daily")
    [(table_id,)] = world.sql("SELECT id FROM tables")
    await wait_until(world, "2026-01-02 13:01", is_down=True)
    await world.finish_in_private(world.ann, table_id)
    assert world.sql("SELECT total FROM daily_attempts") == [(None,)]
    last = world.private(world.ann)[-1]
    assert ("has no score" in last.text, "Share" in last.controls.values()) == (True, False)


async def test_after_midnight_yesterdays_unfinished_deal_is_offered(world):
    first = await world.slash(world.ann, "daily")
    await wait_until(world, "2026-01-02 01:05", is_down=True)
    await world.slash(world.ann, "daily")
    resumed = await world.press(world.ann, world.private(world.ann)[-1], "Finish yesterday's")
    assert resumed.action("refresh") == first.action("refresh")


async def test_a_command_asks_which_of_two_private_games_is_meant(world):
    deal_panel = await world.slash(world.ann, "daily")
    await world.use(world.ann, deal_panel, "play")
    question = await world.slash(world.ann, "leave")
    for label in ("Daily deal 2026-01-01", "Private game against the computer"):
        assert label in (await world.press(world.ann, question, label)).text


async def test_nothing_is_posted_unless_a_manager_asks(world):
    await play_quickly(world, world.ann)
    await wait_until(world, "2026-01-02 09:00")
    assert world.public() == []


async def test_a_week_across_midnights_summer_time_and_two_days_of_downtime(world):
    await wait_until(world, "2026-03-26 12:00")
    page = await world.slash(world.moderator, "settings", timezone="europe/paris")
    await world.use(world.moderator, page, "news-channel", [str(world.channel.id)])

    def mornings():
        return [post.text.split()[3] for post in world.public()]

    await wait_until(world, "2026-03-26 23:59")
    assert await play_quickly(world, world.ann) == "2026-03-26"
    await world.wait(60)
    assert await play_quickly(world, world.ann) == "2026-03-27"
    await wait_until(world, "2026-03-27 07:59")
    assert mornings() == []
    await world.wait(60)
    assert mornings() == ["2026-03-26"]

    await wait_until(world, "2026-03-28 08:00")
    await play_quickly(world, world.ann)
    await play_quickly(world, world.bo)
    await wait_until(world, "2026-03-29 07:59")  # The clocks went forward at two.
    assert mornings() == ["2026-03-26", "2026-03-27"]
    await world.wait(60)
    assert "Days in a row: Ann 3" in world.public()[-1].text
    assert "**Bo**" in world.public()[-1].text
    await wait_until(world, "2026-03-29 23:59")
    assert await play_quickly(world, world.ann) == "2026-03-29"
    await world.wait(60)
    assert await play_quickly(world, world.bo) == "2026-03-30"
    assert "Daily streak: 4" in (await world.slash(world.ann, "stats")).text

    await wait_until(world, "2026-04-01 09:00", is_down=True)  # Nobody played on the 31st.
    assert mornings() == ["2026-03-26", "2026-03-27", "2026-03-28"]
    assert "Daily streak: 4" in (await world.slash(world.ann, "stats")).text
    await play_quickly(world, world.ann)
    await wait_until(world, "2026-04-02 10:00", is_down=True)
    await world.restart()
    assert mornings() == ["2026-03-26", "2026-03-27", "2026-03-28", "2026-04-01"]
    assert "Days in a row: Ann 5" in world.public()[-1].text
    await world.wait(14 * 3600 + 60)  # The bot served most of the 2nd.
    assert "streak" not in (await world.slash(world.ann, "stats")).text
    assert not world.pings()


async def test_the_morning_post_is_in_the_language_of_whoever_turned_it_on(world):
    world.locales[world.moderator.id] = "ja"
    page = await world.slash(world.moderator, "settings", timezone="UTC")
    await world.use(world.moderator, page, "news-channel", [str(world.channel.id)])
    await play_quickly(world, world.ann)
    await wait_until(world, "2026-01-02 09:00")
    assert "2026-01-01 のデイリー" in world.public()[0].text
