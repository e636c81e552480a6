"""The points given away: on a game's last panel, in rankings, and in /stats for their owner."""

import json
import re
from unittest.mock import AsyncMock

from typer.testing import CliRunner

from bot.ai.levels import Level
from bot.ai.players import choose, choose_for_total
from bot.cli.commands import app
from bot.infra.background import Background
from bot.infra.storage.errors import WriteError
from bot.tables.storage.store import open_store
from tests.features.daily.test_weeks import HOUR, set_zone
from tests.support.apart import play, play_daily, table_of
from tests.support.host import sql, used_database
from tests.support.on_simcord import DAY


async def play_a_game(on_simcord):
    """Return the figure on Ann's last panel, which her review must give too."""
    await on_simcord.wait(60)
    await on_simcord.begin(2)
    await on_simcord.finish()
    panel = on_simcord.private(on_simcord.ann)[-1]
    figure = re.search(r"You gave away ([\d.]+)pt", panel.text)[1]
    assert "luck" not in panel.text
    assert f"gave away {figure}pt" in (await on_simcord.press(on_simcord.ann, panel, "Review")).text
    return float(figure)


async def play_the_deal_by(on_simcord, person, policy):
    table_id = table_of(await on_simcord.slash(person, "daily"))
    with on_simcord.env._bot_scope():
        while (state := await on_simcord.bot.tables.get(table_id)).person_on_turn:
            move = policy(state.scene(person.id).view)
            await on_simcord.bot.tables.move(table_id, person.id, move, None)
    await on_simcord.env.settle()
    return state


def easily(view):
    return choose(view, Level.EASY, 0)


async def test_progress_grows_from_nothing_to_words_to_a_chart_and_a_position(on_simcord):
    ann = on_simcord.ann
    assert "progress" not in (await on_simcord.slash(ann, "stats")).text
    first = await play_a_game(on_simcord)
    stats = await on_simcord.slash(ann, "stats")
    assert (f"latest **{first:g}**" in stats.text, list(stats.files)) == (True, ["rating.png"])
    second = await play_a_game(on_simcord)
    await on_simcord.restart()
    stats = await on_simcord.slash(ann, "stats")
    assert f"latest **{second:g}**, average {round((first + second) / 2, 1):g}" in stats.text
    assert (stats.is_private, set(stats.files)) == (True, {"rating.png", "progress.png"})
    assert "you lose most on **" in stats.text
    assert "find a better move" in (await on_simcord.press(ann, stats, "Try one again")).text
    theirs = await on_simcord.slash(on_simcord.bo, "stats", player=ann)
    assert ("given away" in theirs.text, theirs.controls, list(theirs.files)) == (
        False,
        {},
        ["rating.png"],
    )
    await on_simcord.confirmed(ann, "forget-me")
    assert on_simcord.sql("SELECT count(person) FROM judgements") == [(2,)]


async def test_an_attempts_parts_add_up_and_reach_the_chart_once_its_cards_are_open(on_simcord):
    state = await play_the_deal_by(on_simcord, ann := on_simcord.ann, easily)
    line = r"(\d+) points. The coach averages (\d+); you gave away (\d+)"
    line += r", and luck (cost|saved)\D+(\d+)"
    for told in (on_simcord.private(ann)[-1], await on_simcord.slash(ann, "daily")):
        total, average, given, sign, luck = re.search(line, told.text).groups()
        luck = -int(luck) if sign == "saved" else int(luck)
        assert int(total) == state.game.totals[0] == int(average) + int(given) + luck
        assert int(given) > 5
    assert "given away" not in (await on_simcord.slash(ann, "stats")).text
    await on_simcord.wait(2 * DAY)
    assert "given away" in (await on_simcord.slash(ann, "stats")).text


async def test_par_is_the_coachs_total_and_a_record_reviews_as_its_game_did(on_simcord, tmp_path):
    state = await play_the_deal_by(on_simcord, on_simcord.ann, lambda v: choose_for_total(v, 0))
    assert state.game.totals[0] == state.table.par
    await play_the_deal_by(on_simcord, on_simcord.bo, lambda view: choose(view, Level.HARD, 0))
    await on_simcord.wait(2 * DAY)
    stored = [
        each for (each,) in on_simcord.sql("SELECT given_away FROM attempts ORDER BY attempt")
    ]
    assert stored[0] == 0 < stored[1]
    [record] = (await on_simcord.slash(on_simcord.bo, "replay")).files.values()
    (path := tmp_path / "game.json").write_bytes(record)
    reviewed = CliRunner().invoke(app, ["replay", "--review", "--json", str(path)])
    assert json.loads(reviewed.stdout)["given_away"][0] == stored[1]
    assert "Points given away:" in CliRunner().invoke(app, ["replay", "--review", str(path)]).stdout


async def test_a_set_keeps_the_par_that_its_first_attempt_had(on_simcord):
    await on_simcord.slash(on_simcord.ann, "daily")
    on_simcord.sql("UPDATE attempts SET par = 77")
    await on_simcord.restart()
    assert "par 77pt" in (await on_simcord.slash(on_simcord.bo, "daily")).text
    assert "Par, 77," in (await on_simcord.slash(on_simcord.bo, "leaderboard", period="daily")).text


async def test_the_figure_breaks_a_tie_and_names_the_sharpest_beside_the_winner(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    for person in (ann, bo, cy):
        await play_daily(on_simcord, person)
    for attempt, figures in enumerate(((20, 9.5), (20, 8), (30, 2.5)), 1):
        own = "table_id = (SELECT table_id FROM attempts WHERE attempt = ?)"
        on_simcord.sql(
            f"UPDATE entries SET total = ?, given_away = ? WHERE {own}", *figures, attempt
        )
    day = (await on_simcord.slash(ann, "leaderboard", period="daily")).text
    assert re.search(
        r"🥇 \*\*Bo.*gave away 8\n🥈 \*\*Ann.*gave away 9.5\n🥉 \*\*Cy[^·]*\n🎯 Sharpest: \*\*Cy",
        day,
    )
    assert "#1 Bo" in (await on_simcord.slash(ann, "leaderboard")).text


async def test_a_week_names_its_sharpest_once_two_have_played_five_days(on_simcord):
    await on_simcord.wait(4 * DAY + 12 * HOUR)
    await set_zone(on_simcord, "UTC")
    for day in range(5):
        assert "Sharpest" not in (await on_simcord.slash(on_simcord.ann, "leaderboard")).text
        await play_daily(on_simcord, on_simcord.ann, day)
        await play_the_deal_by(on_simcord, on_simcord.bo, lambda view: choose_for_total(view, 0))
        await on_simcord.wait(DAY)
    week = await on_simcord.slash(on_simcord.ann, "leaderboard")
    assert "Sharpest: **Bo**, who gave away 0pt a day" in week.text


async def test_a_duel_keeps_the_figures_to_itself_until_its_result(on_simcord):
    await on_simcord.slash(on_simcord.ann, "challenge", player=on_simcord.bo)
    [duel] = on_simcord.public()
    await play(on_simcord, on_simcord.ann, duel)
    assert "gave away" not in on_simcord.current(duel).text
    await play(on_simcord, on_simcord.bo, duel, seed=1)
    assert "🎯 Sharpest: **" in on_simcord.public()[-1].text


async def test_older_games_are_judged_in_the_background_and_a_damaged_one_is_left_out(on_simcord):
    figures = [await play_a_game(on_simcord) for _ in range(2)]
    await on_simcord.stop()
    as_before_the_upgrade(on_simcord)
    latest = "(SELECT table_id FROM unjudged ORDER BY wanted_at DESC LIMIT 1)"
    on_simcord.sql(f"UPDATE moves SET move = 'nonsense' WHERE number = 3 AND table_id = {latest}")
    posts = on_simcord.public()
    await on_simcord.start()
    await on_simcord.wait(5)
    stats = await on_simcord.slash(on_simcord.ann, "stats")
    assert (
        f"1 game\n🎯 Points given away: latest **{figures[0]:g}**" in stats.text,
        "⏳" in stats.text,
    ) == (True, False)
    assert on_simcord.public() == posts


async def test_the_upgrade_queues_each_game_that_was_played_out(tmp_path):
    async with open_store(path := used_database(tmp_path / "games.db", 12)):
        played = sql(path, "SELECT id FROM tables WHERE ending = 'played-out'")
    assert sql(path, "SELECT table_id FROM unjudged") == played != []


def as_before_the_upgrade(on_simcord):
    on_simcord.sql("INSERT INTO unjudged SELECT DISTINCT table_id, finished_at FROM judgements")
    on_simcord.sql("DELETE FROM judgements")
    for name in ("attempts", "entries"):
        on_simcord.sql(f"UPDATE {name} SET given_away = NULL")


async def test_a_set_that_closes_during_the_upgrade_judges_all_even_the_forgotten(on_simcord):
    await on_simcord.slash(on_simcord.cy, "challenge", days=1)
    for person in (on_simcord.ann, on_simcord.bo):
        await play(on_simcord, person, on_simcord.public()[0])
    await on_simcord.confirmed(on_simcord.bo, "forget-me")
    await on_simcord.stop()
    as_before_the_upgrade(on_simcord)
    await on_simcord.start(down_for=2 * DAY)
    result = on_simcord.public()[-1].text
    assert (result.count("🥇"), "🎯" in result) == (2, True)


async def test_the_judge_goes_on_after_the_disk_has_refused_it(on_simcord, monkeypatch):
    await on_simcord.begin(2)
    with monkeypatch.context() as patch:
        patch.setattr(
            on_simcord.bot.store.judgements, "save", AsyncMock(side_effect=WriteError("full"))
        )
        await on_simcord.finish()
    await on_simcord.wait(61)
    assert on_simcord.sql("SELECT count(*) FROM judgements") == [(2,)]


async def test_a_busy_bot_judges_an_attempt_at_once_and_a_table_later(on_simcord, monkeypatch):
    judged = "SELECT is_attempt FROM judgements ORDER BY is_attempt"
    await on_simcord.begin(2)
    with monkeypatch.context() as patch:
        patch.setattr(Background, "was_busy_within", lambda _, seconds: seconds > 0)
        await on_simcord.finish()
        await play_daily(on_simcord, on_simcord.cy)
        await on_simcord.wait(60)
        assert on_simcord.sql(judged) == [(1,)]
    await on_simcord.wait(15)
    assert on_simcord.sql(judged) == [(0,), (0,), (1,)]
    assert "gave away" in on_simcord.private(on_simcord.ann)[-1].text
