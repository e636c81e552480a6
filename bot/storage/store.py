"""The whole of storage behind one name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.storage.bars import BarStore
from bot.storage.calls import CallStore
from bot.storage.daily import DailyStore
from bot.storage.database import Database, open_database
from bot.storage.erasure import Eraser
from bot.storage.guilds import GuildStore
from bot.storage.jobs import JobStore
from bot.storage.messages import MessageStore
from bot.storage.preferences import PreferenceStore
from bot.storage.results import ResultStore
from bot.storage.seasons import SeasonStore
from bot.storage.tables import TableStore
from bot.storage.tournaments import TournamentStore
from bot.storage.uptime import UptimeStore


class Store:
    """One part for each subject, on one database."""

    def __init__(self, database: Database) -> None:
        self.tables = TableStore(database)
        self.messages = MessageStore(database)
        self.results = ResultStore(database)
        self.guilds = GuildStore(database)
        self.preferences = PreferenceStore(database)
        self.jobs = JobStore(database)
        self.daily = DailyStore(database)
        self.bars = BarStore(database, self.daily)
        self.seasons = SeasonStore(database)
        self.tournaments = TournamentStore(database)
        self.calls = CallStore(database)
        self.uptime = UptimeStore(database)
        self.eraser = Eraser(database)
        self.check_files = database.check_files
        self.write_listeners = database.write_listeners


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with open_database(path) as database:
        yield Store(database)
