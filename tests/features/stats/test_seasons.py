import csv
import io

import pytest

from bot.features.stats.model import ExportedResult
from bot.features.stats.spreadsheet import Spreadsheet
from tests.support.apart import play
from tests.support.games import A_CHANNEL
from tests.support.people import ranked_person

DAY = 24 * 3600


async def rated_game(on_simcord, people=2):
    await on_simcord.begin(people)
    return await on_simcord.finish()


def score(on_simcord, month, name, games, points):
    person = ranked_person(on_simcord.database, on_simcord.guild.id, ord(name[0]), name)
    row = on_simcord.guild.id, month, person, games, points
    on_simcord.sql("INSERT INTO season_scores VALUES (?, ?, ?, ?, 1, 1, ?)", *row)


def names(seen):
    return [line.split("**")[1] for line in seen.text.splitlines() if " **" in line]


async def test_a_game_counts_in_its_month_and_for_all_time(on_simcord):
    state = await rated_game(on_simcord)
    winner = state.table.players[state.game.winners[0]].name
    month = await on_simcord.slash(on_simcord.ann, "leaderboard", period="this-month")
    assert f"**{winner}** 583" in month.text.splitlines()[2]
    await on_simcord.restart(down_for=31 * DAY)
    month = await on_simcord.slash(on_simcord.ann, "leaderboard", period="this-month")
    assert names(month) == []
    for label in ("2026-01", "All time"):
        assert names(await on_simcord.press(on_simcord.ann, month, label))[0] == winner


async def test_casual_games_and_games_that_all_quit_raise_nobody(on_simcord):
    await on_simcord.begin(casual=True)
    await on_simcord.finish()
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.ann, "leave")
    await on_simcord.confirmed(on_simcord.bo, "leave")
    assert all(points < 500 for (points,) in on_simcord.sql("SELECT score FROM season_scores"))


async def test_games_that_someone_quit_do_not_qualify_them(on_simcord):
    for _ in range(3):
        await on_simcord.begin()
        await on_simcord.confirmed(on_simcord.ann, "leave")
        await on_simcord.confirmed(on_simcord.bo, "leave")
    assert await on_simcord.cog("Statistics").seasons.podium(on_simcord.guild.id, "2026-01") == []


async def test_a_button_posts_the_table_without_its_controls(on_simcord):
    score(on_simcord, "2026-01", "Lucky", 1, 583)
    score(on_simcord, "2026-01", "Steady", 3, 560)
    page = await on_simcord.slash(on_simcord.ann, "leaderboard", period="this-month")
    await on_simcord.press(on_simcord.ann, page, "Post here")
    [post] = on_simcord.public()
    assert (names(post), post.controls) == (["Steady", "Lucky"], {})


@pytest.mark.parametrize("is_on", [True, False])
async def test_champions_are_announced_once_if_turned_on(on_simcord, is_on):
    score(on_simcord, "2026-01", "Lucky", 1, 900)
    score(on_simcord, "2026-01", "Steady", 3, 560)
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    await on_simcord.use(on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)])
    await on_simcord.press(
        on_simcord.moderator, page, f"Monthly champions: {'on' if is_on else 'off'}"
    )
    await on_simcord.restart(down_for=32 * DAY + 9 * 3600)
    await on_simcord.restart(down_for=DAY)
    assert [names(post) for post in on_simcord.public()] == [["Steady"]] * is_on


async def test_a_manager_exports_results(on_simcord):
    state = await rated_game(on_simcord)
    page = await on_simcord.slash(on_simcord.moderator, "leaderboard")
    assert not (await on_simcord.use(on_simcord.ann, page, page.action("export"))).files
    [data] = (await on_simcord.press(on_simcord.moderator, page, "Export CSV")).files.values()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    totals = dict(zip((each.name for each in state.table.players), state.game.totals, strict=True))
    assert {row["name"]: int(row["points"]) for row in rows} == totals


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "＝1", 'a";=1', "a\n=1"]
)
def test_no_name_is_a_formula_whatever_the_spreadsheet_splits_at(name):
    result = ExportedResult(
        0, "game", 1, name, 1, 2, 2, 0, 1000, 0, "lobby", None, None, "present", A_CHANNEL, True
    )
    (sheet := Spreadsheet("UTC")).add([result])
    text = sheet.encoded().decode("utf-8-sig")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


async def test_stats_give_rank_titles_and_the_record_against_the_asker(on_simcord):
    state = await rated_game(on_simcord)
    first = state.table.players[state.game.winners[0]].user_id
    winner, loser = sorted(on_simcord.people[:2], key=lambda person: person.id != first)
    on_simcord.sql("UPDATE season_scores SET games = 3")
    on_simcord.sql("UPDATE ratings SET games = 5")
    await on_simcord.restart(down_for=31 * DAY)
    theirs = (await on_simcord.slash(loser, "stats", player=winner)).text
    assert "rank 1" in theirs
    assert "months won: 1" in theirs
    assert "Against you: ahead 1, behind 0" in theirs
    own = (await on_simcord.slash(loser, "stats")).text
    assert "rank 2" in own
    assert "won:" not in own
    assert "Against you" not in own


async def test_stats_count_a_challenge_only_once_it_has_closed(on_simcord):
    ann, bo = on_simcord.ann, on_simcord.bo
    await on_simcord.slash(ann, "challenge")
    message = on_simcord.public()[-1]
    totals = {
        ann: await play(on_simcord, ann, message),
        bo: await play(on_simcord, bo, message, seed=1),
    }
    winner, loser = sorted(totals, key=totals.get)
    assert "Challenges" not in (await on_simcord.slash(loser, "stats", player=winner)).text
    await on_simcord.wait(4 * DAY)
    stats = await on_simcord.slash(loser, "stats", player=winner)
    assert "Challenges with you: ahead 1, behind 0" in stats.text
