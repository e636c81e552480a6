"""Screens agree with each other, and offer nothing that would be refused."""

import csv
import io

import pytest

from tests.cogs.test_clocks import DAY, play_on
from tests.cogs.test_leaving import let_all_move, standings
from tests.cogs.test_who_may_see import exported_rows


async def forfeit(on_simcord):
    await on_simcord.begin()
    await let_all_move(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")


async def tournament_of(on_simcord, people, **options):
    await on_simcord.slash(on_simcord.moderator, "tournament", **options)
    [sign_up] = on_simcord.public()
    for person in people:
        await on_simcord.press(person, sign_up, "Join")
    await on_simcord.press(on_simcord.moderator, sign_up, "Start")
    return sign_up


def labels(seen):
    return set(seen.controls.values())


async def test_stats_leaderboards_and_export_count_the_same_games(on_simcord):
    await forfeit(on_simcord)
    await on_simcord.begin()
    await on_simcord.finish()
    await on_simcord.begin(casual=True)
    await on_simcord.finish()
    _, rows = await exported_rows(on_simcord)
    for person in (on_simcord.ann, on_simcord.bo):
        kinds = sorted(row["kind"] for row in rows if row["name"] == person.name)
        assert kinds == ["casual", "rated", "rated"]
        stats = (await on_simcord.slash(person, "stats")).text
        assert ("2 rated games" in stats, "of 3 games" in stats, "rank " in stats) == (
            True,
            True,
            False,
        )
        for period in ("all", "this-month"):
            page = (await on_simcord.slash(person, "leaderboard", period=period)).text
            [line] = (each for each in page.splitlines() if f"**{person.name}**" in each)
            assert "· 2 games · full 1/" in line


async def test_a_higher_provisional_rating_is_set_apart_and_explained(on_simcord):
    await forfeit(on_simcord)
    on_simcord.sql("UPDATE ratings SET games = 5 WHERE shown < 1000")
    lines = (await on_simcord.slash(on_simcord.ann, "leaderboard")).text.splitlines()
    assert lines[1:4] == [
        "🥇 **Bo** 947 · 1 game",
        "**Not ranked yet**",
        "- **Ann** 1,000 · 1 game · full 0/5",
    ]
    assert "A place takes 5 full games" in lines[-1]


async def test_the_month_menu_offers_only_months_that_have_games(on_simcord):
    await forfeit(on_simcord)
    await on_simcord.restart(down_for=62 * DAY)
    page = await on_simcord.slash(on_simcord.ann, "leaderboard")
    assert {each for each in labels(page) if each[:2] in ("20", "Th")} == {"2026-01", "This week"}


async def test_the_export_tells_how_a_game_ended_and_why_a_place_differs(on_simcord):
    await on_simcord.begin()
    await let_all_move(on_simcord)
    question = await on_simcord.slash(on_simcord.moderator, "unseat", player=on_simcord.bo)
    assert "their rating falls" in question.text
    await on_simcord.use(on_simcord.moderator, question, question.yes)
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Take the win")
    assert "removed by a moderator" in standings(on_simcord).text
    _, rows = await exported_rows(on_simcord)
    told = {row["name"]: (row["kind"], row["ending"], row["place_reason"]) for row in rows}
    assert told == {
        "Ann": ("rated", "forfeit", "won-by-forfeit"),
        "Bo": ("rated", "forfeit", "unseated"),
    }
    assert {row["user_id"] for row in rows} == {f"'{on_simcord.ann.id}", f"'{on_simcord.bo.id}"}
    assert {(row["finished"][:16], row["time_zone"]) for row in rows} == {
        ("2026-01-01 00:00", "UTC")
    }


async def test_stats_show_daily_deals_and_no_average_of_no_rounds(on_simcord):
    await on_simcord.slash(on_simcord.cy, "daily")
    await on_simcord.finish_in_private(on_simcord.cy, await on_simcord.private_game(on_simcord.cy))
    assert "Review and Replay open <t:" in on_simcord.private(on_simcord.cy)[-1].text
    stats = (await on_simcord.slash(on_simcord.cy, "stats")).text
    assert ("**Daily deal**: won 0 of 1 game" in stats, "No finished" in stats) == (True, False)
    await forfeit(on_simcord)
    assert "a round ·" not in (await on_simcord.slash(on_simcord.bo, "stats")).text


async def test_a_lobby_shows_the_game_as_it_would_start_now_and_with_company(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", pace="daily", thread=False)
    assert "**Casual** · Untimed\n-# 3 rounds · Hints: on" in lobby.text
    assert "Once a second person joins: Rated · A turn a day" in lobby.text


async def test_only_who_could_end_a_table_or_join_it_is_offered_that(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    for person in (on_simcord.bo, on_simcord.cy):
        await on_simcord.press(person, lobby, "Join")
    await on_simcord.confirmed(on_simcord.moderator, "unseat", player=on_simcord.cy)
    refusal = await on_simcord.press(on_simcord.cy, lobby, "Join")
    assert ("cannot join it again" in refusal.text, "Join" in labels(refusal)) == (True, False)
    await on_simcord.press(on_simcord.ann, lobby, "Start")
    for person, may_end in (
        (on_simcord.cy, False),
        (on_simcord.ann, False),
        (on_simcord.moderator, True),
    ):
        more = await on_simcord.press(person, on_simcord.board(), "More…")
        assert ("End the table" in labels(more)) == may_end


async def test_pings_go_when_their_buttons_are_spent(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy", pace="untimed")
    assert (
        "invited"
        in (await on_simcord.slash(on_simcord.ann, "easypeasy", invite=on_simcord.cy)).text
    )
    await on_simcord.press(on_simcord.bo, lobby, "Join")
    await on_simcord.wait(61)
    assert [labels(each) for each in on_simcord.pings()] == [
        {"Join", "Decline", "Withdraw"},
        {"Start"},
    ]
    await on_simcord.restart()
    await on_simcord.press(on_simcord.ann, lobby, "Start")
    assert on_simcord.pings() == []
    await on_simcord.confirmed(on_simcord.bo, "leave")
    assert "take the win" in on_simcord.pings()[-1].text
    await play_on(on_simcord)
    await on_simcord.slash(on_simcord.bo, "join")
    assert on_simcord.pings() == []


async def test_standings_follow_nicknames_in_full_and_give_medals_only_at_the_end(on_simcord):
    overview = await tournament_of(on_simcord, on_simcord.people[:6], games=1)
    on_simcord.backend.get_guild(on_simcord.guild.id).members[
        on_simcord.ann.id
    ].nick = "Christopher Robin"
    await on_simcord.slash(on_simcord.ann, "stats")
    first, second = on_simcord.channel.threads
    for thread in (first, second):
        for person in on_simcord.people[:6]:
            await on_simcord.slash(person, "hand", thread)
    await on_simcord.finish(first)
    text = on_simcord.current(overview).text
    assert ("Christopher Robin" in text, "🥇" in text) == (True, False)
    await on_simcord.finish(second)
    assert "🥇" in on_simcord.current(overview).text


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_game_that_a_moderator_closes_counts_only_after_a_round(on_simcord, has_played):
    overview = await tournament_of(on_simcord, on_simcord.people[:2])
    [thread] = on_simcord.channel.threads
    for person in on_simcord.people[:2]:
        await on_simcord.slash(person, "hand", thread)
    await on_simcord.play_until(lambda state: state.game.results or not has_played, thread)
    menu = await on_simcord.press(on_simcord.moderator, on_simcord.current(overview), "Manage…")
    question = await on_simcord.press(on_simcord.moderator, menu, "Bo, Ann")
    await on_simcord.use(on_simcord.moderator, question, question.yes)
    assert on_simcord.sql("SELECT count(*) FROM results") == [(2 * has_played,)]
    scores = on_simcord.sql("SELECT min(score), count(*) FROM season_scores")
    assert scores == [(500, 2) if has_played else (None, 0)]
    assert on_simcord.sql("SELECT min(shown) FROM ratings") == [(1000 if has_played else None,)]


async def test_forget_me_says_first_that_posted_messages_keep_the_name(on_simcord):
    assert "keep your name" in (await on_simcord.slash(on_simcord.ann, "forget-me")).text


async def test_an_export_has_a_nameless_line_for_a_forgotten_winner_and_blocks_no_stats(on_simcord):
    players, moderator = await on_simcord.begin(), on_simcord.moderator
    state = await on_simcord.finish()
    [seat] = state.game.winners
    [winner] = (each for each in players if each.id == state.table.players[seat].user_id)
    await on_simcord.confirmed(winner, "forget-me")
    page = await on_simcord.slash(moderator, "leaderboard")
    [data] = (await on_simcord.press(moderator, page, "Export CSV")).files.values()
    rows = {row["place"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    first = [rows["1"][each] for each in ("user_id", "name", "points", "kind")]
    assert (first, len(rows)) == (["", "", str(state.game.totals[seat]), "rated"], 2)
    await on_simcord.press(moderator, page, "Post here")
    assert (await on_simcord.slash(moderator, "stats")).text.startswith("### Mod")


async def test_screens_about_another_person_or_place_speak_of_them(on_simcord):
    await on_simcord.slash(on_simcord.moderator, "settings", timezone="Asia/Tokyo")
    await on_simcord.begin()
    await on_simcord.finish()
    stats = await on_simcord.slash(on_simcord.cy, "stats", player=on_simcord.ann)
    assert ("Not ranked yet" in stats.text, "you" in stats.text.lower()) == (True, False)
    [label] = (
        e
        for e in (await on_simcord.slash(on_simcord.ann, "replay")).controls.values()
        if "place" in e
    )
    assert label.startswith("2026-01-01 09:00 JST")


async def test_a_checkup_says_when_the_settings_allow_no_table_here(on_simcord):
    moderator, other = on_simcord.moderator, on_simcord.guild.create_text_channel("other")
    await on_simcord.use(
        moderator, await on_simcord.slash(moderator, "settings"), "channels", [str(other.id)]
    )
    await on_simcord.slash(moderator, "checkup")
    while "Yes" in (message := on_simcord.private(moderator)[-1]).controls.values():
        await on_simcord.press(moderator, message, "Yes")
    assert ("Tables cannot open here" in message.text, "works here" in message.text) == (
        True,
        False,
    )


async def test_a_win_over_the_stand_in_of_someone_who_never_moved_goes_by_score(on_simcord):
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.press(on_simcord.ann, on_simcord.panel(on_simcord.ann), "Play on")
    while (state := await on_simcord.state()).table.status.is_open:
        panel = await on_simcord.past_the_scores(on_simcord.ann)
        await on_simcord.use(
            on_simcord.ann, panel, panel.moves.get("draw") or min(panel.moves.values())
        )
    assert state.table.seat_of(on_simcord.ann.id) not in state.game.winners
    assert "won 0 of 1" in (await on_simcord.slash(on_simcord.ann, "stats")).text
