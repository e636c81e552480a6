import sqlite3
from contextlib import closing

import pytest

from bot.tables.model.table import Status
from bot.tables.storage.store import open_store
from tests.support.host import spoil_table


def stored(world):
    return b"".join(path.read_bytes() for path in world.database.parent.glob("games.db*"))


async def test_a_reader_delays_an_erasure_only_until_it_lets_go(world):
    await world.begin()
    await world.finish()
    with closing(sqlite3.connect(world.database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM seats").fetchall()
        await world.confirmed(world.bo, "forget-me")
        await world.wait(120)
        assert world.bo.id.to_bytes(8) in stored(world)
    await world.wait(11)
    assert world.bo.id.to_bytes(8) not in stored(world)


async def use_every_feature(world):
    page = await world.slash(world.moderator, "settings", timezone="UTC")
    await world.use(world.moderator, page, "news-channel", [str(world.channel.id)])
    await world.slash(world.moderator, "tournament")
    await world.press(world.bo, world.public()[-1], "Join")
    await world.begin(invite=world.bo)
    await world.finish()
    await world.slash(world.bo, "easypeasy", invite=world.cy)
    panel = await world.slash(world.bo, "daily")
    await world.finish_in_private(world.bo, panel.action("refresh").partition(":")[2])
    await world.press(world.bo, await world.slash(world.bo, "preferences"), "Invitations: off")


async def test_forget_me_reaches_deals_seasons_calls_and_tournaments(world):
    await use_every_feature(world)
    await world.confirmed(world.bo, "forget-me")
    await world.wait(60)
    assert world.bo.id.to_bytes(8) not in stored(world)
    assert world.ann.id.to_bytes(8) in stored(world)


async def test_a_servers_erasure_leaves_nothing_of_it(world):
    await use_every_feature(world)
    await world.stop()
    async with open_store(world.database) as store:
        await store.eraser.erase_guild(world.guild.id)
    with closing(sqlite3.connect(world.database)) as connection:
        dump = "".join(connection.iterdump())
    assert not any(str(each.id) in dump for each in (world.guild, world.channel, world.ann))
    await world.restart()
    assert "🥇 **Bo**" in (await world.slash(world.bo, "daily")).text


async def test_forget_me_reaches_a_lobby_that_unseated_them(world):
    await world.slash(world.ann, "easypeasy")
    await world.slash(world.bo, "join")
    await world.confirmed(world.moderator, "unseat", player=world.bo)
    await world.confirmed(world.bo, "forget-me")
    await world.slash(world.cy, "join")
    assert world.bo.id.to_bytes(8) not in stored(world)


@pytest.mark.parametrize("name", ["moves", "deals", "seats"])
async def test_a_table_on_a_damaged_page_is_named_and_set_aside(world, errors_logged, name):
    await world.begin()
    await world.move()
    await world.stop()
    spoil_table(world.database, name)
    await world.restart()
    assert "damaged" in (await world.press(world.ann, world.board(), "My hand")).text
    assert world.sql("SELECT status FROM tables") == [(Status.SET_ASIDE,)]
    answer = await world.confirmed(world.ann, "forget-me")
    assert ("may remain" if name == "seats" else "no longer holds") in answer.text
    assert (await world.slash(world.cy, "easypeasy")).is_private == (name == "seats")
    log = "\n".join(errors_logged())
    assert (log.count("games.db is damaged"), "Traceback" in log) == (1, False)


async def test_forget_me_deletes_what_it_can_reach(world, errors_logged):
    await world.begin()
    await world.finish()
    await world.stop()
    spoil_table(world.database, "tallies")
    await world.restart()
    assert "may remain" in (await world.confirmed(world.ann, "forget-me")).text
    assert "damaged" in (await world.slash(world.bo, "stats")).text
    assert world.sql("SELECT name FROM ratings LEFT JOIN nicknames USING (person)") == [("Bo",)]
    assert len(errors_logged()) == 1
