"""Who sits at a table, who hosts it, and who may end it. Pure functions."""

from msgspec.structs import replace

from bot.engine.cards import MAX_PLAYERS
from bot.model.table import Person, Player, Presence, Status, Table
from bot.tables.refusals import Refusal, RefusedError


def require_open(table: Table) -> None:
    if not table.status.is_open:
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


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, or take one's own seat back from the computer."""
    require_open(table)
    seat = table.seat_of(person.id)
    if seat is None:
        if table.status is not Status.LOBBY:
            raise RefusedError(Refusal.ALREADY_STARTED)
        return seat_player(_with_room_for_a_person(table), Player(person.id, person.name))
    if table.players[seat].presence is Presence.UNSEATED:
        raise RefusedError(Refusal.UNSEATED)
    if table.abandoned:
        raise RefusedError(Refusal.CLOSED)
    if table.players[seat].is_present:
        return table
    return settle(with_player(table, seat, presence=Presence.PRESENT, timeouts=0))


def seat_player(table: Table, player: Player) -> Table:
    if len(table.players) >= MAX_PLAYERS:
        raise RefusedError(Refusal.TABLE_FULL, most=MAX_PLAYERS)
    players = sorted((*table.players, player), key=lambda each: not each.is_person)
    return replace(table, players=tuple(players))


def leave(table: Table, user_id: int) -> Table:
    require_open(table)
    seat = require_seat(table, user_id)
    if not table.players[seat].is_expected:
        raise RefusedError(Refusal.ALREADY_LEFT)
    return _vacate(table, seat, Presence.LEFT)


def unseat(table: Table, moderator: Person, user_id: int) -> Table:
    require_open(table)
    if not moderator.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)
    seat = table.seat_of(user_id)
    if seat is None:
        raise RefusedError(Refusal.TARGET_NOT_SEATED)
    return _vacate(table, seat, Presence.UNSEATED)


def forget(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    if seat is None or not table.status.is_open:
        return table
    return _vacate(with_player(table, seat, user_id=None, name=""), seat, Presence.LEFT)


def end(table: Table, person: Person) -> Table:
    require_open(table)
    if not person.is_moderator:
        if not is_host(table, person.id):
            raise RefusedError(Refusal.HOST_ONLY)
        # Otherwise a host could undo any game that they are losing.
        if table.status is Status.PLAYING and len(table.people) > 1:
            raise RefusedError(Refusal.OTHERS_PLAYING)
    return close(table)


def close(table: Table) -> Table:
    return replace(table, status=Status.ENDED) if table.status.is_open else table


def settle(table: Table) -> Table:
    """After someone comes or goes: pass the host's role on, and notice when all have left."""
    if not any(player.is_expected for player in table.players):
        return close(table) if table.status is Status.LOBBY else replace(table, abandoned=True)
    if table.host is not None and table.host.is_present:
        return table
    heir = next((seat for seat, player in enumerate(table.players) if player.is_present), None)
    return table if heir is None else with_host(table, heir)


def with_host(table: Table, seat: int) -> Table:
    players = (replace(player, is_host=index == seat) for index, player in enumerate(table.players))
    return replace(table, players=tuple(players))


def _vacate(table: Table, seat: int, presence: Presence) -> Table:
    if table.status is Status.LOBBY:
        return settle(replace(table, players=table.players[:seat] + table.players[seat + 1 :]))
    return settle(with_player(table, seat, presence=presence))


def _with_room_for_a_person(table: Table) -> Table:
    """At a full table the last computer gives up its seat."""
    if len(table.players) == MAX_PLAYERS and not table.players[-1].is_person:
        return replace(table, players=table.players[:-1])
    return table
