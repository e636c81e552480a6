"""After an erasure, no byte of any file tells who it was."""

import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import date
from random import Random

import msgspec
import pytest
from msgspec.structs import astuple, replace

from bot.deals.store import AttemptStore
from bot.features.challenges.store import ChallengeStore
from bot.features.daily.store import DailyStore
from bot.features.sign_ups.model import Entrant, Entry
from bot.features.sign_ups.store import CompetitionStore
from bot.features.stats.export import Exporter
from bot.features.stats.season_store import SeasonStore
from bot.features.stats.store import StatsStore
from bot.features.tournaments.model import Tournament
from bot.infra.storage import files
from bot.infra.storage.errors import WriteError
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Location, Surface
from bot.tables.model.messages import PanelRow
from bot.tables.model.options import Options, Preferences
from bot.tables.model.state import TableState
from bot.tables.model.table import Person, Player, Status, Table
from bot.tables.storage import erasure
from bot.tables.storage.calls import KEPT_FOR, Call
from bot.tables.storage.store import open_store
from bot.tables.storage.tables import Change
from tests.support.host import sql, used_database

GAMES = 1500
GUILD, OTHER_GUILD = 1, 2
ANN, BO, CHAT = (1 << 60 | 0x5EED << 16 | number for number in range(3))
DAY = date(2026, 1, 2)
PANEL = {
    **{"table_id": "gone", "user_id": ANN, "message_id": 1, "token": "", "expires_at": 1},
    **{"language": "en", "revision": 1, "is_original": False, "note": None, "note_position": None},
}


def name_of(user_id):
    return f"Name{user_id}"


def chat_of(user_id):
    return user_id ^ 0xFFFF_FFFF


def crowd(path):
    """Fills a database of schema 5, and returns the people. Each has a direct message's game.

    Rows that come in no order make SQLite move them between pages, which leaves stale copies.
    """
    random = Random(1)
    people = [random.getrandbits(60) | 1 << 60 for _ in range(300)]
    games = [(GUILD, 7, random.sample(people, 3)) for _ in range(GAMES)]
    games += [(NO_GUILD, chat_of(each), [each]) for each in people]
    random.shuffle(games)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA secure_delete = ON")
        run = connection.execute
        run("INSERT INTO tournaments VALUES ('cup', ?, 0, '{}')", [GUILD])
        for guild_id, channel_id, seated in games:
            table_id = random.randbytes(6).hex()
            run(
                "INSERT INTO tables (id, guild_id, channel_id, options, status, revision,"
                " active_at, abandoned, turn_number, reminders, timed_out, posts_due, closed_at)"
                " VALUES (?, ?, ?, '{}', 'finished', 1, 0, 0, 0, 0, 0, 0, 1)",
                (table_id, guild_id, channel_id),
            )
            for seat, user_id in enumerate(seated):
                run(
                    "INSERT INTO seats (table_id, seat, user_id, name, is_host, presence, timeouts,"
                    " used_hints, is_open) VALUES (?, ?, ?, ?, 0, 'present', 0, 0, 0)",
                    (table_id, seat, user_id, name_of(user_id)),
                )
                row = table_id, seat, guild_id, user_id, random.random()
                run("INSERT INTO results VALUES (?, ?, ?, ?, ?, 1, 3, 0, 1000)", row)
                run("INSERT INTO notices VALUES (?, ?, 'alone', ?)", (table_id, seat, user_id))
        for number, user_id in enumerate(people):
            values = {"id": user_id, "name": name_of(user_id), "guild": GUILD, "number": number}
            for rows in (
                "tallies VALUES (:id, :guild, 'people', 1, 1, 1, 1, 0, 0, 1)",
                "ratings VALUES (:id, :guild, :name, 25, 8, :number, 5)",
                "season_scores VALUES (:guild, '2026-01', :id, :name, 3, 1, 1, :number)",
                f"daily_attempts VALUES (:id, '{DAY}', 'deal' || :number, :number, 1)",
                f"daily_entries VALUES (:guild, '{DAY}', :id, :name, 0)",
                "entrants VALUES ('cup', :number, :id, :name, 'in', 1)",
                "calls VALUES (:guild, :id, :id, NULL, 0)",
                "preferences VALUES (:id, 1, NULL, 1)",
                "panels VALUES ('gone', :id, 1, 'token', 9e9, 'en', 1, 0, :name, NULL)",
            ):
                run(f"INSERT INTO {rows}", values)
    return people


def stored(path):
    log = path.with_name(f"{path.name}-wal")
    return b"".join(file.read_bytes() for file in (path, log) if file.exists())


def as_rowid(number):
    """How SQLite writes an INTEGER PRIMARY KEY of over 56 bits."""
    return bytes([*(0x80 | number >> shift & 0x7F for shift in range(57, 7, -7)), number & 0xFF])


def traced(people, path):
    data = stored(path)
    return [
        each
        for each in people
        if each.to_bytes(8) in data
        or as_rowid(each) in data
        or name_of(each).encode() in data
        or chat_of(each).to_bytes(8) in data
    ]


@pytest.fixture
def path(tmp_path):
    return used_database(tmp_path / "games.db", 5)


@asynccontextmanager
async def open_with_features(path):
    """Each feature's store tells the eraser of its tables."""
    async with open_store(path) as store:
        for feature_store in (
            AttemptStore,
            ChallengeStore,
            DailyStore,
            SeasonStore,
            CompetitionStore,
        ):
            feature_store(store)
        yield store


async def scrub(store):
    assert await store.eraser.rewrite_pages()
    assert await store.eraser.empty_log()


async def play(store, table_id, guild_id, channel_id, *user_ids, name=name_of):
    """Stores a table that is over."""
    players = tuple(Player(each, name(each)) for each in user_ids)
    location = Location(Surface.SERVER if guild_id else Surface.DIRECT, guild_id, channel_id)
    table = Table(table_id, location, Options(), players, 0, Status.ENDED)
    await store.tables.save(Change(None, TableState(table), 0, None))


async def seated(store, table_id):
    table = (await store.tables.load(table_id)).table
    return [(each.user_id, each.name) for each in table.players]


async def test_stale_pages_are_rewritten_even_after_a_restart_and_no_backup_has_them(path):
    people, backup = crowd(path), path.with_name("copy.db")
    forgotten = people[:100]
    async with open_with_features(path) as store:
        for user_id in forgotten:
            await store.eraser.erase_person(user_id)
    assert traced(forgotten, path), "There is nothing for this test to find."
    rows = sql(path, "SELECT * FROM seats JOIN results USING (table_id, seat)")
    async with open_with_features(path) as store:
        await scrub(store)
        assert traced(people, path) == people[100:]
        assert not await store.eraser.rewrite_pages()
    files.back_up(path, backup)
    assert traced(people, backup) == people[100:]
    assert sql(path, "SELECT * FROM seats JOIN results USING (table_id, seat)") == rows
    assert sql(path, "SELECT count(*) FROM moves") != [(0,)]


async def test_a_backup_before_the_scrub_has_no_id_or_name(path):
    people, backup = crowd(path), path.with_name("copy.db")
    async with open_with_features(path) as store:
        for user_id in people[:100]:
            await store.eraser.erase_person(user_id)
    files.back_up(path, backup)
    data = stored(backup)
    assert [each for each in people if each.to_bytes(8) in data] == people[100:]
    assert [each for each in people if name_of(each).encode() in data] == people[100:]


async def test_people_and_chats_that_came_after_the_migration_leave_no_trace(tmp_path):
    path, random = tmp_path / "games.db", Random(2)
    people = [random.getrandbits(60) | 1 << 60 for _ in range(600)]
    async with open_with_features(path) as store:
        await store.tables._database._writer.execute_fetchall("PRAGMA synchronous = OFF")
        for user_id in people:
            await play(store, random.randbytes(6).hex(), NO_GUILD, chat_of(user_id), user_id)
            await DailyStore(store).enter(GUILD, DAY, Person(user_id, name_of(user_id)), 0)
        for user_id in people[:300]:
            await store.eraser.erase_person(user_id)
        await scrub(store)
        assert traced(people, path) == people[300:]


async def test_the_migration_keeps_who_is_who(path):
    people = crowd(path)
    user_id, best = people[0], people[-1]
    [(table_id,)] = sql(path, "SELECT id FROM tables WHERE channel_id = ?", chat_of(user_id))
    sql(path, "UPDATE ratings SET name = 'Renamed' WHERE user_id = ?", best)
    exported = sql(
        path,
        "SELECT finished_at, table_id, results.user_id, name, place, players, points, rating"
        " FROM results JOIN seats USING (table_id, seat) WHERE guild_id = ? ORDER BY 1 DESC",
        GUILD,
    )
    async with open_with_features(path) as store:
        games = Exporter(None, store, lambda: 0)._games(GUILD, [(0, 1)])
        rows = [row async for game in games for row in game]
        assert sorted((*astuple(row)[:6], row.points, row.rating) for row in rows) == sorted(
            exported
        )
        assert await store.tables.last_finished(chat_of(user_id)) == table_id
        table = (await store.tables.load(table_id)).table
        assert (table.channel_id, table.notices[0].user_id) == (chat_of(user_id), user_id)
        assert await seated(store, table_id) == [(user_id, name_of(user_id))]
        [rated] = await StatsStore(store).leaderboard(GUILD, 0, 1)
        [of_month] = await SeasonStore(store).table(GUILD, "2026-01", [(0, 1)], 0, 1)
        *_, of_day = await DailyStore(store).places(GUILD, DAY)
        assert {(row.user_id, row.name) for row in (rated, of_month, of_day)} == {(best, "Renamed")}
        assert await CompetitionStore(store).won_by(GUILD, best) == {"tournament": 1}
        assert (await StatsStore(store).stats(GUILD, best)).tallies[None].games == 1
    assert files.damage(path) == []


async def test_the_migration_leaves_an_owed_scrub_able_to_find_its_chats(path):
    user_id = crowd(path)[0]
    sql(path, "UPDATE seats SET user_id = NULL, name = '' WHERE user_id = ?", user_id)
    sql(path, "INSERT INTO erasures DEFAULT VALUES")
    async with open_with_features(path) as store:
        await scrub(store)
        assert chat_of(user_id).to_bytes(8) not in stored(path)


async def test_a_stranger_costs_no_write(path):
    async with open_with_features(path) as store:
        before = stored(path)
        await store.eraser.erase_person(ANN)
        assert not await store.eraser.rewrite_pages()
        assert await store.eraser.empty_log()
        assert stored(path) == before


@pytest.mark.parametrize("data", ["preferences", "expired call", "expired panel"])
async def test_someone_who_never_played_is_still_erased(path, data):
    async with open_with_features(path) as store:
        if data == "preferences":
            await store.preferences.save(ANN, Preferences())
        elif data == "expired call":
            await store.calls.may_notify(Call(GUILD, ANN, BO, None, 0))
            await store.calls.erase_old(KEPT_FOR)
        else:
            await store.messages.save([msgspec.convert(PANEL, PanelRow)])
            await store.messages.erase_expired_tokens(2)
        assert traced([ANN], path)
        await store.eraser.erase_person(ANN)
        await scrub(store)
        assert not traced([ANN], path)


async def test_a_long_history_goes_in_batches_and_can_be_cut_short(path, monkeypatch):
    monkeypatch.setattr(erasure, "ROWS_PER_COMMIT", 2)
    user_id = crowd(path)[0]
    theirs = "SELECT count(*) FROM seats JOIN people USING (person) WHERE user_id = ?"
    async with open_with_features(path) as store:
        [(seats,)] = sql(path, theirs, user_id)
        write = store.eraser._database.write

        async def write_and_fail(*statements):
            await write(*statements)
            if "UPDATE seats" in statements[-1].sql:
                raise WriteError

        with monkeypatch.context() as patch:
            patch.setattr(store.eraser._database, "write", write_and_fail)
            with pytest.raises(WriteError):
                await store.eraser.erase_person(user_id)
        assert sql(path, theirs, user_id) == [(seats - 2,)]
        await store.eraser.erase_person(user_id)
        await scrub(store)
        assert not traced([user_id], path)
    for name in (each.table for each in store.eraser._rows.values() if each.key):
        left = f"SELECT * FROM {name} WHERE person NOT IN (SELECT person FROM people)"
        assert sql(path, left) == []


async def test_a_number_is_never_given_again(path):
    number = "SELECT person FROM people WHERE user_id = ?"
    async with open_with_features(path) as store:
        await play(store, "a", GUILD, 7, ANN)
        [first] = sql(path, number, ANN)
        await store.eraser.erase_person(ANN)
        await scrub(store)
        await play(store, "b", GUILD, 7, BO)
        assert sql(path, number, BO)[0] > first


async def test_a_chat_stays_with_the_games_that_they_had_no_part_in(path):
    async with open_with_features(path) as store:
        await play(store, "both", NO_GUILD, CHAT, ANN, BO)
        await play(store, "alone", NO_GUILD, CHAT, BO)
        await store.eraser.erase_person(ANN)
        await scrub(store)
        tables = [(await store.tables.load(each)).table for each in ("both", "alone")]
        assert [table.channel_id for table in tables] == [NO_CHANNEL, CHAT]
        assert await seated(store, "both") == [(None, ""), (BO, name_of(BO))]


async def test_a_server_takes_along_only_the_people_and_names_that_were_its_own(path):
    async with open_with_features(path) as store:
        await play(store, "here", GUILD, 7, ANN, BO, name=lambda each: f"Local{each}")
        await DailyStore(store).enter(GUILD, DAY, Person(BO, f"Local{BO}"), 0)
        await play(store, "there", OTHER_GUILD, 8, BO)
        await store.eraser.erase_guild(GUILD)
        await scrub(store)
        assert (traced([ANN, BO], path), b"Local" in stored(path)) == ([BO], False)
        assert await seated(store, "there") == [(BO, name_of(BO))]


async def test_a_tournament_follows_nicknames_and_never_brings_the_forgotten_back(path):
    entrants = tuple(Entrant(each, name_of(each)) for each in (ANN, BO))
    cup = Tournament("cup", GUILD, 7, "Cup", 3, Options(), None, 0)
    async with open_with_features(path) as store:
        await play(store, "earlier", GUILD, 7, BO)
        await CompetitionStore(store).save(replace(cup, entrants=entrants))
        await store.eraser.erase_person(ANN)
        await store.results.rename(GUILD, BO, "Robert")
        await CompetitionStore(store).save(replace(cup, entrants=entrants))
        loaded = await CompetitionStore(store).load("cup", Tournament)
        assert loaded.entrants == (Entrant(None, "", Entry.OUT), Entrant(BO, "Robert"))
        assert await seated(store, "earlier") == [(BO, name_of(BO))]
        await scrub(store)
        assert traced([ANN], path) == []
