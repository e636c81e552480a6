"""Who sits at a table and who hosts it. Pure functions."""

from msgspec.structs import replace

from bot.engine.cards import MAX_PLAYERS
from bot.tables.model.location import Location
from bot.tables.model.table import Notice, NoticeKind, Person, Player, Presence, Status, Table, Turn
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import invitations


def require_open(table: Table) -> None:
    """Refuse if the table is closed, or if computers are finishing its abandoned game."""
    if not table.status.is_open or table.abandoned:
        raise RefusedError(Refusal.CLOSED)


def require_seat(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def is_host(table: Table, user_id: int) -> bool:
    return table.host is not None and table.host.user_id == user_id


def with_player(table: Table, seat: int, **changes: object) -> Table:
    players = list(table.players)
    players[seat] = replace(players[seat], **changes)
    return replace(table, players=tuple(players))


def with_all(table: Table, **changes: object) -> Table:
    return replace(table, players=tuple(replace(each, **changes) for each in table.players))


def without_proposal(table: Table) -> Table:
    return with_all(replace(table, proposal=None), agrees=False) if table.proposal else table


def end_proposal(
    table: Table, how: NoticeKind = NoticeKind.PROPOSAL_LAPSED, user_id: int | None = None
) -> Table:
    """End the proposal, if there is one, without effect, and note why."""
    if table.proposal is None:
        return table
    return with_notice(without_proposal(table), how, user_id, table.proposal)


def with_host(table: Table, seat: int) -> Table:
    players = (replace(player, is_host=index == seat) for index, player in enumerate(table.players))
    return replace(table, players=tuple(players))


def with_notice(table: Table, kind: NoticeKind, user_id: int | None, detail: str = "") -> Table:
    return replace(table, notices=(*table.notices, Notice(kind, user_id, detail)))


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, or take one's own seat back from the computer."""
    require_open(table)
    if (seat := table.seat_of(person.id)) is not None:
        return take_back(table, seat)
    if table.bars(person.id):
        raise RefusedError(Refusal.BARRED)
    if table.status is not Status.LOBBY:
        raise RefusedError(Refusal.ALREADY_STARTED)
    if not table.admits(person.id):
        raise RefusedError(Refusal.TABLE_FULL, most=MAX_PLAYERS)
    table = invitations.accept(_with_room_for_a_person(table), person.id)
    return seat_player(table, Player(person.id, person.name))


def take_back(table: Table, seat: int) -> Table:
    if table.players[seat].presence is Presence.UNSEATED:
        raise RefusedError(Refusal.UNSEATED)
    if table.players[seat].is_present:
        return table
    if table.awaits_the_stayer:
        raise RefusedError(Refusal.STAYER_CHOOSES)
    if table.stop:  # Otherwise a leaver could come back only to keep the game from going on.
        raise RefusedError(Refusal.BACK_AFTER_STOP)
    table = with_player(table, seat, presence=Presence.PRESENT)
    table = with_notice(table, NoticeKind.CAME_BACK, table.players[seat].user_id)
    return _with_a_present_host(replace(table, plays_on=False))


def seat_player(table: Table, player: Player) -> Table:
    if len(table.players) >= MAX_PLAYERS:
        raise RefusedError(Refusal.TABLE_FULL, most=MAX_PLAYERS)
    players = sorted((*table.players, player), key=lambda each: not each.is_person)
    return replace(table, players=tuple(players))


def rename(table: Table, person: Person) -> Table:
    seat = table.seat_of(person.id)
    if seat is None or not table.status.is_open:
        return table
    return with_player(table, seat, name=person.name)


def leave(table: Table, user_id: int) -> Table:
    require_open(table)
    if user_id in table.invited_ids:
        return invitations.decline(table, user_id)
    seat = require_seat(table, user_id)
    if table.status is not Status.LOBBY:
        if not table.players[seat].is_expected:
            raise RefusedError(Refusal.ALREADY_LEFT)
        table = with_notice(table, NoticeKind.LEFT, user_id)
    return vacate(table, seat, Presence.LEFT)


def require_referee(table: Table, person: Person) -> None:
    """Refuse all but a moderator who has no stake in the game, not even a seat that they left."""
    if table.status is not Status.LOBBY and table.seat_of(person.id) is not None:
        raise RefusedError(Refusal.OWN_GAME)
    if not person.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)


def unseat(table: Table, moderator: Person, user_id: int) -> Table:
    require_open(table)
    require_referee(table, moderator)
    seat = table.seat_of(user_id)
    if seat is None or table.players[seat].presence is Presence.UNSEATED:
        raise RefusedError(Refusal.TARGET_NOT_SEATED)
    return vacate(with_notice(table, NoticeKind.UNSEATED, user_id), seat, Presence.UNSEATED)


def forget(table: Table, user_id: int) -> Table:
    if not table.status.is_open:
        return table
    if (seat := table.seat_of(user_id)) is None:
        return invitations.lapse(table, user_id)
    table = invitations.withdraw(table, user_id)
    if table.is_running and table.players[seat].is_present:
        table = with_notice(table, NoticeKind.LEFT, None, str(seat))
    return vacate(with_player(table, seat, user_id=None, name=""), seat, Presence.LEFT)


def vacate(table: Table, seat: int, presence: Presence) -> Table:
    goer = table.players[seat]
    if table.status is Status.LOBBY:
        table = invitations.withdraw(table, goer.user_id)
        table = replace(table, players=table.players[:seat] + table.players[seat + 1 :])
    else:
        table = end_proposal(table) if goer.is_present else table
        table = with_player(table, seat, presence=presence, resumed_at=None)
        if goer.is_present and (stayer := table.last_stayer) is not None:
            table = with_notice(table, NoticeKind.ALONE, table.players[stayer].user_id)
    return _with_a_present_host(table)


def moved(table: Table, location: Location) -> Table:
    """Move a table, tell its players, and restart the turn, as their panels may be gone too."""
    if location == table.location or not table.status.is_open:
        return table
    if table.is_running:
        table = with_notice(table, NoticeKind.MOVED, None) if table.location.has_board else table
        table = table if table.turn.timed_out else replace(table, turn=Turn(table.turn.number))
    return replace(table, location=location)


def _with_a_present_host(table: Table) -> Table:
    if table.host is not None and table.host.is_present:
        return table
    heir = next((seat for seat, player in enumerate(table.players) if player.is_present), None)
    return table if heir is None else with_host(table, heir)


def _with_room_for_a_person(table: Table) -> Table:
    """At a full table the last computer gives up its seat."""
    if len(table.players) == MAX_PLAYERS and not table.players[-1].is_person:
        return replace(table, players=table.players[:-1])
    return table
