"""The accuracy and the points against par that /stats shows to their owner."""

import asyncio
import re

from bot.features.history import archive
from bot.table_ui.screens.phrases import signed


async def play_a_game(on_simcord):
    """Returns the accuracy in Ann's review of it."""
    await on_simcord.wait(60)
    await on_simcord.begin(2)
    for _ in range(2):
        await on_simcord.finish_turn()
    table = (await on_simcord.finish()).table
    review = await on_simcord.use(on_simcord.ann, on_simcord.public()[-1], f"review:{table.id}")
    return re.search(r"Accuracy (\d+)%", review.text)[1]


async def play_the_daily_deal(on_simcord):
    """Returns Ann's points against par."""
    panel = await on_simcord.slash(on_simcord.ann, "daily")
    table_id = await on_simcord.private_game(on_simcord.ann)
    await on_simcord.use(on_simcord.ann, panel, min(panel.moves.values()))
    await on_simcord.finish_in_private(on_simcord.ann, table_id)
    state = await on_simcord.bot.tables.get(table_id)
    return signed(state.game.totals[state.table.seat_of(on_simcord.ann.id)] - state.table.par)


async def test_progress_grows_from_nothing_to_words_to_a_chart(on_simcord):
    ann = on_simcord.ann
    assert "progress" not in (await on_simcord.slash(ann, "stats")).text
    first = await play_a_game(on_simcord)
    stats = await on_simcord.slash(ann, "stats")
    assert f"Accuracy: **{first}%**" in stats.text
    assert list(stats.files) == ["rating.png"]
    second = await play_a_game(on_simcord)
    stats = await on_simcord.slash(ann, "stats")
    assert f"-# {first}%, {second}%\n" in stats.text
    assert "To par" not in stats.text
    assert (stats.is_private, set(stats.files)) == (True, {"rating.png", "progress.png"})


async def test_an_open_deal_counts_against_par_for_its_player_alone(on_simcord):
    over = await play_the_daily_deal(on_simcord)
    own = await on_simcord.slash(on_simcord.ann, "stats")
    assert f"To par: **{over}**" in own.text
    for player in (on_simcord.ann, on_simcord.bo):
        seen = await on_simcord.slash(on_simcord.bo, "stats", player=player)
        assert not re.search("Accuracy|To par|Going over", seen.text)
        assert not seen.files


async def test_a_game_is_reviewed_once_and_only_after_stats_has_answered(on_simcord, monkeypatch):
    await play_a_game(on_simcord)
    judge, shown = archive.judge, []

    def noting(view, move):
        shown.append((view.move_number, on_simcord.private(on_simcord.ann)[-1].text))
        return judge(view, move)

    monkeypatch.setattr(archive, "judge", noting)
    await on_simcord.slash(on_simcord.ann, "stats")
    assert "Going over" not in (await on_simcord.slash(on_simcord.ann, "stats")).text
    assert len(shown) == len(dict(shown)) > 10
    assert all("Rating" in text and "Going over" in text for _, text in shown)


async def test_a_game_given_up_at_once_and_an_unreadable_one_are_left_out(on_simcord):
    await play_a_game(on_simcord)
    on_simcord.sql("UPDATE moves SET move = 'nonsense' WHERE number = 3")
    await on_simcord.restart(down_for=5)
    await on_simcord.begin(2)
    for _ in range(2):
        await on_simcord.finish_turn()
    await on_simcord.confirmed(on_simcord.ann, "leave")
    await on_simcord.finish()
    stats = await on_simcord.slash(on_simcord.ann, "stats")
    assert "of 2 games" in stats.text
    assert not re.search("Accuracy|Going over", stats.text)


async def test_whoever_is_forgotten_has_no_progress(on_simcord):
    await play_a_game(on_simcord)
    assert "Accuracy" in (await on_simcord.slash(on_simcord.ann, "stats")).text
    await on_simcord.confirmed(on_simcord.ann, "forget-me")
    assert "Accuracy" not in (await on_simcord.slash(on_simcord.ann, "stats")).text


async def test_requests_that_cross_share_one_review(on_simcord, monkeypatch):
    await play_a_game(on_simcord)
    cog, judge, judged = on_simcord.cog("Statistics"), archive.judge, []
    monkeypatch.setattr(archive, "judge", lambda *both: judged.append(both[0]) or judge(*both))
    seats = await cog.seasons.figures.latest_seats(on_simcord.ann.id)
    first, second = await asyncio.gather(*(cog.progress.forms(seats) for _ in range(2)))
    assert first == second != []
    assert len(judged) == len({view.move_number for view in judged})
