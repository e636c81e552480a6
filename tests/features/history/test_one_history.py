"""Attempts at shared deals are in /replay, /stats and the export, once their cards may be seen."""

import pytest

from bot.features.stats import export
from tests.cogs.test_who_may_see import exported_rows, hide
from tests.features.daily.test_weeks import HOUR, elsewhere, set_zone
from tests.features.leagues.test_leagues import begun
from tests.support.apart import finish, play, play_daily, table_of
from tests.support.on_simcord import DAY

KINDS = {"daily": "Daily deal", "challenge": "Challenge", "league": "League game"}


async def both_play(on_simcord, kind):
    """Return Ann's and Bo's totals, from a set that stays open for at least a day."""
    people = on_simcord.ann, on_simcord.bo
    if kind == "daily":
        return [await play_daily(on_simcord, each, seed) for seed, each in enumerate(people)]
    if kind == "league":
        message = await begun(on_simcord, 2, days=1, games=3)
    else:
        await on_simcord.slash(on_simcord.ann, "challenge", days=1)
        message = on_simcord.public()[-1]
    return [await play(on_simcord, each, message, seed) for seed, each in enumerate(people)]


@pytest.mark.parametrize("kind", KINDS)
async def test_an_attempt_is_a_game_like_any_other_once_its_cards_may_be_seen(on_simcord, kind):
    ann, bo = on_simcord.ann, on_simcord.bo
    anns, bos = await both_play(on_simcord, kind)
    assert anns != bos
    assert "no finished games" in (await on_simcord.slash(ann, "replay", player=bo)).text
    assert (await exported_rows(on_simcord))[1] == []
    stats = await on_simcord.slash(ann, "stats", player=bo)
    assert (f"{bos}pt a game" in stats.text, "won 1" in stats.text) == (kind == "daily", False)
    await on_simcord.wait(3 * DAY)
    own, theirs = (
        await on_simcord.slash(ann, "replay"),
        await on_simcord.slash(ann, "replay", player=bo),
    )
    assert (f"⛳ {anns}pt" in own.text, f"⛳ {bos}pt" in theirs.text, bool(theirs.files)) == (
        True,
    ) * 3
    [label] = (each for each in theirs.controls.values() if each.startswith("2026"))
    assert label.endswith(f"{KINDS[kind]} · place {1 + (bos > anns)} of 2 · {bos}pt")
    compared = await on_simcord.press(ann, theirs, "Compare")
    assert (f"**Ann** {anns}pt" in compared.text, f"**Bo** {bos}pt" in compared.text) == (
        True,
        True,
    )
    assert (await on_simcord.press(ann, compared, "Replay Bo")).files.keys() == theirs.files.keys()
    stats = await on_simcord.slash(ann, "stats", player=bo)
    assert f"**{KINDS[kind]}**: won {int(bos < anns)} of 1 game · {bos}pt a game" in stats.text
    _, rows = await exported_rows(on_simcord)
    assert {
        (r["name"], r["kind"], r["points"], r["place"], r["players"], r["rating"]) for r in rows
    } == {
        ("Ann", kind, str(anns), str(1 + (anns > bos)), "2", ""),
        ("Bo", kind, str(bos), str(1 + (bos > anns)), "2", ""),
    }
    assert (len({row["game"] for row in rows}), on_simcord.sql("SELECT * FROM ratings")) == (1, [])


async def test_a_daily_deal_is_seen_only_in_the_servers_that_rank_it(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    for person in (bo, cy):
        member, channel = await elsewhere(on_simcord, person, "UTC")
        await play_daily(on_simcord, member, channel=channel)
    await on_simcord.slash(cy, "daily")
    await play_daily(on_simcord, ann, seed=1)
    await on_simcord.wait(2 * DAY)
    bos, cys, _ = (
        each for (each,) in on_simcord.sql("SELECT table_id FROM attempts ORDER BY attempt")
    )
    own = await on_simcord.slash(ann, "replay")
    for way in ("record", "compare-game"):
        assert "Bo" not in (await on_simcord.use(ann, own, f"{way}:{bos}")).text
        assert "Cy" in (await on_simcord.use(ann, own, f"{way}:{cys}")).text
    assert "Compare" not in (await on_simcord.use(bo, own, f"record:{bos}")).controls.values()
    assert {row["name"] for row in (await exported_rows(on_simcord))[1]} == {"Ann", "Cy"}


async def test_those_who_play_in_direct_messages_see_nothing_of_each_other(on_simcord):
    for person in (on_simcord.bo, on_simcord.ann):
        await person.user.slash("daily")
        await finish(on_simcord, await on_simcord.private_game(person))
    await on_simcord.wait(2 * DAY)
    await on_simcord.ann.user.slash("replay")
    own = on_simcord.answer_to(on_simcord._last_interaction())
    assert (bool(own.files), "Compare" in own.controls.values()) == (True, False)
    assert not any("place" in each for each in own.controls.values())
    [(bos,)] = on_simcord.sql("SELECT table_id FROM attempts WHERE attempt = 1")
    assert not (await on_simcord.use(on_simcord.ann, own, f"record:{bos}")).files


async def test_a_challenge_in_a_hidden_channel_is_seen_only_by_its_players(on_simcord):
    ann, bo, cy = on_simcord.people[:3]
    channel = on_simcord.guild.create_text_channel("secret")
    hide(on_simcord, channel, cy, on_simcord.moderator)
    await on_simcord.env.settle()
    await on_simcord.slash(ann, "challenge", channel, player=bo)
    for person in (ann, bo):
        await play(on_simcord, person, on_simcord.public(channel)[0])
    assert (await on_simcord.slash(ann, "replay", player=bo)).files
    assert not (await on_simcord.slash(cy, "replay", player=bo)).files
    assert (await exported_rows(on_simcord))[1] == []


async def test_giving_up_is_listed_without_a_score(on_simcord):
    await play_daily(on_simcord, on_simcord.bo)
    table_id = table_of(await on_simcord.slash(on_simcord.ann, "daily"))
    await on_simcord.confirmed(on_simcord.ann, "leave")
    await on_simcord.wait(2 * DAY)
    own = await on_simcord.slash(on_simcord.ann, "replay")
    assert own.controls[f"game-of:{on_simcord.ann.id}:{table_id}"].endswith(
        "place 2 of 2 · no score"
    )
    [row] = (each for each in (await exported_rows(on_simcord))[1] if each["name"] == "Ann")
    assert (row["points"], row["place"], row["place_reason"]) == ("", "2", "left")


async def test_a_game_stays_in_the_month_in_which_it_was_counted(on_simcord):
    await set_zone(on_simcord, "Europe/Paris")
    await on_simcord.wait(30 * DAY + 20 * HOUR)
    await on_simcord.begin()
    await on_simcord.finish()
    await on_simcord.wait(60)
    await set_zone(on_simcord, "Pacific/Auckland")
    for period, lines in (("last-month", 2), ("this-month", 0)):
        page = await on_simcord.slash(on_simcord.moderator, "leaderboard", period=period)
        [data] = (await on_simcord.press(on_simcord.moderator, page, "Export CSV")).files.values()
        assert (page.text.count("1 game"), data.count(b"rated")) == (lines, lines)


async def test_an_export_of_many_pages_has_each_result_once(on_simcord, monkeypatch):
    monkeypatch.setattr(export, "_PAGES_END", export._PAGES_END.rpartition(" ")[0] + " 1")
    for person in on_simcord.people[:3]:
        await play_daily(on_simcord, person)
    await on_simcord.begin(3)
    await on_simcord.finish()
    await on_simcord.wait(2 * DAY)
    _, rows = await exported_rows(on_simcord)
    assert sorted((row["kind"], row["name"]) for row in rows) == [
        (kind, name) for kind in ("daily", "rated") for name in ("Ann", "Bo", "Cy")
    ]
