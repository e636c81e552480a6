"""A month of a club of 25, with kills and nightly shutdowns. Run with -s to read its channel."""

import re
from collections import Counter
from random import Random

import pytest

from tests.features.daily.test_weeks import HOUR, set_zone
from tests.support.apart import play, play_daily
from tests.support.on_simcord import DAY

HABITS = [0.9] * 6 + [0.3] * 8 + [0.05] * 6 + [0] * 5
"""Each member comes on this share of days."""
GAMES, DAYS_A_GAME, DAYS = 4, 2, 29


@pytest.mark.slow
@pytest.mark.timeout(400)  # It computes for most of a minute, and may have a third of a core.
async def test_a_month_has_four_champions_and_a_league_that_repeats(on_simcord, killer):
    random, env, moderator = Random(5), on_simcord.env, on_simcord.moderator
    club = [on_simcord.guild.add_member(env.create_user(f"P{n:02}")) for n in range(len(HABITS))]
    await on_simcord.wait(4 * DAY + 9 * HOUR)  # It is Monday morning.
    await set_zone(on_simcord, "UTC", mornings=True)
    await on_simcord.slash(moderator, "league", games=GAMES, days=DAYS_A_GAME, repeat=True)
    [sign_up], entrants = on_simcord.public(), club[:10] + club[-2:]
    for person in entrants:
        await on_simcord.press(person, sign_up, "Join")
    await on_simcord.press(moderator, sign_up, "Start")
    posts, played = {}, set()
    for _ in range(DAYS):
        await on_simcord.wait(3 * HOUR)
        posts |= {each.id: each for each in on_simcord.public()}
        ping = next(e for e in reversed(on_simcord.pings()) if "Play" in e.controls.values())
        for person in (
            each for each, habit in zip(club, HABITS, strict=True) if random.random() < habit
        ):
            await play_daily(on_simcord, person, random.random())
            if person in entrants and (person, game := ping.control("Play")) not in played:
                played.add((person, game))
                if "You are not in" not in (await on_simcord.press(person, ping, "Play")).text:
                    await play(on_simcord, person, ping, random.random())
        await on_simcord.wait(11 * HOUR)
        await on_simcord.restart(down_for=8 * HOUR)
        posts |= {each.id: each for each in on_simcord.public()}
        await killer.wait(2 * HOUR + 1, within=8)
    posts |= {each.id: each for each in on_simcord.public()}
    print("\n\n".join(each.text for each in on_simcord.public()))
    mornings = [each for each in posts.values() if each.text.startswith("### Daily deal")]
    assert len({each.text.split()[3] for each in mornings}) == len(mornings) == DAYS
    champions = re.findall(r"\*\*(\w+)\*\* is the champion", "".join(e.text for e in mornings))
    assert (len(champions), killer.kills >= 10) == (4, True)
    for name, weeks in Counter(champions).items():
        stats = await on_simcord.slash(moderator, "stats", player=club[int(name[1:])])
        assert f"weeks won: {weeks}" in stats.text
    assert sum(each.text.startswith("## 🏆") for each in posts.values()) == 3
    of_the_league = len(posts) - len(mornings) - 1
    assert of_the_league <= 2 * len({game for _, game in played})
    pings = Counter(user_id for each in posts.values() for user_id in each.pinged)
    assert [pings[each.id] for each in club[-3:]] == [0, 4, 4]
