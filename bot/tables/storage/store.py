"""One object that gathers the core's stores."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.infra.storage.database import Database, open_database
from bot.infra.storage.jobs import JobStore
from bot.infra.storage.queries import Queries
from bot.tables.storage.announcements import AnnouncementStore
from bot.tables.storage.bars import BarStore
from bot.tables.storage.calls import CallStore
from bot.tables.storage.erasure import Eraser, Rows
from bot.tables.storage.guilds import GuildStore
from bot.tables.storage.invitations import InvitationStore
from bot.tables.storage.judgements import JudgementStore
from bot.tables.storage.messages import MessageStore
from bot.tables.storage.preferences import PreferenceStore
from bot.tables.storage.results import ResultStore
from bot.tables.storage.tables import TableStore
from bot.tables.storage.uptime import ON_RESTORE, UptimeStore


class Store:
    """The stores of the core. A feature builds its own on the same `database`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.tables = TableStore(database)
        self.messages = MessageStore(database)
        self.results = ResultStore(database)
        self.judgements = JudgementStore(database)
        self.guilds = GuildStore(database)
        self.preferences = PreferenceStore(database)
        self.jobs = JobStore(database)
        self.announcements = AnnouncementStore(database)
        self.bars = BarStore(database)
        self.uptime = UptimeStore(database)
        self.invitations = InvitationStore(database)
        self.calls = CallStore(database)
        self.eraser = Eraser(database)
        self.eraser.around_person["calls"] = self.calls.forgetting


class FeatureStore(Queries):
    """The base class of a feature's store. It lets erasures reach the tables listed in `ROWS`."""

    ROWS: tuple[Rows, ...] = ()

    def __init__(self, store: Store) -> None:
        super().__init__(store.database)
        store.eraser.add(*self.ROWS)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with open_database(path, ON_RESTORE) as database:
        yield Store(database)
