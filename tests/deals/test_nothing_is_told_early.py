"""Nothing tells a card or a score to someone who can still play.

Each story runs twice, with different cards or different results. All that a cheat can get the bot
to show them must be the same both times, so it cannot depend on either.
"""

import re
from itertools import count

import pytest

from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from tests.support.apart import play, table_of
from tests.support.on_simcord import DAY, BotOnSimcord

ABOUT_A_TABLE = (
    *("record:{}", "review:{}", "review-again:{}", "step:{}:1:next", "puzzle:{}:0"),
    *("try:{}:0:draw", "game-of:1:{}", "refresh:{}", "hand:{}", "more:{}", "copy:{}:1"),
    *("rematch:{}", "daily-result:{}", "share:{}"),
)
ABOUT_THE_SET = {
    "challenge": ("compare:{}", "compare-with:{}:0", "challenge-again:{}"),
    "league": ("league-last:{}", "my-table:{}", "manage:{}"),
}


async def opened(on_simcord, kind):
    """Return a message with Play, for a set that the moderator can play, and the set's id."""
    if kind == "challenge":
        await on_simcord.slash(on_simcord.ann, "challenge")
    else:
        await on_simcord.slash(on_simcord.moderator, "league", days=2, games=2)
        sign_up = on_simcord.public()[-1]
        for person in (on_simcord.ann, on_simcord.bo, on_simcord.moderator):
            await on_simcord.press(person, sign_up, "Join")
        await on_simcord.press(on_simcord.moderator, sign_up, "Start")
    message = on_simcord.public()[-1]
    return message, message.control("Play").split(":")[1]


async def pry(on_simcord, cheat, kind, message, id_):
    """Try every way of looking, and return all that the cheat can then see."""
    tables = on_simcord.sql("SELECT table_id FROM attempts ORDER BY attempt LIMIT 2")
    controls = [each.format(table_id) for (table_id,) in tables for each in ABOUT_A_TABLE]
    for control in (*controls, *(each.format(id_) for each in ABOUT_THE_SET[kind])):
        await on_simcord.use(cheat, message, control)
    await on_simcord.wait(60)  # The limit on costly requests must not be what refuses the rest.
    for command in ("stats", "replay"):
        for player in (on_simcord.ann, on_simcord.bo, cheat):
            await on_simcord.slash(cheat, command, player=player)
    await on_simcord.use(cheat, await on_simcord.slash(cheat, "leaderboard"), "export:all")
    seen = [*on_simcord.public(), *on_simcord.private(cheat)]
    assert not any(language()("error-unknown-control") in each.text for each in seen)
    return [re.sub(r"\d{15,}", "id", repr((each.text, each.controls, each.files))) for each in seen]


async def story(folder, monkeypatch, kind, *, has_begun, is_variant):
    ids = count(1)
    monkeypatch.setattr(
        "bot.tables.model.table.secrets.token_hex", lambda size: f"{next(ids):0{2 * size}x}"
    )
    async with BotOnSimcord(folder / f"{is_variant}.db") as on_simcord:
        cheat = on_simcord.moderator
        if is_variant and not has_begun:
            on_simcord.sql("UPDATE secret SET secret = x'01'")
        message, id_ = await opened(on_simcord, kind)
        totals = [await play(on_simcord, on_simcord.ann, message, seed=is_variant)]
        if is_variant:
            await on_simcord.press(on_simcord.bo, message, "Play")
            await on_simcord.confirmed(on_simcord.bo, "leave")
        else:
            totals.append(await play(on_simcord, on_simcord.bo, message, seed=2))
        if has_begun:
            assert "par" not in (await on_simcord.press(cheat, message, "Play")).text.lower()
        await on_simcord.wait(1.5 * DAY)
        return totals[0], await pry(on_simcord, cheat, kind, message, id_)


@pytest.mark.parametrize("has_begun", [False, True], ids=["latecomer", "halfway"])
@pytest.mark.parametrize("kind", ABOUT_THE_SET)
async def test_what_a_cheat_sees_depends_on_no_card_and_no_score(
    tmp_path, monkeypatch, errors_logged, kind, has_begun
):
    (total, seen), (other_total, seen_otherwise) = [
        await story(tmp_path, monkeypatch, kind, has_begun=has_begun, is_variant=each)
        for each in (False, True)
    ]
    assert total != other_total
    assert seen == seen_otherwise
    assert len(seen) > 30


@pytest.mark.parametrize("kind", ABOUT_THE_SET)
async def test_whoever_has_seen_the_cards_gets_no_second_go_and_no_replay(on_simcord, kind):
    ann, bo = on_simcord.ann, on_simcord.bo
    message, _ = await opened(on_simcord, kind)
    await play(on_simcord, ann, message)
    await on_simcord.press(bo, message, "Play")
    await on_simcord.confirmed(bo, "leave")
    await on_simcord.restart(down_for=1.5 * DAY)
    for person in (ann, bo):
        panel = await on_simcord.press(person, message, "Play")
        assert not panel.moves
        assert {"Replay", "Review", "Share"}.isdisjoint(panel.controls.values())
        for way in ABOUT_A_TABLE[:7]:
            answer = await on_simcord.use(person, message, way.format(table_of(panel)))
            assert "Others can still play" in answer.text
    await on_simcord.confirmed(ann, "forget-me")
    if kind == "league":
        await on_simcord.press(ann, on_simcord.public()[0], "Join")
    assert not (await on_simcord.press(ann, message, "Play")).moves
    assert on_simcord.sql("SELECT count(*) FROM attempts") == [(2,)]


@pytest.mark.parametrize("kind", ABOUT_THE_SET)
async def test_a_close_that_is_cut_off_is_finished_and_never_reopened(
    on_simcord, monkeypatch, kind
):
    message, _ = await opened(on_simcord, kind)
    await play(on_simcord, on_simcord.ann, message)
    unfinished = table_of(await on_simcord.press(on_simcord.bo, message, "Play"))
    unseal = on_simcord.bot.tables.unseal

    async def only_the_first(table_id, *how):
        if table_id != unfinished:
            raise WriteError("the process ends here")
        await unseal(table_id, *how)

    monkeypatch.setattr(on_simcord.bot.tables, "unseal", only_the_first)
    await on_simcord.wait((2 if kind == "league" else 3) * DAY + 1)
    assert not on_simcord.bot.tables.is_open(unfinished)
    assert not any("🏆" in each.text or "went to" in each.text for each in on_simcord.public())
    await on_simcord.restart(down_for=DAY / 2)
    await on_simcord.press(on_simcord.moderator, message, "Play")
    assert on_simcord.sql("SELECT count(*) FROM attempts GROUP BY deals ORDER BY deals")[0] == (2,)
    result = "Game 1 went to **Ann**" if kind == "league" else "🥇 **Ann**"
    assert sum(result in each.text for each in on_simcord.public()) == 1
