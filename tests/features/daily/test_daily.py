from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.deals import dealing
from bot.features.daily.model import deals_of
from tests.support.apart import backed_up, restore, table_of, unplayed
from tests.support.on_simcord import DAY

PARIS = ZoneInfo("Europe/Paris")
HOUR = 3600


def as_level(level):
    return lambda view: choose(view, level, 0)


async def play(on_simcord, person, level=Level.NORMAL, channel=None):
    """Today's deal, to its end. Returns the last panel and the state."""
    panel = await on_simcord.slash(person, "daily", channel)
    table_id = panel.action("refresh").partition(":")[2]
    last = await on_simcord.play_in_private(person, as_level(level), channel)
    return last, await on_simcord.bot.tables.get(table_id)


async def play_quickly(on_simcord, person):
    """Only the last move is a click."""
    panel = await on_simcord.slash(person, "daily")
    state = await on_simcord.bot.tables.get(panel.action("refresh").partition(":")[2])
    await on_simcord.finish_in_private(person, state.table.id)
    return state.table.origin_id


async def wait_until(on_simcord, text, *, is_down=False):
    seconds = datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp() - on_simcord.bot.now()
    await on_simcord.restart(down_for=seconds if is_down else seconds - 2)
    await on_simcord.wait(3)


async def test_everyone_gets_the_same_deals_and_the_same_choices_the_same_replies(on_simcord):
    _, anns = await play(on_simcord, on_simcord.ann)
    _, bos = await play(on_simcord, on_simcord.bo)
    _, cys = await play(on_simcord, on_simcord.cy, Level.EASY)
    assert anns.game == bos.game != cys.game
    assert [each.dealt for each in cys.game.rounds] == [each.dealt for each in anns.game.rounds]
    assert len({each.dealt for each in anns.game.rounds}) == 3
    assert on_simcord.public() == []


def test_the_deal_depends_on_the_secret_and_the_day():
    days = date(2026, 1, 1), date(2026, 1, 2)
    assert (
        len({dealing.seed_of(key, deals_of(day).id) for key in (b"a", b"b") for day in days}) == 4
    )


async def test_it_is_resumed_anywhere_beside_a_table_and_has_no_hints(on_simcord):
    await on_simcord.begin()
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    assert panel.is_private
    assert not any(control.startswith("hint:") for control in panel.controls)
    table_id = panel.action("refresh").partition(":")[2]
    assert "⚠️" in (await on_simcord.use(on_simcord.ann, panel, f"hint:{table_id}:0")).text
    await on_simcord.restart()
    elsewhere = on_simcord.env.create_guild()
    there = elsewhere.create_text_channel("other"), elsewhere.add_member(on_simcord.ann.user)
    await on_simcord.env.settle()
    again = await on_simcord.slash(there[1], "daily", there[0])
    assert again.action("refresh") == panel.action("refresh")
    assert on_simcord.sql("SELECT count(*) FROM attempts") == [(1,)]


async def test_giving_up_or_finishing_gives_no_second_attempt(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    for command in ("leave", "end"):
        assert "no second go" in (await on_simcord.slash(on_simcord.ann, command)).text
    await on_simcord.confirmed(on_simcord.ann, "leave")
    await play_quickly(on_simcord, on_simcord.bo)
    gave_up, finished = [
        await on_simcord.slash(each, "daily") for each in (on_simcord.ann, on_simcord.bo)
    ]
    assert "You gave up" in gave_up.text
    assert "Share" not in gave_up.controls.values()
    assert "🥇 **Bo**" in finished.text
    assert "Ann" not in finished.text
    assert not gave_up.moves | finished.moves


async def test_share_posts_one_line_without_a_card_once(on_simcord):
    await play_quickly(on_simcord, on_simcord.ann)
    result = await on_simcord.slash(on_simcord.ann, "daily")
    await on_simcord.press(on_simcord.ann, result, "Share")
    assert "already" in (await on_simcord.press(on_simcord.ann, result, "Share")).text
    assert (await on_simcord.use(on_simcord.bo, result, result.action("share"))).is_private
    [post] = on_simcord.public()
    [(total, par)] = on_simcord.sql("SELECT total, tables.par FROM attempts, tables")
    assert post.text.startswith(f"🃏 **Ann**, daily deal 2026-01-01 · {total}pt, par {par} (")
    assert (await on_simcord.press(on_simcord.bo, post, "Play today's deal")).moves


async def test_nothing_shows_the_deal_until_its_day_is_over_everywhere(on_simcord):
    await play_quickly(on_simcord, on_simcord.ann)
    [(table_id,)] = on_simcord.sql("SELECT id FROM tables")
    result = await on_simcord.slash(on_simcord.ann, "daily")
    ways = "record:{}", "review:{}", "step:{}:1:next", "puzzle:{}:0", "game-of:1:{}"
    await wait_until(on_simcord, "2026-01-02 12:59", is_down=True)
    assert not (await on_simcord.slash(on_simcord.ann, "replay")).files
    for way in ways:
        answer = await on_simcord.use(on_simcord.ann, result, way.format(table_id))
        assert "Others can still play" in answer.text
    await on_simcord.wait(60)
    today = await on_simcord.slash(on_simcord.ann, "leaderboard", period="daily")
    assert (await on_simcord.press(on_simcord.ann, today, "Replay 2026-01-01")).files


async def test_an_attempt_finished_after_the_deal_is_public_does_not_count(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    [(table_id,)] = on_simcord.sql("SELECT id FROM tables")
    await wait_until(on_simcord, "2026-01-02 13:01", is_down=True)
    await on_simcord.finish_in_private(on_simcord.ann, table_id)
    assert on_simcord.sql("SELECT total FROM attempts") == [(None,)]
    last = on_simcord.private(on_simcord.ann)[-1]
    assert ("has no score" in last.text, "Share" in last.controls.values()) == (True, False)


async def test_after_midnight_yesterdays_unfinished_deal_is_offered(on_simcord):
    first = await on_simcord.slash(on_simcord.ann, "daily")
    await wait_until(on_simcord, "2026-01-02 01:05", is_down=True)
    await on_simcord.slash(on_simcord.ann, "daily")
    resumed = await on_simcord.press(
        on_simcord.ann, on_simcord.private(on_simcord.ann)[-1], "Finish yesterday's"
    )
    assert resumed.action("refresh") == first.action("refresh")


async def test_a_command_asks_which_of_two_private_games_is_meant(on_simcord):
    deal_panel = await on_simcord.slash(on_simcord.ann, "daily")
    await on_simcord.use(on_simcord.ann, deal_panel, "play")
    question = await on_simcord.slash(on_simcord.ann, "leave")
    for label in ("Daily deal 2026-01-01", "Private game against the computer"):
        assert label in (await on_simcord.press(on_simcord.ann, question, label)).text


async def test_nothing_is_posted_unless_a_manager_asks(on_simcord):
    await play_quickly(on_simcord, on_simcord.ann)
    await wait_until(on_simcord, "2026-01-02 09:00")
    assert on_simcord.public() == []


async def test_a_week_across_midnights_summer_time_and_two_days_of_downtime(on_simcord):
    await wait_until(on_simcord, "2026-03-26 12:00")
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="europe/paris")
    await on_simcord.use(on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)])

    def mornings():
        return [post.text.split()[3] for post in on_simcord.public()]

    await wait_until(on_simcord, "2026-03-26 23:59")
    assert await play_quickly(on_simcord, on_simcord.ann) == "2026-03-26"
    await on_simcord.wait(60)
    assert await play_quickly(on_simcord, on_simcord.ann) == "2026-03-27"
    await wait_until(on_simcord, "2026-03-27 07:59")
    assert mornings() == []
    await on_simcord.wait(60)
    assert mornings() == ["2026-03-26"]

    await wait_until(on_simcord, "2026-03-28 08:00")
    await play_quickly(on_simcord, on_simcord.ann)
    await play_quickly(on_simcord, on_simcord.bo)
    await wait_until(on_simcord, "2026-03-29 07:59")  # The clocks went forward at two.
    assert mornings() == ["2026-03-26", "2026-03-27"]
    await on_simcord.wait(60)
    assert "Days in a row: Ann 3" in on_simcord.public()[-1].text
    assert "**Bo**" in on_simcord.public()[-1].text
    await wait_until(on_simcord, "2026-03-29 23:59")
    assert await play_quickly(on_simcord, on_simcord.ann) == "2026-03-29"
    await on_simcord.wait(60)
    assert await play_quickly(on_simcord, on_simcord.bo) == "2026-03-30"
    assert "Daily streak: 4" in (await on_simcord.slash(on_simcord.ann, "stats")).text

    await wait_until(on_simcord, "2026-04-01 09:00", is_down=True)  # Nobody played on the 31st.
    assert mornings() == ["2026-03-26", "2026-03-27", "2026-03-28", "2026-03-31"]
    assert "**Ann** is the champion" in on_simcord.public()[-1].text  # Monday had no post.
    assert "Daily streak: 4" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    await play_quickly(on_simcord, on_simcord.ann)
    await wait_until(on_simcord, "2026-04-02 10:00", is_down=True)
    await on_simcord.restart()
    assert mornings()[3:] == ["2026-03-31", "2026-04-01"]
    assert "Days in a row: Ann 5" in on_simcord.public()[-1].text
    await on_simcord.wait(14 * 3600 + 60)  # The bot served most of the 2nd.
    assert "streak" not in (await on_simcord.slash(on_simcord.ann, "stats")).text
    assert not on_simcord.pings()


@pytest.mark.parametrize(("hours", "streak"), [(11, 1), (13, 2)])
@pytest.mark.parametrize("is_evening", [False, True])
async def test_a_missed_day_breaks_a_streak_unless_the_bot_was_away_for_over_half_of_it(
    on_simcord, hours, streak, is_evening
):
    await play_quickly(on_simcord, on_simcord.ann)
    served = DAY - hours * HOUR
    await on_simcord.wait(DAY + served * is_evening)
    await on_simcord.restart(down_for=hours * HOUR)
    await on_simcord.wait(served * (not is_evening) + 60)
    assert await play_quickly(on_simcord, on_simcord.ann) == "2026-01-03"
    assert f"Daily streak: {streak}" in (await on_simcord.slash(on_simcord.ann, "stats")).text


async def test_a_restore_voids_the_deals_since_its_backup_and_breaks_no_streak(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    await on_simcord.use(on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)])
    await play_quickly(on_simcord, ann)
    await on_simcord.wait(DAY + 13 * HOUR)
    await play_quickly(on_simcord, on_simcord.cy)
    panel = await on_simcord.slash(bo, "daily")
    backup = await backed_up(on_simcord)
    await play_quickly(on_simcord, ann)
    await on_simcord.wait(20 * HOUR)
    await play_quickly(on_simcord, ann)
    posts = [each.id for each in on_simcord.public()]
    await restore(on_simcord, backup)
    assert "is void" in (await on_simcord.slash(ann, "daily")).text
    assert (await unplayed(on_simcord, ann, "daily"))[0] == []
    assert "is void" in (await on_simcord.use(bo, panel, min(panel.moves.values()))).text
    assert (await on_simcord.bot.tables.get(table_of(panel))).table.ending == "void"
    await on_simcord.wait(DAY)
    assert ([each.id for each in on_simcord.public()], len(posts)) == (posts, 2)
    assert await play_quickly(on_simcord, ann) == "2026-01-04"
    assert "Daily streak: 2" in (await on_simcord.slash(ann, "stats")).text


async def test_a_move_to_another_machine_voids_no_deal(on_simcord):
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    await restore(on_simcord, await backed_up(on_simcord), down_for=59 * 60)
    assert (await on_simcord.slash(on_simcord.ann, "daily")).moves == panel.moves != {}
    assert (await on_simcord.slash(on_simcord.bo, "daily")).moves


async def test_the_morning_post_is_in_the_language_of_whoever_turned_it_on(on_simcord):
    on_simcord.locales[on_simcord.moderator.id] = "ja"
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    await on_simcord.use(on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)])
    await play_quickly(on_simcord, on_simcord.ann)
    await wait_until(on_simcord, "2026-01-02 09:00")
    assert "2026-01-01 のデイリー" in on_simcord.public()[0].text
