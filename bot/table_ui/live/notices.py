"""Posts what a table must say once: its start, its result, and what is done to a seat."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from bot.discord_io import faults
from bot.discord_io.parts import Screen
from bot.engine import scoring
from bot.engine.view import View
from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import language
from bot.render.charts import draw_totals
from bot.table_ui.live.channel_sender import Access, ChannelSender
from bot.table_ui.live.panel import Panels
from bot.table_ui.live.pending_deletions import PendingDeletions
from bot.table_ui.live.writer import MOST_RETRIES, MessageWriter, UnreachableError
from bot.table_ui.screens.lobby import thread_name
from bot.table_ui.screens.pings import ABOUT_A_STOP, INVITING, caller_of, notice_ping
from bot.table_ui.screens.standings import standings
from bot.tables.model.invitation import InvitationStatus
from bot.tables.model.messages import PublicRow
from bot.tables.model.options import Pace
from bot.tables.model.state import TableState
from bot.tables.model.table import NO_FEATURE, Ending, Notice, NoticeKind, Presence, Status, Table
from bot.tables.rules import invitations
from bot.tables.storage.calls import Call

CALL_TO_THE_LOBBY = -1
"""This takes the place of a notice's number for a role ping, which lapses with the lobby."""
LASTING = (NoticeKind.STARTED, NoticeKind.STANDINGS, NoticeKind.FINISHED, NoticeKind.OUTGROWN)
"""These notices stay in the channel, although they have buttons."""
SUDDEN = (Ending.CONCEDED, Ending.BY_COMPUTERS, Ending.CLOSED)
"""After these endings everyone is pinged, because nobody is watching their panel for them."""


@dataclass(eq=False)
class Notices(MessageWriter):
    """Posts each notice once if it is still true, and deletes one whose buttons are spent."""

    _row: PublicRow
    _channel_sender: ChannelSender
    _panels: Panels
    _deletions: PendingDeletions

    def keep_while_in_lobby(self, message_id: int) -> None:
        self._row.temporary[message_id] = CALL_TO_THE_LOBBY
        self._services.message_state.note(self._row)
        self.poke()

    def is_behind(self, state: TableState) -> bool:
        table = state.table
        is_owed = self._row.notices_sent < len(table.notices)
        return is_owed or bool(self._lapsed(table) or self._unasked(table))

    async def draw(self, state: TableState) -> None:
        table = state.table
        for message_id in self._lapsed(table):
            del self._row.temporary[message_id]
            self._deletions.add(message_id)
        if self._row.notices_sent < len(table.notices):
            await self._post(state, self._row.notices_sent)
            self._row.notices_sent += 1
        elif unasked := self._unasked(table):
            await self._ask(table, unasked)
        await self._services.message_state.save(self._row)

    async def _post(self, state: TableState, number: int) -> None:
        table, services = state.table, self._services
        notice = table.notices[number]
        # A try whose write failed may have posted the notice already.
        is_replaced = any(_replaces(later, notice) for later in table.notices[number + 1 :])
        if not (is_replaced or number in self._row.temporary.values()):
            if notice.kind in (*INVITING, NoticeKind.CALLED_BACK):
                await self._call(table, number)
            elif notice.kind is not NoticeKind.PROPOSED and (
                screen := await self._screen(state, number)
            ):
                await self._send(screen, table, number)
        if notice.kind is NoticeKind.STARTED and table.origin == NO_FEATURE:
            services.background.spawn(self._name_thread(table))

    async def _send(self, screen: Screen, table: Table, number: int, to: str = "") -> None:
        with self._services.sender.giving_up("A post was refused, and is left out"):
            message_id = await self._channel_sender.post(screen, f"n{number}{to}")
            if screen.items and table.notices[number].kind not in LASTING:
                self._row.temporary[message_id] = number

    async def _call(self, table: Table, number: int) -> None:
        """Post an invitation or a call to resume. The latter may go by direct message too."""
        services, notice = self._services, table.notices[number]
        store, caller_id, named = services.store, caller_of(table, notice), _audience(table, number)
        if caller_id and notice.kind in INVITING:
            named = [each for each in named if await store.invitations.are_welcome(caller_id, each)]
        call = Call(table.guild_id, None, caller_id, f"{table.id}n{number}", services.now())
        try:
            notified = [
                each
                for each in named
                if not caller_id or await store.calls.may_notify(call._replace(user_id=each))
            ]
        except WriteError:
            raise UnreachableError from None
        # A post that notifies nobody must not take the place of one that still shows as unread.
        earlier = (table.notices[each] for each in self._row.temporary.values() if each >= 0)
        if notified or (named and not any(_replaces(notice, each) for each in earlier)):
            ping = notice_ping(language(table.options.language), table, notice, named, notified)
            await self._send(ping, table, number)
        if notice.kind is NoticeKind.CALLED_BACK:
            await self._send_directly(table, number, notified)

    def _unasked(self, table: Table) -> dict[str, int]:
        """Find who has to answer a proposal, has no live panel, and has not been pinged for it.

        The keys go into the row's `asked`, so that one person's repeated proposal pings nobody.
        """
        if not (table.undecided and (number := _proposed(table)) is not None):
            return {}
        made = table.notices[number]
        asking = f"{made.at_move} {table.proposal} {table.seat_of(made.user_id)}"
        people = ((f"{asking} {seat}", table.players[seat].user_id) for seat in table.undecided)
        return {
            key: user_id
            for key, user_id in people
            if user_id and key not in self._row.asked and not self._panels.is_live(user_id)
        }

    async def _ask(self, table: Table, unasked: dict[str, int]) -> None:
        number, user_ids = _proposed(table) or 0, list(unasked.values())
        notice, say = table.notices[number], language(table.options.language)
        seats = "-" + "".join(str(table.seat_of(each)) for each in user_ids)
        await self._send(notice_ping(say, table, notice, user_ids, user_ids), table, number, seats)
        earlier = (each for each in self._row.asked if each.startswith(f"{notice.at_move} "))
        self._row.asked = [*earlier, *unasked]
        await self._send_directly(table, number, user_ids)

    async def _send_directly(self, table: Table, number: int, user_ids: list[int]) -> None:
        services, say = self._services, language(table.options.language)
        for each in filter(services.direct.are_wanted_by, user_ids):
            ping = notice_ping(say, table, table.notices[number], [each], [each])
            send = partial(
                services.direct.send, each, ping, f"{table.id}n{number}-{table.seat_of(each)}"
            )
            await faults.retrying(send, MOST_RETRIES, services.timing.first_retry)

    async def _name_thread(self, table: Table) -> None:
        """Name the bot's own thread after the players. If Discord refuses, the old name stays."""
        is_in_thread = table.location.has_board and table.location.parent_id
        if is_in_thread and self._channel_sender.access is Access.POST:
            name = thread_name(language(table.options.language), [e.name for e in table.people])
            try:
                await self._services.threads.rename(table.channel_id, name)
            except faults.DISCORD_ERRORS as error:
                self._services.sender.report("A thread keeps its name", error, is_harmless=True)

    async def _screen(self, state: TableState, number: int) -> Screen | None:
        table, say = state.table, language(state.table.options.language)
        notice, user_ids = table.notices[number], _audience(table, number)
        if notice.kind is NoticeKind.STANDINGS and (view := state.scene().view):
            has_chart = self._channel_sender.uploads.are_welcome and view.results
            return standings(say, table, view, await _chart(view) if has_chart else None)
        # Whoever has a live panel sees the game start and end. The first to move is pinged anyway.
        if notice.kind in (NoticeKind.STARTED, NoticeKind.FINISHED) and table.ending not in SUDDEN:
            unaware = (each for each in user_ids if not self._panels.is_live(each))
            user_ids = [each for each in unaware if each != state.person_on_turn]
        notified = [] if notice.kind is NoticeKind.WITHDRAWN else user_ids
        return notice_ping(say, table, notice, user_ids, notified) if user_ids else None

    def _lapsed(self, table: Table) -> list[int]:
        posts = self._row.temporary
        return [id_ for id_, number in posts.items() if not _stands(table, number, posts.values())]


async def _chart(view: View) -> bytes:
    rounds = range(1, len(view.results) + 1)
    totals = [scoring.totals(view.results[:number], len(view.seats)) for number in rounds]
    return await asyncio.to_thread(draw_totals, totals)


def _proposed(table: Table) -> int | None:
    """Return the number of the notice of the latest proposal."""
    numbers = (n for n, each in enumerate(table.notices) if each.kind is NoticeKind.PROPOSED)
    return max(numbers, default=None)


def _stands(table: Table, number: int, posted: Iterable[int]) -> bool:
    if number == CALL_TO_THE_LOBBY:
        return table.status is Status.LOBBY
    later = (table.notices[each] for each in posted if each > number)
    is_replaced = any(_replaces(each, table.notices[number]) for each in later)
    return not is_replaced and bool(_audience(table, number))


def _audience(table: Table, number: int) -> list[int]:
    """List the people for whom the notice is still true."""
    notice = table.notices[number]
    match notice.kind:
        case NoticeKind.CALLED_OFF | NoticeKind.AGREED_OFF | NoticeKind.LAPSED:
            return [user_id for user_id in table.expected_ids if user_id != notice.user_id]
        case NoticeKind.FINISHED | NoticeKind.EXPIRED:
            return table.expected_ids
        case NoticeKind.INVITED | NoticeKind.REMINDED:
            return invitations.people_in(table, notice, InvitationStatus.OPEN)
        case NoticeKind.WITHDRAWN:
            return invitations.people_in(table, notice, InvitationStatus.WITHDRAWN)
        case NoticeKind.DECLINED:  # Whoever opened a live rematch is watching its lobby.
            is_owed = notice.user_id or table.options.pace is Pace.TURN_A_DAY
            named = invitations.named_by(table, notice)[:1] if is_owed else []
            return [each.sender_id for each in named if each.sender_id]
        case NoticeKind.STARTED | NoticeKind.MOVED:
            return table.expected_ids if table.is_running else []
        case NoticeKind.PROPOSED:
            seats = table.undecided if number == _proposed(table) else []
            return [user_id for seat in seats if (user_id := table.players[seat].user_id)]
        case kind if kind in ABOUT_A_STOP:
            absent = [e.user_id for e in table.present if e.user_id and not e.resumed_at]
            return [each for each in absent if table.stop and each != notice.user_id]
    return [notice.user_id] if notice.user_id and _is_true(table, notice) else []


def _replaces(later: Notice, earlier: Notice) -> bool:
    """Tell whether a later notice says the same anew, so that only one of them should show."""
    if earlier.kind in ABOUT_A_STOP:
        return later.kind in ABOUT_A_STOP
    if earlier.kind in INVITING:
        return later.kind in INVITING and later.user_id == earlier.user_id
    return earlier.kind is NoticeKind.ALONE and later.kind is NoticeKind.ALONE


def _is_true(table: Table, notice: Notice) -> bool:
    seat = table.seat_of(notice.user_id)
    match notice.kind:
        case NoticeKind.JOINED:
            is_host = seat is not None and table.players[seat].is_host
            return table.status is Status.LOBBY and is_host
        case NoticeKind.ALONE:
            return seat is not None and seat == table.last_stayer and not table.plays_on
        case NoticeKind.TIMED_OUT:
            is_away = seat is not None and table.players[seat].presence is Presence.AWAY
            return is_away and table.is_running
    return notice.kind in (NoticeKind.UNSEATED, NoticeKind.OUTGROWN)
