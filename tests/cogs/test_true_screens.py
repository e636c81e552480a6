"""Screens agree with each other, and offer nothing that would be refused."""

import pytest

from tests.cogs.test_clocks import DAY
from tests.cogs.test_leaving import standings
from tests.cogs.test_who_may_see import exported_rows


async def forfeit(world):
    await world.begin()
    await world.confirmed(world.bo, "leave")
    await world.press(world.ann, world.panel(world.ann), "Take the win")


async def tournament_of(world, people, **options):
    await world.slash(world.moderator, "tournament", **options)
    [sign_up] = world.public()
    for person in people:
        await world.press(person, sign_up, "Join")
    await world.press(world.moderator, sign_up, "Start")
    return sign_up


def labels(seen):
    return set(seen.controls.values())


async def test_stats_leaderboards_and_export_count_the_same_games(world):
    await forfeit(world)
    await world.begin()
    await world.finish()
    await world.begin(casual=True)
    await world.finish()
    _, rows = await exported_rows(world)
    for person in (world.ann, world.bo):
        kinds = sorted(row["kind"] for row in rows if row["name"] == person.name)
        assert kinds == ["casual", "rated", "rated"]
        stats = (await world.slash(person, "stats")).text
        assert ("2 rated games" in stats, "of 3 games" in stats, "rank " in stats) == (
            True,
            True,
            False,
        )
        for period in ("all", "this-month"):
            page = (await world.slash(person, "leaderboard", period=period)).text
            [line] = (each for each in page.splitlines() if f"**{person.name}**" in each)
            assert "· 2 games · full 1/" in line


async def test_a_higher_provisional_rating_is_set_apart_and_explained(world):
    await forfeit(world)
    world.sql("UPDATE ratings SET games = 5 WHERE shown < 1000")
    lines = (await world.slash(world.ann, "leaderboard")).text.splitlines()
    assert lines[1:4] == [
        "🥇 **Bo** 947 · 1 game",
        "**Not ranked yet**",
        "- **Ann** 1,000 · 1 game · full 0/5",
    ]
    assert "A place takes 5 full games" in lines[-1]


async def test_the_month_menu_offers_only_months_that_have_games(world):
    await forfeit(world)
    await world.restart(down_for=62 * DAY)
    page = await world.slash(world.ann, "leaderboard")
    assert {each for each in labels(page) if each[:2] in ("20", "Th")} == {"2026-01"}


async def test_the_export_tells_how_a_game_ended_and_why_a_place_differs(world):
    await world.begin()
    question = await world.slash(world.moderator, "unseat", player=world.bo)
    assert "their rating falls" in question.text
    await world.use(world.moderator, question, question.yes)
    await world.press(world.ann, world.panel(world.ann), "Take the win")
    assert "removed by a moderator" in standings(world).text
    _, rows = await exported_rows(world)
    told = {row["name"]: (row["kind"], row["ending"], row["place_reason"]) for row in rows}
    assert told == {
        "Ann": ("rated", "forfeit", "won-by-forfeit"),
        "Bo": ("rated", "forfeit", "unseated"),
    }
    assert {row["user_id"] for row in rows} == {f"'{world.ann.id}", f"'{world.bo.id}"}
    assert {(row["finished"][:16], row["time_zone"]) for row in rows} == {
        ("2026-01-01 00:00", "UTC")
    }


async def test_stats_show_daily_deals_and_no_average_of_no_rounds(world):
    await world.slash(world.cy, "daily")
    await world.finish_in_private(world.cy, await world.private_game(world.cy))
    assert "Review and Replay open <t:" in world.private(world.cy)[-1].text
    stats = (await world.slash(world.cy, "stats")).text
    assert ("Daily deals finished here: 1" in stats, "No finished" in stats) == (True, False)
    await forfeit(world)
    assert "a round ·" not in (await world.slash(world.bo, "stats")).text


async def test_a_lobby_shows_the_terms_that_its_host_chose(world):
    lobby = await world.slash(world.ann, "easypeasy", pace="daily", thread=False)
    assert "**Rated** · Daily, 24 h a turn" in lobby.text
    assert "Until a second person joins" in lobby.text


async def test_only_who_could_end_a_table_or_join_it_is_offered_that(world):
    lobby = await world.slash(world.ann, "easypeasy")
    for person in (world.bo, world.cy):
        await world.press(person, lobby, "Join")
    await world.confirmed(world.moderator, "unseat", player=world.cy)
    refusal = await world.press(world.cy, lobby, "Join")
    assert ("cannot join it again" in refusal.text, "Join" in labels(refusal)) == (True, False)
    await world.press(world.ann, lobby, "Start")
    for person, may_end in ((world.cy, False), (world.ann, False), (world.moderator, True)):
        more = await world.press(person, world.board(), "More…")
        assert ("End the table" in labels(more)) == may_end


async def test_pings_go_when_their_offers_lapse(world):
    lobby = await world.slash(world.ann, "easypeasy", pace="untimed")
    assert "invited" in (await world.slash(world.ann, "easypeasy", invite=world.cy)).text
    await world.press(world.bo, lobby, "Join")
    await world.wait(61)
    assert [labels(each) for each in world.pings()] == [{"Join"}, {"Start"}]
    await world.restart()
    await world.press(world.ann, lobby, "Start")
    assert world.pings() == []
    await world.confirmed(world.bo, "leave")
    assert "take the win" in world.pings()[-1].text
    await world.slash(world.bo, "join")
    assert world.pings() == []


async def test_standings_follow_nicknames_in_full_and_give_medals_only_at_the_end(world):
    overview = await tournament_of(world, world.people[:6], games=1, pace="daily")
    world.backend.get_guild(world.guild.id).members[world.ann.id].nick = "Christopher Robin"
    await world.slash(world.ann, "stats")
    first, second = world.channel.threads
    for thread in (first, second):
        for person in world.people[:6]:
            await world.slash(person, "hand", thread)
    await world.finish(first)
    text = world.current(overview).text
    assert ("Christopher Robin" in text, "🥇" in text) == (True, False)
    await world.finish(second)
    assert "🥇" in world.current(overview).text


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_game_that_a_moderator_closes_costs_its_stayers_nothing(world, has_played):
    overview = await tournament_of(world, world.people[:2])
    [thread] = world.channel.threads
    for person in world.people[:2]:
        await world.slash(person, "hand", thread)
    await world.play_until(lambda state: state.game.results or not has_played, thread)
    menu = await world.press(world.moderator, world.current(overview), "Manage…")
    question = await world.press(world.moderator, menu, "Table 1")
    await world.use(world.moderator, question, question.yes)
    assert world.sql("SELECT min(score), count(*) FROM season_scores") == [(500, 2)]
    assert world.sql("SELECT min(shown) FROM ratings") == [(1000,)]


async def test_forget_me_says_first_that_posted_messages_keep_the_name(world):
    assert "keep your name" in (await world.slash(world.ann, "forget-me")).text
