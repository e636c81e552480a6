"""Keeps each seat's one panel up to date, through the token of the click that last touched it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

import discord
from msgspec.structs import replace

from bot.discord_io import faults
from bot.discord_io.parts import Screen
from bot.discord_io.reply import Reply
from bot.discord_io.sender import Address, Token
from bot.engine.moves import Move
from bot.infra.text.catalogue import Language, language
from bot.table_ui.live.writer import LAST_EDIT_BEFORE, MOST_RETRIES, MessageWriter, Services, Shown
from bot.table_ui.screens.panel import panel as panel_screen
from bot.tables.model.messages import UNKNOWN, NoPanel, PanelRow
from bot.tables.model.state import TableState
from bot.tables.rules import clock


class PanelState(Enum):
    """Whether the bot can change a seat's panel."""

    CLOSED = auto()
    LIVE = auto()
    PAUSING = auto()
    """The panel's token is about to expire, so the panel gets a last edit that says so."""


@dataclass(eq=False, repr=False)
class Panel(MessageWriter):
    """Writes one seat's panel.

    Only its player's own request replaces a panel. A replaced message never becomes the panel
    again, and only replaced messages are deleted. So however calls cross, exactly one is left.
    """

    _user_id: int
    _on_closed: Callable[[], None]
    _on_turn_shown: Callable[[TableState], None]
    state: PanelState = PanelState.CLOSED
    answers_under_way: int = 0
    """This counts the running interactions that will end by drawing the panel."""
    _address: Address = field(init=False)
    _shown: Shown = field(default_factory=Shown)
    _replaced: set[int] = field(default_factory=set)
    _is_elsewhere: bool = False
    _note: str | None = None
    _note_position: str | None = None
    _nearest: Sequence[Move] = ()
    """These moves go beside the note. After a restart they are back in their usual places."""

    def restore(self, row: PanelRow) -> Token:
        """Take up a stored panel, and return its token, which can serve other messages too."""
        self._shown, self._is_elsewhere = Shown(row.revision), row.is_elsewhere
        self._note, self._note_position = row.note, row.note_position
        token = Token(row.token, row.expires_at, row.user_id, language(row.language))
        self._go_live(Address(row.message_id, token, row.is_original))
        return token

    @property
    def is_live(self) -> bool:
        """Tell whether the panel is open, or an answer that will open it is on its way."""
        return self.state is not PanelState.CLOSED or self.answers_under_way > 0

    @property
    def expires_at(self) -> float:
        """Return when the panel's token expires. Each click or command brings a fresh token."""
        return 0 if self.state is PanelState.CLOSED else self._address.token.expires_at

    async def answer(
        self, reply: Reply, note: str | None, *, fresh: bool, nearest: Sequence[Move] = ()
    ) -> None:
        state = await self._newest()
        if note:
            self._note, self._note_position = note, self._position(state)
            self._nearest = nearest
        screen = self._screen(reply.say, state)
        is_new = fresh or reply.clicked_id in self._replaced
        with self._shown.writing(state.table.revision, screen.digest()):
            await (reply.private if is_new else reply.update)(screen)
        assert reply.address is not None
        self._is_elsewhere = reply.channel_id != state.table.channel_id
        self._adopt(reply.address)
        self._note_shown(state)
        self._finish(state)

    def changed(self, state: TableState, delay: float) -> None:
        """Let the player on turn see a change at once, and the others after the delay."""
        is_awaited = state.person_on_turn == self._user_id or self.answers_under_way
        if is_awaited or not state.table.status.is_open:
            self._services.waiting_line.leave(self)
        else:
            self._services.waiting_line.join(self, delay, self.poke)

    def restyle(self, say: Language) -> None:
        """Redraw the panel after its owner has changed their preferences."""
        if self.state is not PanelState.CLOSED:
            self._address.token.say, self._note = say, None
            self.redraw()

    def is_at(self, message_id: int | None) -> bool:
        return self.state is not PanelState.CLOSED and self._address.message_id == message_id

    def redraw(self) -> None:
        self._shown.doubt()
        self.poke()

    async def release(self, message_id: int | None) -> None:
        """Stop writing to this message, and wait until no edit can land on what it shows next."""
        if self.is_at(message_id):
            self.close()
            await self.settled()

    def delete(self) -> None:
        if self.state is not PanelState.CLOSED:
            self._replace(self._address)
            self.close()

    def close(self) -> None:
        if self.state is not PanelState.CLOSED:
            self.state = PanelState.CLOSED
            self._services.background.cancel_timer((self, "pause"))
            self._services.message_state.note(NoPanel(self._table_id, self._user_id))
            self._on_closed()

    def is_behind(self, state: TableState) -> bool:
        if self.state is PanelState.CLOSED or self.answers_under_way:
            return False
        if self.state is PanelState.PAUSING:
            return True
        return (
            self._shown.revision != state.table.revision and self not in self._services.waiting_line
        )

    async def draw(self, state: TableState) -> None:
        sender, address = self._services.sender, self._address
        if not sender.is_alive(address.token):
            self.close()
            return
        is_last = self.state is PanelState.PAUSING
        screen = self._screen(
            address.token.say, state, is_paused=is_last and state.table.status.is_open
        )
        digest = screen.digest()
        must_write = digest != self._shown.digest
        try:
            with self._shown.writing(state.table.revision, digest):
                if must_write:
                    await sender.change(address, screen, reader=self._user_id)
            self._note_shown(state)
        except discord.HTTPException as error:
            if faults.is_transient(error):
                raise
            sender.report("A panel could not be edited, so its player is pinged instead", error)
            is_last = True
        if is_last and address is self._address:  # A click may have renewed the panel meanwhile.
            self.close()
        self._finish(state)

    def _note_shown(self, state: TableState) -> None:
        if state.person_on_turn == self._user_id:
            self._on_turn_shown(state)

    def _screen(self, say: Language, state: TableState, *, is_paused: bool = False) -> Screen:
        if self._note and self._note_position != self._position(state):
            self._note = self._note_position = None
        notes = filter(None, (self._note, say("panel-paused") if is_paused else None))
        nearest = self._nearest if self._note else ()
        if (seat := state.seat_on_turn) is not None:
            table = clock.with_reserve_spent(state.table, seat, self._services.now())
            state = state if table is state.table else replace(state, table=table)
        return panel_screen(say, state.scene(self._user_id), "\n".join(notes), nearest)

    def _position(self, state: TableState) -> str:
        """Return a key that changes whenever a note may have stopped being true."""
        table, seat = state.table, state.table.seat_of(self._user_id)
        presence = "" if seat is None else table.players[seat].presence
        progress = state.move_number if state.game else table.revision
        return f"{table.status} {progress} {presence}{' stopped' * bool(table.stop)}"

    def _adopt(self, address: Address) -> None:
        old = None if self.state is PanelState.CLOSED else self._address
        if address.message_id in self._replaced:
            return
        self._go_live(address)
        if old is None or old.message_id != address.message_id:
            self._replace(old)

    def _go_live(self, address: Address) -> None:
        self.state, self._address = PanelState.LIVE, address
        delay = address.token.expires_at - LAST_EDIT_BEFORE - self._services.now()
        self._services.background.call_later((self, "pause"), delay, self._pause)

    def _pause(self) -> None:
        self.state = PanelState.PAUSING
        self.poke()

    def _finish(self, state: TableState) -> None:
        """Record what the panel shows after a draw, or close it if its owner has no seat."""
        if state.table.seat_of(self._user_id) is None and self._shown.revision != UNKNOWN:
            self.close()
        if self.state is PanelState.CLOSED:
            return
        message_id, token, is_original = self._address
        row = PanelRow(
            self._table_id,
            self._user_id,
            message_id,
            token.secret,
            token.expires_at,
            is_original,
            language=token.say.code,
            revision=self._shown.revision,
            note=self._note,
            note_position=self._note_position,
            is_elsewhere=self._is_elsewhere,
        )
        self._services.message_state.note(row)

    def _replace(self, old: Address | None) -> None:
        if old:
            self._replaced.add(old.message_id)
        self._services.background.spawn(self._save_then_delete(old))

    async def _save_then_delete(self, old: Address | None) -> None:
        """Save before deleting, so that a restart never seeks the panel in a deleted message."""
        sender, pause = self._services.sender, self._services.timing.first_retry
        await self._services.message_state.save()
        if old and sender.is_alive(old.token):
            with suppress(*faults.DISCORD_ERRORS), sender.giving_up("An old panel stays"):
                await faults.retrying(lambda: sender.change(old, None), MOST_RETRIES, pause)


@dataclass
class Panels:
    """One Panel for each person who has asked for theirs."""

    _services: Services
    _table_id: str
    _on_closed: Callable[[], None]
    _on_turn_shown: Callable[[TableState], None]
    _by_user: dict[int, Panel] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Panel]:
        """Iterate over the live panels only."""
        return iter([each for each in self._by_user.values() if each.is_live])

    def of(self, user_id: int) -> Panel:
        if user_id not in self._by_user:
            self._by_user[user_id] = Panel(
                self._services, self._table_id, user_id, self._on_closed, self._on_turn_shown
            )
        return self._by_user[user_id]

    def is_live(self, user_id: int) -> bool:
        return user_id in self._by_user and self._by_user[user_id].is_live

    def forget(self, user_id: int) -> None:
        if panel := self._by_user.pop(user_id, None):
            panel.delete()
