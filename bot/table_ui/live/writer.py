"""The base of all live messages. Each has one writer, which draws until it is up to date."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.discord_io import faults
from bot.discord_io.direct import DirectMessages
from bot.discord_io.metrics import Metrics
from bot.discord_io.pacer import Pacer
from bot.discord_io.sender import MessageSender
from bot.discord_io.threads import Threads
from bot.discord_io.timing import Timing
from bot.infra.background import Background
from bot.infra.locks import Locks
from bot.infra.storage.errors import UnreadableTableError
from bot.table_ui.live.message_state import MessageStateBuffer
from bot.table_ui.live.waiting_line import WaitingLine
from bot.tables.model.location import Location
from bot.tables.model.messages import UNKNOWN
from bot.tables.model.state import TableState
from bot.tables.service import Tables
from bot.tables.storage.store import Store

MOST_RETRIES = 8
LAST_EDIT_BEFORE = 30
"""A message gets its last edit this many seconds before its token expires."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Services:
    """The parts of the bot that live messages use."""

    client: discord.Client
    tables: Tables
    sender: MessageSender
    pacer: Pacer
    message_state: MessageStateBuffer
    background: Background
    metrics: Metrics
    now: Callable[[], float]
    timing: Timing
    is_guest_at: Callable[[Location], bool]
    threads: Threads
    store: Store
    direct: DirectMessages
    waiting_line: WaitingLine
    ping_lock: Locks = field(default_factory=Locks)
    """This lets only one table at a time decide how to ping a person."""


class UnreachableError(Exception):
    """No token can deliver this now. A permission or a new interaction may change that."""


@dataclass(eq=False, repr=False)
class MessageWriter(ABC):
    """Keeps one message up to date. A poke is always safe, as it acts only if that is behind."""

    _services: Services
    _table_id: str
    _writing: asyncio.Event | None = field(default=None, init=False)
    _was_poked: bool = field(default=False, init=False)

    @abstractmethod
    def is_behind(self, state: TableState) -> bool: ...

    @abstractmethod
    async def draw(self, state: TableState) -> None:
        """Take one step towards showing the state. This is called until `is_behind` is false."""

    @property
    def is_writing(self) -> bool:
        return self._writing is not None

    def poke(self) -> None:
        self._was_poked = True
        state = self._services.tables.peek(self._table_id)
        if self._writing is None and (state is None or self.is_behind(state)):
            self._writing = asyncio.Event()
            self._services.background.spawn(self._write(self._writing))

    async def settled(self) -> None:
        if self._writing:
            await self._writing.wait()

    async def _newest(self) -> TableState:
        return await self._services.tables.get(self._table_id)

    async def _write(self, done: asyncio.Event) -> None:
        try:
            with self._services.metrics.edit_backlog.track_inprogress():
                while self._was_poked:
                    await self._catch_up()
        finally:
            self._writing = None
            done.set()

    async def _catch_up(self) -> None:
        """Draw until current. After a failure, the next poke or the periodic sweep tries again."""
        pause = self._services.timing.first_retry
        try:
            while await faults.retrying(self._step, MOST_RETRIES, pause):
                pass
        except UnreachableError:
            pass
        except UnreadableTableError as error:
            log.error("The %s; its messages stay as they are", error)
        except faults.DISCORD_ERRORS as error:
            self._services.sender.report(f"{type(self).__name__} left for later", error)

    async def _step(self) -> bool:
        self._was_poked = False  # A poke during this step earns another, even if this one fails.
        if is_behind := self.is_behind(state := await self._newest()):
            await self.draw(state)
        return is_behind


class Shown:
    """What one message is known to show. Discord may apply overlapping calls in either order."""

    def __init__(self, revision: int = UNKNOWN) -> None:
        self.revision = revision
        self.digest: int | None = None
        self._calls = 0
        self._doubts = 0

    def doubt(self) -> None:
        """Forget what the message shows, and distrust the results of the calls under way."""
        self.revision, self.digest = UNKNOWN, None
        self._doubts += 1

    @contextmanager
    def writing(self, revision: int, digest: int) -> Iterator[None]:
        """Record what the block's call shows, if it succeeds and no call or doubt overlaps it."""
        self.doubt()
        was_alone, doubts = self._calls == 0, self._doubts
        self._calls += 1
        try:
            yield
            if was_alone and doubts == self._doubts:
                self.revision, self.digest = revision, digest
        finally:
            self._calls -= 1
