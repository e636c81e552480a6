"""Leagues in people's own time, and changes to a competition's name and start.

These tests play at random, which loses to par. So the one finisher of two scores 50.
"""

import re
from collections import Counter
from random import Random

import pytest

from tests.support.apart import backed_up, play, restore, table_of, unplayed
from tests.support.on_simcord import DAY

HOUR = 3600
LIVE = {"command": "tournament"}


async def signed_up(on_simcord, people, command="league", **options):
    moderator = on_simcord.moderator
    await on_simcord.slash(moderator, "settings", timezone="UTC")
    question = await on_simcord.slash(moderator, command, **options)
    if "starts" in options:
        await on_simcord.use(moderator, question, question.action("draft-open"))
    message = on_simcord.public()[-1]
    for person in people:
        await on_simcord.press(person, message, "Join")
    return message


async def begun(on_simcord, people, **options):
    message = await signed_up(on_simcord, on_simcord.people[:people], **options)
    await on_simcord.press(on_simcord.moderator, message, "Start")
    return on_simcord.current(message)


def points(on_simcord, message):
    found = re.findall(r" (\w+)[ 💤]+\*\*([\d.]+)\*\*", on_simcord.current(message).text)
    return {name: float(points) for name, points in found}


def time_after(words, message):
    return int(re.search(rf"{words} <t:(\d+)", message.text)[1])


def podiums(on_simcord):
    return [each for each in on_simcord.public() if each.text.startswith("## 🏆")]


async def test_five_games_of_25_end_on_the_stated_date_with_few_pings(on_simcord, killer):
    random, env = Random(3), on_simcord.env
    people = [on_simcord.guild.add_member(env.create_user(f"P{n:02}")) for n in range(25)]
    message = await signed_up(on_simcord, people, games=5, starts="in 60 min")
    start, end = time_after("starts", message), time_after("ends", message)
    assert end == start + 10 * DAY
    # Three people never come, and the others once a day, each at an hour of their own.
    hours = {person: random.choice([3, 9, 15, 21]) for person in people[3:]}
    down_from, played, posts = start + 3 * DAY + 10 * HOUR, Counter(), {}
    for at in range(start + 3 * HOUR, end, 6 * HOUR):
        posts |= {each.id: each.pinged for each in on_simcord.pings()}  # Reminders come and go.
        if at < on_simcord.bot.now():
            continue
        if on_simcord.bot.now() < down_from < at:
            await killer.wait(down_from - on_simcord.bot.now(), within=8)
            await on_simcord.restart(down_for=DAY)
            continue
        await killer.wait(at - on_simcord.bot.now(), within=8)
        for person in (p for p, hour in hours.items() if (at - start) % DAY == hour * HOUR):
            game = re.search(r"Game (\d) of 5", on_simcord.current(message).text)[1]
            if not played[person, game]:
                played[person, game] += 1
                if random.random() < 0.1:
                    on_simcord.begin_click(
                        person, message, on_simcord.current(message).control("Play")
                    )
                    await killer.during(env.settle, within=3)
                await play(on_simcord, person, on_simcord.current(message), random.random())
    await on_simcord.wait(end - on_simcord.bot.now() - 1)
    assert (podiums(on_simcord), time_after("ends", on_simcord.current(message))) == ([], end)
    await killer.during(lambda: on_simcord.wait(2), within=8)
    assert killer.kills >= 10
    assert len(podiums(on_simcord)) == 1
    assert len(played) == 22 * 5
    pings = Counter(user_id for pinged in posts.values() for user_id in pinged)
    assert max(pings[each.id] for each in people[:3]) <= 4
    assert len(posts) <= 2 * 5 + 1
    page, scores = await on_simcord.press(people[5], podiums(on_simcord)[0], "Standings"), {}
    for _ in range(2):
        scores |= points(on_simcord, page)
        page = await on_simcord.press(people[5], page, "Next")
    scores |= points(on_simcord, page)
    assert [scores[each.name] for each in people[:3]] == [0] * 3
    assert len(scores) == 25
    for total, games in re.findall(r"\*\*(\d+)\*\*.*\n-# ([\d ·()]+)\n", page.text):
        counted = [int(each) for each in games.split(" · ") if "(" not in each]
        [worst] = re.findall(r"\((\d+)\)", games)
        assert (len(counted), sum(counted), min(counted) >= int(worst)) == (4, int(total), True)
    assert on_simcord.channel.threads == on_simcord.sql("SELECT * FROM jobs") == []


async def test_a_game_scores_the_share_beaten_and_a_latecomer_joins_the_next(on_simcord):
    ann, bo, cy, dana, late = on_simcord.people[:5]
    message = await begun(on_simcord, 4, days=2, games=2)
    assert sorted(on_simcord.public()[-1].pinged) == [ann.id, bo.id, cy.id, dana.id]
    totals = {each.name: await play(on_simcord, each, message, each.id) for each in (ann, bo)}
    await on_simcord.press(cy, message, "Play")
    answer = await on_simcord.press(cy, message, "Join")
    assert (answer.text, "Play" in answer.controls.values()) == ("You are in.", True)
    outside = await on_simcord.press(late, message, "Play")
    for source, label in ((outside, "Join"), (message, "Play")):
        answer = await on_simcord.press(late, source, label)
        assert time_after("You are in from game 2, which opens by", answer) == time_after(
            "until", message
        )
    await on_simcord.wait(DAY + 1)
    assert on_simcord.public()[-1].pinged == [cy.id, dana.id]
    assert "Played: 2/4" in on_simcord.current(message).text
    await on_simcord.wait(DAY)
    best, second = sorted(totals, key=totals.get)
    assert totals[best] < totals[second]
    assert points(on_simcord, message) == {best: 75, second: 50, "Cy": 0, "Dana": 0, "Eli": 0}
    _, _, post = on_simcord.public()  # The reminder is gone.
    assert (len(post.pinged), list(post.controls.values())) == (5, ["Play", "Standings"])
    assert re.search(
        rf"game 2 of 2.*\nGame 1 went to \*\*{best}.*\n.*\n#1 {best} \*\*75", post.text
    )
    assert "too late" in (await on_simcord.press(on_simcord.moderator, post, "Play")).text
    assert (await on_simcord.press(late, on_simcord.current(message), "Play")).moves
    last = await on_simcord.press(ann, await on_simcord.press(ann, post, "Standings"), "Game 1")
    assert f"{best} {totals[best]}pt → scores **75**" in last.text
    replay = await on_simcord.press(ann, last, "Replay")
    assert replay.files
    assert re.fullmatch(
        r"\*\*Ann\*\* · League, game 1\n"
        rf"### ⛳ {totals['Ann']}pt, par .*\n-# [\d +]+\n.*gave away \d+.*\n"
        r".* of 3.*\n-# <t:.*\nGames of.*",
        replay.text,
    )


async def test_a_league_in_which_nobody_has_scored_has_no_leader(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=1)
    await on_simcord.wait(DAY + 1)
    assert "\nAnn, Bo\n" in on_simcord.current(message).text


async def test_a_leader_who_leaves_keeps_their_points_and_ends_nothing(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await begun(on_simcord, 2, days=1, games=3, name="Winter")
    await play(on_simcord, ann, message)
    await on_simcord.wait(DAY + 1)
    await on_simcord.press(ann, message := on_simcord.current(message), "Leave")
    await on_simcord.press(ann, message, "Play")
    await on_simcord.press(bo, message, "Play")
    await on_simcord.confirmed(bo, "leave")
    assert "Winter, game 2" in (await on_simcord.slash(ann, "games")).text
    assert "Close this game" not in on_simcord.current(message).controls.values()
    await play(on_simcord, ann, message)
    await on_simcord.wait(DAY)
    await play(on_simcord, bo, message)
    await on_simcord.wait(DAY)
    assert (points(on_simcord, message), len(podiums(on_simcord))) == ({"Ann": 100, "Bo": 0}, 1)


async def test_being_forgotten_changes_nobody_elses_score(on_simcord):
    people, message = on_simcord.people[:3], await begun(on_simcord, 3, days=1, games=1)
    totals = {each: await play(on_simcord, each, message, each.id) for each in people}
    best, second, last = sorted(people, key=totals.get)
    assert totals[best] < totals[second] < totals[last]
    await on_simcord.confirmed(best, "forget-me")
    await on_simcord.wait(DAY + 1)
    assert points(on_simcord, message) == {"player": 67, second.name: 33, last.name: 0}


async def test_an_outage_moves_no_date_and_every_ping_names_the_true_one(on_simcord):
    message = await begun(on_simcord, 2, days=2, games=3)
    due, end = time_after("until", message), time_after("ends", message)
    await on_simcord.press(on_simcord.ann, message, "Play")
    await on_simcord.restart(down_for=DAY - HOUR)
    assert time_after("by", await on_simcord.press(on_simcord.ann, message, "Play")) == due
    await on_simcord.restart(down_for=DAY + 4 * HOUR)
    message = on_simcord.current(message)
    assert (time_after("until", message), time_after("ends", message)) == (due + 2 * DAY, end)
    assert [time_after("until", each) for each in on_simcord.pings()] == [due, due + 2 * DAY]


async def test_a_game_that_the_bot_mostly_missed_still_counts_for_whoever_played_it(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=3)
    for person, down_for in ((on_simcord.ann, 0), (on_simcord.bo, 13), (on_simcord.ann, 0)):
        await on_simcord.restart(down_for=down_for * HOUR)
        await play(on_simcord, person, message)
        await on_simcord.wait(DAY - down_for * HOUR + 1)
    assert points(on_simcord, message) == {"Ann": 100, "Bo": 50}


@pytest.mark.parametrize(("hours", "anns"), [((5, 6), 100), ((6, 7), 50)])
async def test_everyone_drops_a_game_only_if_the_bot_missed_over_half_of_one(
    on_simcord, hours, anns
):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await begun(on_simcord, 2, days=1, games=2)
    await play(on_simcord, ann, message)
    await on_simcord.wait(DAY + 1)
    for each in hours:
        await on_simcord.restart(down_for=each * HOUR)
        await on_simcord.wait(HOUR)
    await play(on_simcord, ann, message)
    await on_simcord.press(bo, on_simcord.current(message), "Play")
    await on_simcord.wait(DAY)
    assert points(on_simcord, message) == {"Ann": anns, "Bo": 0}
    assert ("Your best game counts" in on_simcord.current(message).text) == (anns == 50)


async def test_a_league_that_ends_in_an_outage_keeps_its_results_and_has_one_podium(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=4)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.wait(DAY + 1)
    await play(on_simcord, on_simcord.bo, message)
    await on_simcord.wait(13 * HOUR)
    await on_simcord.restart(down_for=3 * DAY)
    assert points(on_simcord, message) == {"Ann": 50, "Bo": 50}
    assert "these games: 3, 4." in on_simcord.current(message).text
    assert len(podiums(on_simcord)) == 1


async def test_a_league_whose_start_fell_in_an_outage_begins_on_its_own_dates(on_simcord):
    message = await signed_up(on_simcord, on_simcord.people[:2], days=1, starts="in 30 min")
    start = time_after("starts", message)
    await on_simcord.restart(down_for=DAY + HOUR)
    [ping] = on_simcord.pings()
    assert ("game 2 of 5" in ping.text, time_after("until", ping)) == (True, start + 2 * DAY)


def told_of_a_restore(on_simcord):
    return [each for each in on_simcord.pings() if "restored from a backup" in each.text]


async def test_a_restore_voids_the_games_that_were_open_since_its_backup(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message = await begun(on_simcord, 2, days=1, games=4)
    end = time_after("ends", message)
    await play(on_simcord, ann, message)
    await on_simcord.wait(DAY + 1)
    await play(on_simcord, bo, message)
    begun_before = table_of(await on_simcord.press(ann, on_simcord.current(message), "Play"))
    backup = await backed_up(on_simcord)
    await on_simcord.wait(DAY)
    await play(on_simcord, bo, message)
    seen = set(on_simcord.sql("SELECT seed FROM tables"))
    await restore(on_simcord, backup)
    await on_simcord.restart()
    [told] = told_of_a_restore(on_simcord)
    assert ("void: 2, 3" in told.text, sorted(told.pinged)) == (True, [ann.id, bo.id])
    assert (await on_simcord.bot.tables.get(begun_before)).table.ending == "void"
    assert points(on_simcord, message) == {"Ann": 50, "Bo": 0}
    table_id = table_of(await on_simcord.press(bo, on_simcord.current(message), "Play"))
    assert seen.isdisjoint(on_simcord.sql("SELECT seed FROM tables WHERE id = ?", table_id))
    await play(on_simcord, bo, message)
    await on_simcord.wait(end - on_simcord.bot.now() + 1)
    assert points(on_simcord, message) == {"Ann": 50, "Bo": 50}
    assert (len(podiums(on_simcord)), len(told_of_a_restore(on_simcord))) == (1, 1)


async def test_a_restore_after_the_last_game_brings_no_second_podium(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=2)
    await play(on_simcord, on_simcord.bo, message)
    await on_simcord.wait(DAY + 1)
    backup = await backed_up(on_simcord)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.wait(DAY + 1)
    await restore(on_simcord, backup)
    assert "has closed" in (await on_simcord.press(on_simcord.bo, message, "Play")).text
    assert (len(podiums(on_simcord)), len(told_of_a_restore(on_simcord))) == (1, 1)


async def test_a_move_to_another_machine_voids_no_game(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=1)
    await play(on_simcord, on_simcord.ann, message)
    await restore(on_simcord, await backed_up(on_simcord), down_for=59 * 60)
    await on_simcord.wait(DAY)
    assert points(on_simcord, message) == {"Ann": 50, "Bo": 0}
    assert (len(podiums(on_simcord)), told_of_a_restore(on_simcord)) == (1, [])


async def test_a_game_can_be_closed_early_only_once_all_have_played(on_simcord):
    message = await begun(on_simcord, 2, days=2, games=2)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.use(
        on_simcord.moderator, message, f"begin-game:{message.action('manage')[7:]}:2"
    )
    await play(on_simcord, on_simcord.bo, message, seed=1)
    await on_simcord.press(on_simcord.moderator, on_simcord.current(message), "Close this game")
    after = on_simcord.current(message)
    assert sum(points(on_simcord, message).values()) == 50
    assert time_after("until", after) == time_after("ends", after) == time_after("ends", message)


async def test_removing_forgetting_and_cancelling(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    message, moderator = await begun(on_simcord, 4, days=1, games=3), on_simcord.moderator

    async def manage(control):
        question = await on_simcord.use(moderator, message, control)
        await on_simcord.use(moderator, question, question.yes)

    for person in (ann, bo):
        await play(on_simcord, person, message)
    await manage(f"remove-entrant:{message.action('manage')[7:]}:{ann.id}")
    assert "removed you" in (await on_simcord.press(ann, message, "Play")).text
    await on_simcord.confirmed(cy, "forget-me")
    await on_simcord.confirmed(moderator, "forget-me")
    assert on_simcord.sql("SELECT person FROM tournaments") == [(None,)]
    await on_simcord.wait(DAY + 1)
    assert points(on_simcord, message) == {"Bo": 67, "player": 0, "Dana": 0}
    table_id = table_of(await on_simcord.press(bo, on_simcord.current(message), "Play"))
    await manage(f"call-off:{message.action('manage')[7:]}")
    assert not on_simcord.bot.tables.is_open(table_id)
    assert "has closed" in (await on_simcord.press(bo, message, "Play")).text


async def test_the_open_game_is_offered_anywhere_until_it_is_begun(on_simcord):
    message = await begun(on_simcord, 2, days=1, name="Winter")
    other = on_simcord.env.create_guild()
    abroad, ann = other.create_text_channel("abroad"), other.add_member(on_simcord.ann.user)
    await on_simcord.env.settle()
    [game], listing = await unplayed(on_simcord, ann, "league", abroad)
    assert (game.title.name, round(game.closes_at)) == ("Winter", time_after("until", message))
    panel = await on_simcord.use(ann, listing, game.control)
    assert (panel.id, "Winter, game 1" in panel.text) == (listing.id, True)
    for person in (on_simcord.ann, on_simcord.cy):
        assert (await unplayed(on_simcord, person, "league"))[0] == []


async def test_no_tournament_is_played_at_a_turn_a_day(on_simcord):
    pace = on_simcord.bot.tree.get_command("tournament").get_parameter("pace")
    assert {each.value for each in pace.choices} == {"fast", "live"}


async def test_the_start_can_be_moved_until_it_begins_and_the_name_at_any_time(on_simcord):
    people, moderator = on_simcord.people[:2], on_simcord.moderator
    assert "No tournament" in (await on_simcord.slash(moderator, "tournament-edit", name="A")).text
    message = await signed_up(on_simcord, people, days=1, games=2, starts="in 30 min")
    assert "moderator" in (await on_simcord.slash(people[0], "tournament-edit", name="A")).text
    question = await on_simcord.slash(moderator, "tournament-edit", starts="in 90 min", name="Cup")
    assert on_simcord.pings() == []
    for _ in range(2):
        await on_simcord.press(moderator, question, "Move the start")
    await on_simcord.restart()
    [told], start = on_simcord.pings(), time_after("starts", message) + HOUR
    assert (told.pinged, time_after("Cup now starts", told)) == ([e.id for e in people], start)
    assert time_after("ends", on_simcord.current(message)) == start + 2 * DAY
    await on_simcord.wait(HOUR)
    assert "Game 1" not in on_simcord.current(message).text
    await on_simcord.wait(HOUR)
    late = await on_simcord.slash(moderator, "tournament-edit", starts="in 90 min")
    assert "only its name" in late.text
    await signed_up(on_simcord, [], "tournament", name="Another")
    which = await on_simcord.slash(moderator, "tournament-edit", name="**Vase**")
    await on_simcord.press(moderator, which, "1. Cup")
    assert on_simcord.current(message).text.startswith(r"## \*\*Vase")


@pytest.mark.parametrize(
    ("people", "options", "down_for", "words"),
    [
        (1, LIVE, 0, "two people"),
        (2, LIVE, 2 * HOUR, "away"),
        (2, {"days": 1, "games": 3}, 4 * DAY, "away"),
    ],
)
async def test_the_organiser_is_pinged_once_for_a_missed_start_and_can_set_another(
    on_simcord, people, options, down_for, words
):
    message = await signed_up(on_simcord, on_simcord.people[:people], starts="in 30 min", **options)
    await on_simcord.restart(down_for=down_for)
    await on_simcord.wait(HOUR)
    await on_simcord.press(on_simcord.cy, message, "Join")
    [ping] = on_simcord.pings()
    assert (ping.pinged, words in ping.text) == ([on_simcord.moderator.id], True)
    question = await on_simcord.slash(on_simcord.moderator, "tournament-edit", starts="in 30 min")
    await on_simcord.press(on_simcord.moderator, question, "Move the start")
    await on_simcord.wait(30 * 60 + 1)
    assert "Game 1 of 3" in on_simcord.current(message).text


async def test_play_on_the_ping_of_a_closed_game_shows_its_result_and_begins_nothing(on_simcord):
    await begun(on_simcord, 2, days=1, games=2)
    total = await play(on_simcord, on_simcord.ann, ping := on_simcord.pings()[-1])
    await on_simcord.wait(DAY + 1)
    answer = await on_simcord.press(on_simcord.bo, ping, "Play")
    assert ("Game 1 has closed" in answer.text, f"Ann {total}pt" in answer.text) == (True, True)
    assert on_simcord.sql("SELECT count(*) FROM attempts") == [(1,)]
    assert "Game 2 of 2" in (await on_simcord.press(on_simcord.bo, answer, "Standings")).text


async def test_a_moderator_who_plays_removes_no_rival(on_simcord):
    ann, moderator = on_simcord.ann, on_simcord.moderator
    message = await signed_up(on_simcord, [ann, moderator], days=1)
    await on_simcord.press(moderator, message, "Start")
    await on_simcord.press(moderator, message, "Leave")
    await on_simcord.wait(DAY + 1)  # Sitting a game out does not make them a referee.
    control = f"remove-entrant:{message.action('manage')[7:]}:{ann.id}"
    assert "not in it" in (await on_simcord.use(moderator, message, control)).text


async def remove(on_simcord, message, person):
    control = f"remove-entrant:{message.action('manage')[7:]}:{person.id}"
    question = await on_simcord.use(on_simcord.moderator, message, control)
    await on_simcord.use(on_simcord.moderator, question, question.yes)


async def test_someone_removed_in_mid_game_stops_playing_and_leaves_the_field(on_simcord):
    ann, bo, cy, dana = on_simcord.people[:4]
    message = await begun(on_simcord, 4, days=1, games=1)
    panel = await on_simcord.press(dana, message, "Play")
    await remove(on_simcord, message, dana)
    assert not on_simcord.bot.tables.is_open(table_of(panel))
    assert "Played: 0/3" in on_simcord.current(message).text
    for person in (ann, bo, cy):
        await play(on_simcord, person, message)
    await on_simcord.wait(DAY + 1)
    assert points(on_simcord, message) == {"Ann": 33, "Bo": 33, "Cy": 33}
    assert on_simcord.current(message).text.count("🥇") == 3
    assert (
        "of 3"
        in (
            await on_simcord.use(ann, panel, f"refresh:{table_of(on_simcord.private(ann)[-1])}")
        ).text
    )


async def test_two_missed_games_end_the_pings_until_the_next_is_played(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    message, bos_pings = await begun(on_simcord, 2, days=1, games=5), []
    for players in ([ann], [ann], [ann, bo], [ann]):
        for person in players:
            await play(on_simcord, person, message)
        for _ in range(2):
            await on_simcord.wait(DAY / 2 + 1)
            bos_pings.append(bo.id in on_simcord.public()[-1].pinged)
    assert bos_pings == [True, True, True, False, False, True, True, True]


async def test_the_standings_are_one_click_from_a_ping_a_panel_and_the_list_of_games(on_simcord):
    ann = on_simcord.ann
    await begun(on_simcord, 2, days=1, name="Winter")
    ways = [ping := on_simcord.pings()[-1], await on_simcord.slash(ann, "games")]
    panel = await on_simcord.press(ann, ping, "Play")
    ways += await on_simcord.press(ann, panel, "⋯"), await on_simcord.slash(ann, "games")
    await play(on_simcord, ann, ping)
    ways += on_simcord.private(ann)[-1], await on_simcord.slash(ann, "games")
    await on_simcord.wait(DAY / 2 + 1)
    for way in (*ways, on_simcord.pings()[-1]):
        assert (await on_simcord.press(ann, way, "Standings")).text.startswith("## Winter")


async def test_a_league_repeats_with_those_who_played_until_that_is_turned_off(on_simcord, killer):
    ann, bo, _, late = on_simcord.people[:4]
    message = await begun(on_simcord, 3, days=1, games=1, name="Winter 2026", repeat=True)
    for person in (ann, bo):
        await play(on_simcord, person, message, person.id)
    assert "from the next league" in (await on_simcord.press(late, message, "Join")).text
    await on_simcord.wait(DAY - 1)
    await killer.during(lambda: on_simcord.wait(2), within=14)
    [podium] = podiums(on_simcord)
    assert (podium, "**Winter 2026 \\#2**: game 1 of 1" in podium.text) == (
        on_simcord.public()[-1],
        True,
    )
    assert time_after("until", podium) == time_after("ends", message) + DAY
    after = await on_simcord.press(on_simcord.moderator, podium, "Next league")
    assert "\nAnn, Bo, Dana\n" in after.text
    menu = await on_simcord.press(on_simcord.moderator, after, "Manage…")
    await on_simcord.press(on_simcord.moderator, menu, "Stop repeating")
    await play(on_simcord, late, podium)
    await on_simcord.wait(3 * DAY)
    assert on_simcord.sql("SELECT is_open FROM tournaments") == [(0,), (0,)]
    assert "leagues won: 1" in (await on_simcord.slash(late, "stats")).text


async def test_next_league_opens_one_sign_up_and_only_for_a_moderator(on_simcord):
    message = await begun(on_simcord, 2, days=1, games=1)
    await play(on_simcord, on_simcord.ann, message)
    await on_simcord.wait(DAY + 1)
    [podium] = podiums(on_simcord)
    assert (
        "A moderator opens" in (await on_simcord.press(on_simcord.ann, podium, "Next league")).text
    )
    for person in (on_simcord.moderator, on_simcord.moderator, on_simcord.bo):
        assert (
            "**Players** 1/64\nAnn" in (await on_simcord.press(person, podium, "Next league")).text
        )
    assert "Start" in on_simcord.public()[-1].controls.values()
    assert on_simcord.sql("SELECT count(*) FROM tournaments") == [(2,)]


async def test_a_podium_that_was_refused_is_posted_later(on_simcord):
    await begun(on_simcord, 2, days=1, games=1)
    on_simcord.deny("send_messages")
    await on_simcord.wait(DAY + 60)
    on_simcord.deny()
    await on_simcord.wait(HOUR)
    assert len(podiums(on_simcord)) == 1


@pytest.mark.parametrize("was_away", [True, False])
async def test_a_league_that_nobody_played_repeats_only_if_the_bot_was_away(on_simcord, was_away):
    await begun(on_simcord, 2, days=1, games=1, repeat=True)
    await (on_simcord.restart(down_for=DAY + 1) if was_away else on_simcord.wait(DAY + 1))
    [podium] = podiums(on_simcord)
    assert ("Play" in podium.controls.values(), "I was away" in podium.text) == (was_away, was_away)
    assert ("does not repeat" in podium.text) is not was_away


async def test_a_game_that_is_called_off_is_in_nobodys_record(on_simcord):
    message = await begun(on_simcord, 2, days=1)
    for person in on_simcord.people[:2]:
        await play(on_simcord, person, message, person.id)
    control = f"yes:call-off-league:call-off:{message.action('manage')[7:]}"
    await on_simcord.use(on_simcord.moderator, message, control)
    assert (
        "League game"
        not in (await on_simcord.slash(on_simcord.bo, "stats", player=on_simcord.ann)).text
    )
