"""Keeps each seat's one live panel true, through the token of the click that last touched it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import discord

from bot.background import Background
from bot.model.messages import UNKNOWN
from bot.model.state import TableState
from bot.tables.service import Tables
from bot.text.catalogue import language
from bot.ui import faults
from bot.ui.live.ledger import Ledger, LivePanel, invalidate
from bot.ui.live.refresher import Refresher
from bot.ui.live.traffic import SeatKey, Traffic
from bot.ui.screens.panel import panel as panel_screen
from bot.ui.screens.parts import Screen

TOKEN_LIFE = 14 * 60
"""A minute short of the truth, since a dead token must never be used."""
LAST_EDIT_BEFORE = 30
BURIED_UNDER = 3
"""Messages of chat. One of our own large messages counts as that many."""

NO_MENTIONS = discord.AllowedMentions.none()


class Panels:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        ledger: Ledger,
        refresher: Refresher,
        background: Background,
        now: Callable[[], float],
        rest: float,
        on_lost: Callable[[str], None],
    ) -> None:
        self._client = client
        self._tables = tables
        self._ledger = ledger
        self._refresher = refresher
        self._background = background
        self._now = now
        self._rest = rest
        self._on_lost = on_lost
        self._traffic = Traffic(on_doubt=self._draw_again)

    def is_live(self, table_id: str, user_id: int) -> bool:
        """Also while an answer that will open one is on its way."""
        key = (table_id, user_id)
        return self._traffic.is_answering(key) or self._ledger.panel(*key) is not None

    def mark_table(self, table_id: str) -> None:
        for panel in self._ledger.panels(table_id):
            self._mark((table_id, panel.user_id))

    def resume(self) -> None:
        for panel in self._ledger.all_panels():
            self._watch_token(panel)

    @contextmanager
    def answering(self, table_id: str, user_id: int) -> Iterator[None]:
        """Around a change and its answer, which then needs no edit of ours."""
        key = (table_id, user_id)
        try:
            with self._traffic.answer(key):
                yield
        finally:
            panel = self._ledger.panel(*key)
            if panel is None:
                self._on_lost(table_id)
            elif self._needs_a_look(panel):
                self._mark(key)

    def adopt(self, panel: LivePanel) -> None:
        """An answer has succeeded, so its message is now the seat's panel."""
        old = self._ledger.panel(panel.table_id, panel.user_id)
        if old is not None and old.message_id == panel.message_id:
            panel.messages_below, panel.placed_for_turn = old.messages_below, old.placed_for_turn
        elif old is not None:
            self._delete(old, old.message_id)
        self._ledger.note_panel(panel, is_new=old is None or old.message_id != panel.message_id)
        self._watch_token(panel)

    def bury(self, table_id: str, messages: int, user_id: int | None = None) -> None:
        for panel in self._ledger.panels(table_id):
            if user_id in (None, panel.user_id):
                panel.messages_below += messages

    def resurface(self, table_id: str) -> None:
        """A score sheet has covered the panels, perhaps after the next turn began."""
        for panel in self._ledger.panels(table_id):
            panel.messages_below, panel.placed_for_turn = BURIED_UNDER, UNKNOWN
        self.mark_table(table_id)

    def forget(self, user_id: int) -> None:
        for panel in self._ledger.all_panels():
            if panel.user_id == user_id:
                self._delete(panel, panel.message_id)
                self._drop(panel)

    def _mark(self, key: SeatKey) -> None:
        if not self._traffic.is_answering(key):
            self._refresher.mark(("panel", key[0], key[1]), partial(self._draw, key))

    def _needs_a_look(self, panel: LivePanel) -> bool:
        state = self._tables.registry.peek(panel.table_id)
        return (
            state is None
            or state.table.revision != panel.revision
            or self._is_spent(panel, state)
            or self._turn_is_new(panel, state)
        )

    def _draw_again(self, key: SeatKey) -> None:
        if panel := self._ledger.panel(*key):
            invalidate(panel)
            self._ledger.note_panel(panel)
            self._mark(key)

    async def _draw(self, key: SeatKey, failures: int) -> float | None:
        state = await self._tables.get(key[0])
        panel = self._ledger.panel(*key)
        if panel is None or self._traffic.is_answering(key):
            return None
        time_left = panel.expires_at - self._now()
        is_pausing = time_left <= LAST_EDIT_BEFORE + 1
        if time_left <= 0:
            self._drop(panel)
            return None
        try:
            has_written = await self._bring_up_to_date(panel, state, is_pausing)
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404) and error.code not in faults.DEAD_TOKEN:
                raise
            self._drop(panel)
            return None
        if is_pausing or (panel.revision == state.table.revision and self._is_spent(panel, state)):
            self._drop(panel)
        return self._rest if has_written else None

    async def _bring_up_to_date(self, panel: LivePanel, state: TableState, pausing: bool) -> bool:
        table = state.table
        say = language(panel.language)
        is_new_turn = self._turn_is_new(panel, state)
        must_move = is_new_turn and panel.messages_below >= BURIED_UNDER and not pausing
        note = say("panel-paused") if pausing and table.status.is_open else None
        has_written = False
        if must_move or note or panel.revision != table.revision:
            screen = panel_screen(say, state.scene(panel.user_id), note)
            digest = screen.digest()
            has_written = must_move or digest != panel.digest
            if has_written:
                with self._traffic.call((table.id, panel.user_id)):
                    invalidate(panel)
                    await (self._post_anew if must_move else self._edit)(panel, screen)
                    panel.revision, panel.digest = table.revision, digest
            else:
                panel.revision = table.revision
            if self._is_current(panel):
                self._ledger.note_panel(panel)
        if is_new_turn:
            panel.placed_for_turn = table.turn.number
        return has_written

    async def _edit(self, panel: LivePanel, screen: Screen) -> None:
        await self._webhook(panel).edit_message(
            panel.message_id, view=screen.view(), allowed_mentions=NO_MENTIONS
        )

    async def _post_anew(self, panel: LivePanel, screen: Screen) -> None:
        buried_under, panel.messages_below = panel.messages_below, 0
        try:
            message = await self._webhook(panel).send(
                view=screen.view(), ephemeral=True, wait=True, allowed_mentions=NO_MENTIONS
            )
        except faults.DISCORD_ERRORS as error:
            is_refused = isinstance(error, discord.HTTPException) and error.status == 400
            if is_refused and faults.code_of(error) not in faults.DEAD_TOKEN:
                await self._edit(panel, screen)  # Discord limits follow-ups; the old place will do.
                return
            panel.messages_below = buried_under
            raise
        if self._is_current(panel):
            self._delete(panel, panel.message_id)
            panel.message_id = message.id
            self._ledger.note_panel(panel, is_new=True)
        else:
            self._delete(panel, message.id)  # A click has chosen the live panel meanwhile.

    def _delete(self, panel: LivePanel, message_id: int) -> None:
        key = (panel.table_id, panel.user_id)

        def is_live_again() -> bool:
            live = self._ledger.panel(*key)
            return live is not None and live.message_id == message_id

        async def delete(failures: int) -> None:
            if self._now() >= panel.expires_at or is_live_again():
                return
            try:
                await self._webhook(panel).delete_message(message_id)
            except discord.HTTPException as error:
                if faults.is_transient(error):
                    raise
            if is_live_again() or self._traffic.is_answering(key):
                # A click on the message may have crossed its deletion. An edit will tell.
                self._traffic.doubt(key)

        self._refresher.mark(("old panel", message_id), delete)

    def _turn_is_new(self, panel: LivePanel, state: TableState) -> bool:
        is_on_turn = state.person_on_turn == panel.user_id
        return is_on_turn and panel.placed_for_turn != state.table.turn.number

    def _is_spent(self, panel: LivePanel, state: TableState) -> bool:
        """It will never change again, and no post still needs to know that it is live."""
        table = state.table
        is_retired = not table.status.is_open and table.id not in self._ledger.boards
        return is_retired or table.seat_of(panel.user_id) is None

    def _is_current(self, panel: LivePanel) -> bool:
        return self._ledger.panel(panel.table_id, panel.user_id) is panel

    def _drop(self, panel: LivePanel) -> None:
        if self._is_current(panel):
            self._ledger.drop_panel(panel)
            self._background.cancel_timer(("token", panel.table_id, panel.user_id))
            self._on_lost(panel.table_id)

    def _watch_token(self, panel: LivePanel) -> None:
        key = (panel.table_id, panel.user_id)

        async def last_edit() -> None:
            self._mark(key)

        delay = panel.expires_at - LAST_EDIT_BEFORE - self._now()
        self._background.set_timer(("token", *key), delay, last_edit)

    def _webhook(self, panel: LivePanel) -> discord.Webhook:
        assert self._client.application_id is not None
        webhook = discord.Webhook.partial(
            self._client.application_id, panel.token, client=self._client
        )
        webhook.type = discord.WebhookType.application  # Only these may send ephemeral messages.
        return webhook
