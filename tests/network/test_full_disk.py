"""Nothing is posted twice because the disk could not record it."""

import asyncio
import sqlite3
from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from bot.features.stats.service import NEWS
from bot.infra.storage import database
from tests.loopback import Change
from tests.network.evenings import BREAK, begun, finish_games
from tests.network.on_loopback import DAY, HOUR, MINUTE


@dataclass
class Disk:
    spared: tuple[str, ...]
    """Writes to these tables still fit, as a row that changes in place needs no new page."""
    is_full: bool = False

    def takes(self, transactions):
        writes = (sql for each in transactions for sql, _ in each)
        return not self.is_full or all(any(n in sql for n in self.spared) for sql in writes)


@pytest.fixture(params=[(), (" jobs ", " uptime ", " outages ")], ids=["full", "nearly full"])
def disk(request, monkeypatch):
    disk, commit = Disk(request.param), database._commit_together

    def commit_if_it_fits(transactions, connection):
        if disk.takes(transactions):
            return commit(transactions, connection)
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        return [error] * len(transactions)

    monkeypatch.setattr(database, "_commit_together", commit_if_it_fits)
    return disk


def fill_on(on_loopback, disk, words):
    """The disk fills as the first post with these words arrives. Returns all such posts."""
    posts = []

    def watch(change, message):
        if change is Change.CREATE and not message.owner and words in message.text:
            disk.is_full |= not posts
            posts.append(message)

    on_loopback.discord.watch(watch)
    return posts


async def outlast_a_nonce_and_two_sweeps(disk):
    await asyncio.sleep(11 * MINUTE)
    assert disk.is_full
    disk.is_full = False
    await asyncio.sleep(6 * MINUTE)


async def test_the_podium_is_posted_once(on_loopback, disk):
    await begun(on_loopback, 2, games=1)
    posts = fill_on(on_loopback, disk, "## 🏆 Tournament\n🥇")
    await finish_games(on_loopback)
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1
    assert on_loopback.truth.rows("SELECT * FROM jobs") == []


async def test_the_morning_post_is_posted_once(on_loopback, disk):
    party, guilds = on_loopback.party(1), on_loopback.bot.store.guilds
    await party.command(party.users[0], "daily")
    await finish_games(on_loopback)
    settings = await guilds.settings(on_loopback.guild.id)
    await guilds.save_settings(
        on_loopback.guild.id, replace(settings, news_channel=on_loopback.channel.id, mornings=True)
    )
    await on_loopback.bot.jobs.schedule(
        NEWS, str(on_loopback.guild.id), on_loopback.bot.now() + DAY
    )
    posts = fill_on(on_loopback, disk, "2026-01-01")
    await on_loopback.stay_down(DAY + 10 * HOUR)
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1
    assert on_loopback.truth.rows("SELECT edition FROM announcements") == [("2026-01-01",)]


async def test_a_challenges_result_is_posted_once(on_loopback, disk):
    party = on_loopback.party(1)
    await party.command(party.users[0], "challenge", days=1)
    posts = fill_on(on_loopback, disk, "### 🏆")
    await on_loopback.stay_down(9 * DAY)
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1
    assert on_loopback.truth.rows("SELECT * FROM jobs") == []


async def test_the_ping_for_a_leagues_game_is_posted_once(on_loopback, disk):
    posts = fill_on(on_loopback, disk, "is open until")
    await begun(on_loopback, 2, days=1, length="3-rounds")
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1


async def test_the_call_to_resume_a_tournament_is_posted_once(on_loopback, disk):
    evening = await begun(on_loopback, 2, pace="live")
    await finish_games(on_loopback)
    posts = fill_on(on_loopback, disk, "A moderator can press Resume")
    await on_loopback.stay_down(HOUR)
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1
    await evening.press(evening.organiser, "resume-all")
    await asyncio.sleep(BREAK)
    assert evening.called_to(*evening.threads(2)) == evening.users


async def test_the_call_back_to_a_game_is_posted_once(on_loopback, disk):
    party = await on_loopback.game(pace="live")
    await on_loopback.stay_down(HOUR)
    posts = fill_on(on_loopback, disk, "pressed Resume, and")
    await party.resume(party.users[0])
    await outlast_a_nonce_and_two_sweeps(disk)
    assert len(posts) == 1
    await party.resume()
    assert (await on_loopback.table(party)).stop is None
