"""The stored posts that belong to no table."""

import asyncio
import json

from bot.discord_io.parts import notice
from bot.infra.storage import schema
from bot.tables.storage.announcements import KEPT_FOR, Key
from tests.loopback import Refusal
from tests.network.on_loopback import A_WHILE
from tests.support.host import sql, used_database


def texts(on_loopback):
    return [each.text for each in on_loopback.discord.messages(on_loopback.channel)]


async def test_each_edition_is_posted_once_and_a_refused_one_is_still_owed(on_loopback):
    key, channel_id = Key(on_loopback.guild.id, "news", "day"), on_loopback.channel.id
    on_loopback.refuse("send", Refusal.MISSING_PERMISSIONS)
    assert not await on_loopback.bot.announcer.post_once(key, channel_id, notice("2"), "2")
    on_loopback.refuse("nothing", Refusal.MISSING_PERMISSIONS)
    for edition in "2213":
        assert await on_loopback.bot.announcer.post_once(key, channel_id, notice(edition), edition)
        await on_loopback.stay_down(600)
    assert texts(on_loopback) == ["2", "3"]


async def test_a_key_can_be_used_again_once_its_post_is_taken_down(on_loopback):
    key, channel_id = Key(on_loopback.guild.id, "cup", "call"), on_loopback.channel.id
    announcer = on_loopback.bot.announcer
    await announcer.post_once(key, channel_id, notice("first"))
    await announcer.take_down(key, channel_id)
    await announcer.post_once(key, channel_id, notice("second"))
    assert texts(on_loopback) == ["second"]


async def test_records_go_after_a_year_unused_or_with_their_server(on_loopback):
    old, kept = (Key(on_loopback.guild.id, "cup", name) for name in ("old", "kept"))
    for key in (old, kept):
        await on_loopback.bot.announcer.keep(key, on_loopback.channel.id, notice(key.name))
    await on_loopback.stay_down(KEPT_FOR - 60)
    await on_loopback.bot.announcer.keep(kept, on_loopback.channel.id, notice("edited"))
    await asyncio.sleep(on_loopback.bot.timing.sweep + A_WHILE)
    assert texts(on_loopback) == ["old", "edited"]
    assert on_loopback.truth.rows("SELECT name FROM announcements") == [("kept",)]
    await on_loopback.bot.store.eraser.erase_guild(on_loopback.guild.id)
    assert on_loopback.truth.rows("SELECT name FROM announcements") == []


def test_the_posts_of_an_older_database_are_still_known(tmp_path):
    path, big = used_database(tmp_path / "games.db", 5), 2**62 + 1
    states = {
        "calling": {"name": '"call_id":7', "message_id": big, "is_end_told": False, "call_id": 9},
        "ended": {"message_id": 5, "is_end_told": True, "call_id": None},
        "unposted": {"message_id": None, "is_end_told": False},
    }
    for id_, state in states.items():
        stored = json.dumps(state, separators=(",", ":"))
        sql(path, "INSERT INTO tournaments VALUES (?, 1, 1, ?)", id_, stored)
    sql(path, "INSERT INTO announcements VALUES (1, 'day', '2026-01-01')")
    for user_id, is_shared in ((7, True), (8, False)):
        attempt = "daily_attempts (user_id, day, table_id) VALUES (?, '2026-01-01', ?)"
        sql(path, f"INSERT INTO {attempt}", user_id, f"of {user_id}")
        sql(
            path, "INSERT INTO daily_entries VALUES (1, '2026-01-01', ?, '', ?)", user_id, is_shared
        )
    schema.migrate(path, schema.migrations())
    assert sql(
        path, "SELECT subject, name, edition, message_id FROM announcements ORDER BY 1, 2"
    ) == [
        ("calling", "call", "", 9),
        ("calling", "standings", "", big),
        ("ended", "end", "", None),
        ("ended", "standings", "", 5),
        ("news", "day", "2026-01-01", None),
        ("of 7", "shared", "", None),
    ]
