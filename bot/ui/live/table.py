"""All the messages of one table."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.model.location import Location
from bot.model.messages import NoMessages, StoredMessages
from bot.model.state import TableState
from bot.model.table import Table
from bot.ui.live.advice import Advice
from bot.ui.live.board import Board
from bot.ui.live.leftovers import Leftovers
from bot.ui.live.notices import Notices
from bot.ui.live.outlet import Access, Outlet
from bot.ui.live.panel import Panel
from bot.ui.live.panels import Panels
from bot.ui.live.ping import Ping
from bot.ui.live.posts import Posts
from bot.ui.live.reach import Reach
from bot.ui.live.writer import Services, Writer
from bot.ui.reply import Reply


class LiveTable:
    """Holds a table's writers, and pokes them whenever anything has happened."""

    def __init__(self, services: Services, table: Table, stored: StoredMessages) -> None:
        self.id = table.id
        self._services = services
        common = services, table.id
        self.outlet = outlet = Outlet(services, table, stored.tokens, self.poke)
        self._reach = reach = Reach(*common, stored.told)
        self.panels = panels = Panels(*common, self.poke, reach.note_told)
        leftovers = Leftovers(*common, stored.leftovers, outlet)
        self.board = Board(*common, stored.board, outlet, panels, leftovers)
        self.posts = Posts(*common, stored.posts, outlet, panels, self.board)
        ping = Ping(*common, stored.ping, outlet, panels, leftovers, self.posts, reach)
        self.notices = Notices(*common, stored.notices, outlet, self.posts, leftovers)
        advice = Advice(*common, stored.advice, outlet, panels)
        self._news: tuple[Writer, ...] = ()
        self._public: tuple[Writer, ...] = ()
        if table.has_public_messages:
            self._news = (self.posts, self.notices)
            self._public = (*self._news, self.board, ping, advice, leftovers, reach)
        for row in stored.panels:
            token = panels.of(row.user_id).restore(row)
            if table.location.has_board:  # Otherwise the panel may be in any channel.
                outlet.lend(token)

    @property
    def location(self) -> Location:
        return self.outlet.location

    @property
    def is_idle(self) -> bool:
        is_writing = any(writer.is_writing for writer in self._public)
        needs_no_tokens = self.outlet.access is Access.POST or self.outlet.awaits_its_server
        return needs_no_tokens and not is_writing and not any(self.panels)

    def poke(self) -> None:
        for writer in (*self.panels, *self._public):
            writer.poke()

    def changed(self, state: TableState) -> None:
        self._reach.watch(state)
        for panel in self.panels:
            panel.changed(state)
        self.poke()

    def saw_answer(self, reply: Reply) -> None:
        self.panels.bury_under(reply.last_private_id, user_id=reply.person.id)
        self.outlet.lend(reply.token)

    @contextmanager
    def answering(self, user_id: int) -> Iterator[Panel]:
        """Around a change and its answer, which then needs no edit of ours."""
        panel = self.panels.of(user_id)
        panel.answers_under_way += 1
        try:
            yield panel
        finally:
            panel.answers_under_way -= 1
            self.poke()

    async def has_finished(self, state: TableState) -> bool:
        """Of a closed table. Waits for its writers, and tells whether they have drawn it all."""
        writers = (*self.panels, *self._public)
        for writer in writers:
            await writer.settled()
        # Where the bot's token is refused, only results are worth trying it again for.
        owed = () if self.outlet.is_gone else self._news
        if self.outlet.access is Access.POST or self.outlet.awaits_its_server:
            owed = self._public
        is_owed = any(writer.is_behind(state) for writer in owed)
        return not is_owed and not any(
            each.answers_under_way or each.is_behind(state) for each in self.panels
        )

    def stop(self) -> None:
        for owner in (self.board, self.outlet, self._reach):
            self._services.background.cancel_timer(owner)

    async def retire(self) -> bool:
        """False if the database refuses to forget its messages."""
        for panel in self.panels:
            panel.close()
        return await self._services.ledger.save(NoMessages(self.id))
