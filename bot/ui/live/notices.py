"""Tells people what has been done to their seat or their table."""

from dataclasses import dataclass

from bot.model.messages import NoticesRow
from bot.model.state import TableState
from bot.model.table import News, Notice, Presence, Status, Table
from bot.storage.errors import WriteError
from bot.text.catalogue import language
from bot.ui.live.outlet import Outlet
from bot.ui.live.posts import Posts
from bot.ui.live.writer import UnreachableError, Writer
from bot.ui.screens.pings import notice_ping


@dataclass(eq=False)
class Notices(Writer):
    """Posts each of a table's notices once, unless it has stopped being true by then."""

    _row: NoticesRow
    _outlet: Outlet
    _posts: Posts
    _is_call_unrecorded: bool = False
    """The notice that is due has been posted, but the disk has refused to start its clock."""

    def is_behind(self, state: TableState) -> bool:
        return self._row.notices_sent < len(state.table.notices)

    async def draw(self, state: TableState) -> None:
        await self._posts.settled()  # So that it ends up below a score sheet.
        table, number = (await self._newest()).table, self._row.notices_sent
        notice = table.notices[number]
        if not self._is_call_unrecorded and (user_ids := _audience(table, notice)):
            screen = notice_ping(
                language(table.options.language), table, notice, user_ids, self._services.now()
            )
            with self._services.courier.giving_up("A post was refused, and is left out"):
                await self._outlet.post(screen, f"n{number}")
                self._is_call_unrecorded = notice.news is News.CALLED_BACK
        if self._is_call_unrecorded:
            await self._start_clock_of_call(number)
            self._is_call_unrecorded = False
        self._row.notices_sent += 1
        await self._services.ledger.save(self._row)

    async def _start_clock_of_call(self, number: int) -> None:
        """A later call may allow less time, which then runs only from its own post."""
        later = (await self._newest()).table.notices[number + 1 :]
        if not any(each.news is News.CALLED_BACK for each in later):
            try:
                await self._services.tables.note_call_delivered(self._table_id)
            except WriteError:
                raise UnreachableError from None


def _audience(table: Table, notice: Notice) -> list[int]:
    seat, hold = table.seat_of(notice.user_id), table.hold
    absent = [each.user_id for each in table.present if each.user_id and not each.is_back]
    match notice.news:
        case News.CALLED_OFF | News.AGREED_OFF | News.LAPSED:
            return [user_id for user_id in table.expected_ids if user_id != notice.user_id]
        case News.MOVED:
            return table.expected_ids if table.is_running else []
        case News.HELD:
            return absent if hold and hold.needs_resume and not hold.patience else []
        case News.CALLED_BACK:
            return absent if hold and hold.patience and not hold.return_by else []
        case News.UNSEATED | News.OUTGROWN:
            is_true = True
        case News.INVITED:
            is_true = table.status is Status.LOBBY and seat is None
        case News.JOINED:
            is_true = table.status is Status.LOBBY and seat is not None
        case News.ALONE:
            is_true = seat == table.last_stayer
        case News.TIMED_OUT:
            is_away = seat is not None and table.players[seat].presence is Presence.AWAY
            is_true = is_away and table.is_running
    return [notice.user_id] if notice.user_id and is_true else []
