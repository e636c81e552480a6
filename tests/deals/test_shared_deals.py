from datetime import date

from bot.deals import dealing
from bot.deals.model import AttemptOutcome, places_of
from bot.engine.scoring import Length
from bot.features.daily.model import deals_of
from bot.features.daily.store import DailyStore
from bot.infra import calendar
from bot.tables.storage.store import open_store
from tests.support.apart import unplayed
from tests.support.host import sql, used_database


def test_a_days_seed_is_the_one_that_earlier_releases_made():
    seed = dealing.seed_of(b"secret", deals_of(date(2026, 1, 1)).id)
    assert seed == "26404aba6dc4e0fff14c5cd415777f311ac3a75667f7a1502f1d5a65f321b363"


def test_a_days_deals_and_the_replies_to_them_are_the_same_on_any_machine():
    """Par follows from every card dealt, and from each choice of the coach and of `normal`."""
    seeds = (dealing.seed_of(b"secret", deals_of(date(2026, 1, day)).id) for day in range(1, 6))
    assert [dealing.par_of(seed, Length.THREE_ROUNDS) for seed in seeds] == [29, 18, 26, 39, 14]


async def test_attempts_and_streaks_of_an_older_database_are_kept(tmp_path):
    path = used_database(tmp_path / "games.db", 5)
    for row in (("2026-01-01", "a", 12, 4), ("2026-01-02", "b", None, 0)):
        sql(path, "INSERT INTO daily_attempts VALUES (7, ?, ?, ?, ?)", *row)
    async with open_store(path) as store:
        attempts = await DailyStore(store).attempts(7, date.max, 5)
        assert await DailyStore(store).streak(7, date(2026, 1, 1), now=1) == 4
    assert [(e.table_id, e.total, e.streak) for e in attempts] == [("b", None, 0), ("a", 12, 4)]
    assert sql(path, "SELECT closes_by FROM attempts WHERE table_id = 'a'") == [
        (calendar.over_everywhere(date(2026, 1, 1)),)
    ]


async def test_todays_deal_is_listed_until_it_is_begun_and_opens_in_place(on_simcord):
    [game], listing = await unplayed(on_simcord, on_simcord.ann, "daily")
    assert (game.title.name, game.closes_at) == ("2026-01-01", 1767312000)
    panel = await on_simcord.use(on_simcord.ann, listing, game.control)
    assert (panel.id, bool(panel.moves)) == (listing.id, True)
    assert (await unplayed(on_simcord, on_simcord.ann, "daily"))[0] == []


def test_everyone_without_a_total_shares_last_place():
    assert places_of([AttemptOutcome(each) for each in (90, None, 3, 3, None)]) == [3, 4, 1, 1, 4]
    assert places_of([AttemptOutcome(3, 7.5), AttemptOutcome(3, 7.4), AttemptOutcome(2, 30)]) == [
        3,
        2,
        1,
    ]


async def test_daily_deals_of_an_older_database_make_weeks_and_champions(on_simcord):
    await on_simcord.stop()
    on_simcord.database.unlink()
    path, guild_id = used_database(on_simcord.database, 5), on_simcord.guild.id
    for person, total in ((on_simcord.ann, 90), (on_simcord.bo, 0)):
        sql(
            path,
            "INSERT INTO daily_attempts VALUES (?, '2025-12-24', ?, ?, 1)",
            person.id,
            person.name,
            total,
        )
        sql(
            path,
            "INSERT INTO daily_entries VALUES (?, '2025-12-24', ?, ?, 0)",
            guild_id,
            person.id,
            person.name,
        )
    await on_simcord.start()
    week = await on_simcord.slash(on_simcord.ann, "leaderboard", period="last-week")
    assert "**Bo** is the champion" in week.text
    stats = (await on_simcord.slash(on_simcord.bo, "stats")).text
    assert ("weeks won: 1" in stats, "**Daily deal**: won 1 of 1" in stats) == (True, True)
