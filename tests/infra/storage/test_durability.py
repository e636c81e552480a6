"""No test can cut the power, so this checks that SQLite is told to survive a power cut."""

from bot.infra.storage.database import open_database

FULL = 2


async def test_every_commit_waits_until_the_disk_has_it(tmp_path):
    def settings(writer):
        names = "journal_mode", "synchronous", "fullfsync"
        return [writer.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    async with open_database(tmp_path / "games.db") as database:
        assert await database.maintain(settings) == ["wal", FULL, True]
