import csv
import io

import pytest

from bot.features.stats.export import as_csv
from bot.features.stats.model import ExportedResult
from tests.support.games import A_CHANNEL
from tests.support.people import ranked_person

DAY = 24 * 3600


async def rated_game(world, people=2):
    await world.begin(people)
    return await world.finish()


def score(world, month, name, games, points):
    person = ranked_person(world.database, world.guild.id, ord(name[0]), name)
    row = world.guild.id, month, person, games, points
    world.sql("INSERT INTO season_scores VALUES (?, ?, ?, ?, 1, 1, ?)", *row)


def names(seen):
    return [line.split("**")[1] for line in seen.text.splitlines() if " **" in line]


async def test_a_game_counts_in_its_month_and_for_all_time(world):
    state = await rated_game(world)
    winner = state.table.players[state.game.winners[0]].name
    month = await world.slash(world.ann, "leaderboard", period="this-month")
    assert f"**{winner}** 583" in month.text.splitlines()[2]
    await world.restart(down_for=31 * DAY)
    month = await world.slash(world.ann, "leaderboard", period="this-month")
    assert names(month) == []
    for label in ("2026-01", "All time"):
        assert names(await world.press(world.ann, month, label))[0] == winner


async def test_casual_games_and_games_that_all_quit_raise_nobody(world):
    await world.begin(casual=True)
    await world.finish()
    await world.begin()
    await world.confirmed(world.ann, "leave")
    await world.confirmed(world.bo, "leave")
    assert all(points < 500 for (points,) in world.sql("SELECT score FROM season_scores"))


async def test_games_that_someone_quit_do_not_qualify_them(world):
    for _ in range(3):
        await world.begin()
        await world.confirmed(world.ann, "leave")
        await world.confirmed(world.bo, "leave")
    assert await world.cog("Statistics").seasons.podium(world.guild.id, "2026-01") == []


async def test_a_button_posts_the_table_without_its_controls(world):
    score(world, "2026-01", "Lucky", 1, 583)
    score(world, "2026-01", "Steady", 3, 560)
    page = await world.slash(world.ann, "leaderboard", period="this-month")
    await world.press(world.ann, page, "Post here")
    [post] = world.public()
    assert (names(post), post.controls) == (["Steady", "Lucky"], {})


@pytest.mark.parametrize("is_on", [True, False])
async def test_champions_are_announced_once_if_turned_on(world, is_on):
    score(world, "2026-01", "Lucky", 1, 900)
    score(world, "2026-01", "Steady", 3, 560)
    page = await world.slash(world.moderator, "settings", timezone="UTC")
    await world.use(world.moderator, page, "news-channel", [str(world.channel.id)])
    await world.press(world.moderator, page, f"Monthly champions: {'on' if is_on else 'off'}")
    await world.restart(down_for=32 * DAY)
    await world.restart(down_for=DAY)
    assert [names(post) for post in world.public()] == [["Steady"]] * is_on


async def test_a_manager_exports_results(world):
    state = await rated_game(world)
    page = await world.slash(world.moderator, "leaderboard")
    assert not (await world.use(world.ann, page, page.action("export"))).files
    [data] = (await world.press(world.moderator, page, "Export CSV")).files.values()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    totals = dict(zip((each.name for each in state.table.players), state.game.totals, strict=True))
    assert {row["name"]: int(row["points"]) for row in rows} == totals


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "＝1", 'a";=1', "a\n=1"]
)
def test_no_name_is_a_formula_whatever_the_spreadsheet_splits_at(name):
    result = ExportedResult(
        0, "game", 1, name, 1, 2, 2, 0, 1000, 0, "lobby", None, None, "present", 0, A_CHANNEL
    )
    text = as_csv([result], "UTC").decode("utf-8-sig")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


async def test_stats_give_rank_titles_and_the_record_against_the_asker(world):
    state = await rated_game(world)
    first = state.table.players[state.game.winners[0]].user_id
    winner, loser = sorted(world.people[:2], key=lambda person: person.id != first)
    world.sql("UPDATE season_scores SET games = 3")
    world.sql("UPDATE ratings SET games = 5")
    await world.restart(down_for=31 * DAY)
    theirs = (await world.slash(loser, "stats", player=winner)).text
    assert "rank 1" in theirs
    assert "Months won: 1" in theirs
    assert "Against you: ahead 1, behind 0" in theirs
    own = (await world.slash(loser, "stats")).text
    assert "rank 2" in own
    assert "won:" not in own
    assert "Against you" not in own
