"""Forgetting people who ask for it, and servers that the bot has left."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.infra.background import Background
from bot.infra.storage.errors import DamageError, UnreadableTableError, WriteError
from bot.tables.model.state import TableState
from bot.tables.model.table import DAY
from bot.tables.rules import seating
from bot.tables.service import Tables
from bot.tables.storage.guilds import Membership
from bot.tables.storage.store import Store

KEPT_AFTER_REMOVAL = 30 * DAY
KEPT_AFTER_LAST_USE = 365 * DAY
"""A server that added only the commands is kept this long, as Discord never reports its removal."""
SCRUB_EVERY = 30.0
"""Scrubs are at least this many seconds apart, because each one blocks writes."""
SCRUB_RETRY = 10.0

log = logging.getLogger(__name__)


class Retention:
    """Decides what is erased, and when."""

    def __init__(
        self, tables: Tables, store: Store, background: Background, now: Callable[[], float]
    ) -> None:
        self._tables = tables
        self._store = store
        self._background = background
        self._now = now
        self._scrubbed_at = 0.0
        self._visits: dict[int, float] = {}
        """This holds when each server with the commands but no bot user last used them."""

    async def start_up(self) -> None:
        known = (await self._store.guilds.known()).items()
        self._visits = {id_: each.visited_at for id_, each in known if each.visited_at}
        self._tables.listen(self._changed)
        self._background.set_timer(self, 0, self._scrub)

    async def give_up_seats(self, user_id: int) -> None:
        with suppress(DamageError):  # `erase` will hit the same damage and report it.
            seated = await self._store.tables.open_tables_of(user_id, left_too=True)
            invited = await self._store.invitations.lobbies_for(user_id)
            for table_id in (*(each.id for each in seated), *invited):
                with suppress(UnreadableTableError):
                    await self._tables.edit(table_id, seating.forget, user_id)

    async def erase(self, user_id: int) -> None:
        """Erase a person. Call `give_up_seats` first, or an open table would store them again."""
        try:
            await self._store.eraser.erase_person(user_id)
        finally:
            self._store.preferences.uncache(user_id)
            self._erased()

    def has_only_commands(self, guild_id: int) -> bool:
        return guild_id in self._visits

    async def note_visit(self, guild_id: int) -> None:
        """Record that someone used the commands in a server of which the bot is not a member."""
        if self._now() - self._visits.get(guild_id, 0) >= DAY:
            await self._store.guilds.note(guild_id, Membership(visited_at=self._now()))
            self._visits[guild_id] = self._now()

    async def reconcile(self, is_member_of: Callable[[int], bool]) -> None:
        """Record which servers the bot has joined or left, and erase those that have expired."""
        guilds, now = self._store.guilds, self._now()
        for guild_id, (removed_at, visited_at) in (await guilds.known()).items():
            if is_member_of(guild_id):
                if removed_at or visited_at:
                    await guilds.note(guild_id, Membership())
                    self._visits.pop(guild_id, None)
            elif visited_at:
                if now - visited_at >= KEPT_AFTER_LAST_USE + DAY:  # A visit is noted once a day.
                    await self._erase_server(guild_id)
            elif removed_at is None:
                await guilds.note(guild_id, Membership(removed_at=now))
            elif now - removed_at >= KEPT_AFTER_REMOVAL:
                await self._erase_server(guild_id)

    async def _erase_server(self, guild_id: int) -> None:
        for table in self._tables.all_open():
            if table.location.guild_id == guild_id:
                await self._tables.call_off(table.id)
        await self._store.eraser.erase_guild(guild_id)
        self._visits.pop(guild_id, None)
        self._erased()

    def _changed(self, state: TableState) -> None:
        if state.table.reveals_the_forgotten:
            self._erased()

    def _erased(self) -> None:
        self._tables.uncache()
        rest = self._scrubbed_at + SCRUB_EVERY - self._now()
        self._background.set_timer(self, min(rest, SCRUB_EVERY), self._scrub)

    async def _scrub(self) -> None:
        try:
            if await self._store.eraser.rewrite_pages():
                self._scrubbed_at = self._now()
            if await self._store.eraser.empty_log():
                return
        except WriteError as error:
            log.warning("Erased data cannot be scrubbed yet: %s", error)
        if not self._background.has_timer(self):
            self._background.set_timer(self, SCRUB_RETRY, self._scrub)
