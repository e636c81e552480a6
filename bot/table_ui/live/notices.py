"""Tells people what has been done to their seat or their table."""

from dataclasses import dataclass

from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from bot.table_ui.live.channel_sender import ChannelSender
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.posts import Posts
from bot.table_ui.live.writer import MessageWriter, UnreachableError
from bot.table_ui.screens.pings import notice_ping
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState
from bot.tables.model.table import Notice, NoticeKind, Presence, Status, Table

CALL_TO_THE_LOBBY = -1
"""This takes the place of a notice's number for a role ping, which lapses with the lobby."""


@dataclass(eq=False)
class Notices(MessageWriter):
    """Posts each notice once if it is still true, and removes one whose offer has lapsed."""

    _row: PublicRow
    _channel_sender: ChannelSender
    _posts: Posts
    _deletions: PendingDeletions

    def keep_while_in_lobby(self, message_id: int) -> None:
        self._row.offers[message_id] = CALL_TO_THE_LOBBY
        self._services.message_state.note(self._row)
        self.poke()

    def is_behind(self, state: TableState) -> bool:
        return self._row.notices_sent < len(state.table.notices) or bool(self._lapsed(state.table))

    async def draw(self, state: TableState) -> None:
        await self._posts.settled()  # The notice should end up below any score sheet.
        table = (await self._newest()).table
        for message_id in self._lapsed(table):
            del self._row.offers[message_id]
            self._deletions.add(message_id)
        if self._row.notices_sent < len(table.notices):
            await self._post(table, self._row.notices_sent)
            self._row.notices_sent += 1
        await self._services.message_state.save(self._row)

    async def _post(self, table: Table, number: int) -> None:
        notice, services = table.notices[number], self._services
        if not (user_ids := _audience(table, number)):
            return
        if number not in self._row.offers.values():  # A try whose write failed may have posted it.
            say = language(table.options.language)
            screen = notice_ping(say, table, notice, user_ids, services.now())
            with services.sender.giving_up("A post was refused, and is left out"):
                message_id = await self._channel_sender.post(screen, f"n{number}")
                if screen.items and notice.kind is not NoticeKind.OUTGROWN:
                    self._row.offers[message_id] = number
        is_call = notice.kind is NoticeKind.CALLED_BACK and number in self._row.offers.values()
        if is_call and _stands((await self._newest()).table, number):
            try:
                await services.tables.note_call_delivered(table.id)
            except WriteError:
                raise UnreachableError from None

    def _lapsed(self, table: Table) -> list[int]:
        return [id_ for id_, number in self._row.offers.items() if not _stands(table, number)]


def _stands(table: Table, number: int) -> bool:
    if number == CALL_TO_THE_LOBBY:
        return table.status is Status.LOBBY
    return bool(_audience(table, number))


def _audience(table: Table, number: int) -> list[int]:
    """List the people for whom the notice is still true."""
    notice, hold = table.notices[number], table.hold
    if notice.kind in (NoticeKind.HELD, NoticeKind.CALLED_BACK) and any(
        later.kind is notice.kind for later in table.notices[number + 1 :]
    ):
        return []
    absent = [each.user_id for each in table.present if each.user_id and not each.is_back]
    match notice.kind:
        case NoticeKind.CALLED_OFF | NoticeKind.AGREED_OFF | NoticeKind.LAPSED:
            return [user_id for user_id in table.expected_ids if user_id != notice.user_id]
        case NoticeKind.MOVED:
            return table.expected_ids if table.is_running else []
        case NoticeKind.HELD:
            return absent if hold and hold.needs_resume and not hold.patience else []
        case NoticeKind.CALLED_BACK:
            return absent if hold and hold.patience else []
    return [notice.user_id] if notice.user_id and _is_true(table, notice) else []


def _is_true(table: Table, notice: Notice) -> bool:
    seat = table.seat_of(notice.user_id)
    match notice.kind:
        case NoticeKind.INVITED:
            return seat is None and table.admits(notice.user_id)
        case NoticeKind.JOINED:
            is_host = seat is not None and table.players[seat].is_host
            return table.status is Status.LOBBY and is_host
        case NoticeKind.ALONE:
            return seat == table.last_stayer
        case NoticeKind.TIMED_OUT:
            is_away = seat is not None and table.players[seat].presence is Presence.AWAY
            return is_away and table.is_running
    return True
