import sqlite3
from contextlib import closing

import pytest

from bot.tables.model.table import Status
from tests.support.host import spoil_table


def stored(on_simcord):
    return b"".join(path.read_bytes() for path in on_simcord.database.parent.glob("games.db*"))


async def test_a_reader_delays_an_erasure_only_until_it_lets_go(on_simcord):
    await on_simcord.begin()
    await on_simcord.finish()
    with closing(sqlite3.connect(on_simcord.database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM seats").fetchall()
        await on_simcord.confirmed(on_simcord.bo, "forget-me")
        await on_simcord.wait(120)
        assert on_simcord.bo.id.to_bytes(8) in stored(on_simcord)
    await on_simcord.wait(11)
    assert on_simcord.bo.id.to_bytes(8) not in stored(on_simcord)


async def use_every_feature(on_simcord):
    page = await on_simcord.slash(on_simcord.moderator, "settings", timezone="UTC")
    await on_simcord.use(on_simcord.moderator, page, "news-channel", [str(on_simcord.channel.id)])
    await on_simcord.slash(on_simcord.moderator, "tournament")
    await on_simcord.press(on_simcord.bo, on_simcord.public()[-1], "Join")
    await on_simcord.begin(invite=on_simcord.bo)
    await on_simcord.finish()
    await on_simcord.slash(on_simcord.bo, "easypeasy", invite=on_simcord.cy)
    panel = await on_simcord.slash(on_simcord.bo, "daily")
    await on_simcord.finish_in_private(on_simcord.bo, panel.action("refresh").partition(":")[2])
    await on_simcord.press(
        on_simcord.bo, await on_simcord.slash(on_simcord.bo, "preferences"), "Invitations: off"
    )


async def test_forget_me_reaches_deals_seasons_calls_and_tournaments(on_simcord):
    await use_every_feature(on_simcord)
    await on_simcord.confirmed(on_simcord.bo, "forget-me")
    await on_simcord.wait(60)
    assert on_simcord.bo.id.to_bytes(8) not in stored(on_simcord)
    assert on_simcord.ann.id.to_bytes(8) in stored(on_simcord)


async def test_a_servers_erasure_leaves_nothing_of_it(on_simcord):
    await use_every_feature(on_simcord)
    await on_simcord.bot.store.eraser.erase_guild(on_simcord.guild.id)
    await on_simcord.stop()
    with closing(sqlite3.connect(on_simcord.database)) as connection:
        dump = "".join(connection.iterdump())
    assert not any(
        str(each.id) in dump for each in (on_simcord.guild, on_simcord.channel, on_simcord.ann)
    )
    await on_simcord.restart()
    assert "🥇 **Bo**" in (await on_simcord.slash(on_simcord.bo, "daily")).text


async def test_forget_me_reaches_a_lobby_that_unseated_them(on_simcord):
    await on_simcord.slash(on_simcord.ann, "easypeasy")
    await on_simcord.slash(on_simcord.bo, "join")
    await on_simcord.confirmed(on_simcord.moderator, "unseat", player=on_simcord.bo)
    await on_simcord.confirmed(on_simcord.bo, "forget-me")
    await on_simcord.slash(on_simcord.cy, "join")
    assert on_simcord.bo.id.to_bytes(8) not in stored(on_simcord)


@pytest.mark.parametrize("name", ["moves", "deals", "seats"])
async def test_a_table_on_a_damaged_page_is_named_and_set_aside(on_simcord, errors_logged, name):
    await on_simcord.begin()
    await on_simcord.move()
    await on_simcord.stop()
    spoil_table(on_simcord.database, name)
    await on_simcord.restart()
    assert "damaged" in (await on_simcord.press(on_simcord.ann, on_simcord.board(), "My hand")).text
    assert on_simcord.sql("SELECT status FROM tables") == [(Status.SET_ASIDE,)]
    answer = await on_simcord.confirmed(on_simcord.ann, "forget-me")
    assert ("may remain" if name == "seats" else "no longer holds") in answer.text
    assert (await on_simcord.slash(on_simcord.cy, "easypeasy")).is_private == (name == "seats")
    log = "\n".join(errors_logged())
    assert (log.count("games.db is damaged"), "Traceback" in log) == (1, False)


async def test_forget_me_deletes_what_it_can_reach(on_simcord, errors_logged):
    await on_simcord.begin()
    await on_simcord.finish()
    await on_simcord.stop()
    spoil_table(on_simcord.database, "tallies")
    await on_simcord.restart()
    assert "may remain" in (await on_simcord.confirmed(on_simcord.ann, "forget-me")).text
    assert "damaged" in (await on_simcord.slash(on_simcord.bo, "stats")).text
    assert on_simcord.sql("SELECT name FROM ratings LEFT JOIN nicknames USING (person)") == [
        ("Bo",)
    ]
    assert len(errors_logged()) == 1


async def test_the_eraser_rewrites_every_table_that_may_hold_what_a_person_typed(on_simcord):
    """A column of text beside a person counts as typed, unless it is known to hold only codes."""
    codes = {"table_id", "tournament_id", "challenge_id", "origin", "deals", "day", "month"}
    codes |= {"level", "presence", "penalty", "kind", "against", "entry", "status", "subject"}
    codes |= {"detail", "week"}
    for rows in on_simcord.bot.store.eraser._rows.values():
        sql = "SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'"
        texts = {name for (name,) in on_simcord.sql(sql, rows.table)}
        # A tournament's name is its server's, and stays when its organiser is forgotten.
        if rows.key and rows.table != "tournaments":
            assert bool(texts - codes) == rows.holds_text, (rows.table, texts - codes)


async def test_the_eraser_knows_every_table_that_names_a_person_or_a_server(on_simcord):
    columns = on_simcord.sql(
        "SELECT tables.name, columns.name FROM sqlite_master AS tables"
        " JOIN pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"
    )
    rows = on_simcord.bot.store.eraser._rows.values()

    def having(column):
        return {table for table, name in columns if name == column}

    assert having("person") - {"people"} == {each.table for each in rows if each.key}
    assert having("user_id") - {"people"} == {each.table for each in rows if each.has_user_id}
    erased_by_the_core = {"tables", "results", "names"}
    with_server = {each.table for each in rows if each.goes_with_server}
    # A block protects its person in every server, so it outlasts the one in which it was made.
    assert having("guild_id") - erased_by_the_core == with_server
    assert having("sender") == {each.table for each in rows if each.column == "sender"}
