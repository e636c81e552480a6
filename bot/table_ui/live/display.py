"""Finds the messages that a change at a table, or an event in its channel, concerns."""

import asyncio
import logging
from collections.abc import Iterator

from cachetools import LRUCache

from bot.discord_io.reply import Reply
from bot.infra.storage.errors import UnreadableTableError
from bot.infra.text.catalogue import Language
from bot.table_ui.live.table import LiveTable
from bot.table_ui.live.writer import Services
from bot.tables.model.state import TableState

POSTS_OWED_FOR = 30 * 24 * 3600
TAKEOVERS_REMEMBERED = 5000
CATCH_UP_AT_ONCE = 80
"""This many tables fill the pacer, yet the boards of new clicks hardly queue behind them."""

log = logging.getLogger(__name__)


class Display:
    """Holds a LiveTable for each table that is in use or still owes its channel something."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tables = services.tables
        self._store = services.store.messages
        self._by_id: dict[str, LiveTable] = {}
        self._by_channel: dict[int, list[LiveTable]] = {}
        self._taken_over: LRUCache[int | None, str] = LRUCache(TAKEOVERS_REMEMBERED)
        """This maps each message that a click has turned into a panel to that panel's table."""
        self._tables.listen(self._changed)
        self._tables.judge.listeners.append(self._judged)

    async def of(self, table_id: str) -> LiveTable:
        if table_id not in self._by_id:
            state = await self._tables.get(table_id)
            stored = await self._store.load(state)
            if table_id not in self._by_id:
                table = (self._tables.peek(table_id) or state).table  # It may have moved meanwhile.
                live = self._by_id[table_id] = LiveTable(self._services, table, stored)
                self._index(live)
        return self._by_id[table_id]

    async def visit(self, table_id: str, reply: Reply) -> LiveTable:
        live = await self.of(table_id)
        if live.location.nearest_channel_id == reply.channel_id:
            live.channel_sender.note_permissions(reply.interaction)
        return live

    async def open_in(self, channel_id: int) -> LiveTable | None:
        try:
            return await self.of(id_) if (id_ := self._tables.id_in(channel_id)) else None
        except UnreadableTableError:
            return None

    def all_in(self, channel_id: int) -> list[LiveTable]:
        return [*self._by_channel.get(channel_id, ())]

    def saw_answer(self, reply: Reply) -> None:
        for live in self.all_in(reply.channel_id) if reply.is_answered else ():
            live.channel_sender.lend(reply.token)
            if not self._tables.is_open(live.id):
                self._services.background.spawn(self._retire_if_finished(live))

    def try_again(self, place_id: int) -> None:
        """Retry the bot's token in a server or channel whose permissions may have changed."""
        for live in self._by_id.values():
            if place_id in (live.location.guild_id, live.location.nearest_channel_id):
                live.channel_sender.try_again()

    async def release(self, reply: Reply, table_id: str | None = None) -> None:
        """Let the answer put something else in the clicked message, if that is a live panel."""
        table_id = self._taken_over.pop(reply.clicked_id, table_id)
        if (live := self._by_id.get(table_id or "")) and live.panels.is_live(reply.person.id):
            await live.panels.of(reply.person.id).release(reply.clicked_id)

    async def take_over(self, reply: Reply, table_id: str) -> bool:
        """Give the clicked message to this table alone. Return whether another table had it."""
        if was_shared := self._taken_over.get(reply.clicked_id, table_id) != table_id:
            await self.release(reply)
        self._taken_over[reply.clicked_id] = table_id
        return was_shared

    def restyle(self, user_id: int, say: Language) -> None:
        for live in self._by_id.values():
            if live.panels.is_live(user_id):
                live.panels.of(user_id).restyle(say)

    def forget(self, user_id: int) -> None:
        for live in self._by_id.values():
            live.panels.forget(user_id)

    async def catch_up(self) -> None:
        """Draw whatever a restart or a failure has left behind, a few tables at a time."""
        for live in [*self._by_id.values()]:
            if self._tables.peek(live.id):
                live.poke()
            elif live.is_idle:
                self._unload(live)
        queue = iter(behind := await self._store.tables_behind())
        await asyncio.gather(*(self._work_off(queue) for _ in behind[:CATCH_UP_AT_ONCE]))

    async def _work_off(self, table_ids: Iterator[str]) -> None:
        for table_id in table_ids:
            try:
                live = await self.of(table_id)
                live.poke()
                await live.board.settled()
                await self._retire_if_finished(live)
            except UnreadableTableError as error:
                log.error("The %s; its messages stay as they are", error)

    def _changed(self, state: TableState) -> None:
        # A writer may see the new state at any moment, and must not post it in the old channel.
        if (live := self._by_id.get(state.table.id)) and live.location != state.table.location:
            self._unindex(live)
            live.channel_sender.move_to(state.table.location)
            self._index(live)
        if state.table.revision:  # A new table's first board is up to whoever opens it.
            self._services.background.spawn(self._draw_change(state.table.id))

    def _judged(self, table_id: str) -> None:
        if live := self._by_id.get(table_id):
            for panel in live.panels:
                panel.redraw()
            self._services.background.spawn(self._retire_if_finished(live))

    async def _draw_change(self, table_id: str) -> None:
        await asyncio.sleep(0)  # Let the answer to the click that caused this go out first.
        live = await self.of(table_id)
        live.changed(await self._tables.get(table_id))
        await self._retire_if_finished(live)

    async def _retire_if_finished(self, live: LiveTable) -> None:
        if self._tables.is_open(live.id):
            return
        try:
            state = await self._tables.get(live.id)
        except UnreadableTableError:  # The table has been set aside as unreadable.
            await live.retire()
            self._unload(live)
            return
        is_overdue = self._services.now() - state.table.active_at > POSTS_OWED_FOR
        if (state.table.closes_at or live.id in self._tables.judge.awaited) and any(live.panels):
            return  # The panel can still show the points given away, or an attempt's place.
        if (await live.has_finished(state) or is_overdue) and await live.retire():
            self._unload(live)

    def _unload(self, live: LiveTable) -> None:
        if self._by_id.get(live.id) is live:
            live.stop()
            del self._by_id[live.id]
            self._unindex(live)

    def _index(self, live: LiveTable) -> None:
        if channel_id := live.location.nearest_channel_id:
            self._by_channel.setdefault(channel_id, []).append(live)

    def _unindex(self, live: LiveTable) -> None:
        if channel_id := live.location.nearest_channel_id:
            self._by_channel[channel_id].remove(live)
            if not self._by_channel[channel_id]:
                del self._by_channel[channel_id]
