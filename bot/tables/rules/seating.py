"""Who sits at a table and who hosts it. Pure functions."""

from msgspec.structs import replace

from bot.engine.cards import MAX_PLAYERS
from bot.tables.model.table import Notice, NoticeKind, Person, Player, Presence, Status, Table
from bot.tables.refusals import Refusal, RefusedError

MOVES_TO_BE_BACK = 5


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


def without_offer(table: Table) -> Table:
    return with_all(replace(table, offer=None), agrees=False) if table.offer else table


def with_host(table: Table, seat: int) -> Table:
    players = (replace(player, is_host=index == seat) for index, player in enumerate(table.players))
    return replace(table, players=tuple(players))


def with_notice(table: Table, kind: NoticeKind, user_id: int | None) -> Table:
    return replace(table, notices=(*table.notices, Notice(kind, user_id)))


def join(table: Table, person: Person) -> Table:
    """Take a seat in the lobby, or take one's own seat back from the computer."""
    require_open(table)
    seat = table.seat_of(person.id)
    if Notice(NoticeKind.UNSEATED, person.id) in table.notices and seat is None:
        raise RefusedError(Refusal.BARRED)
    if seat is None:
        if table.status is not Status.LOBBY:
            raise RefusedError(Refusal.ALREADY_STARTED)
        return seat_player(_with_room_for_a_person(table), Player(person.id, person.name))
    return take_back(table, seat)


def take_back(table: Table, seat: int) -> Table:
    if table.players[seat].presence is Presence.UNSEATED:
        raise RefusedError(Refusal.UNSEATED)
    if table.players[seat].is_present:
        return table
    table = with_player(table, seat, presence=Presence.PRESENT)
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
    seat = require_seat(table, user_id)
    if table.status is not Status.LOBBY and not table.players[seat].is_expected:
        raise RefusedError(Refusal.ALREADY_LEFT)
    return vacate(table, seat, Presence.LEFT)


def unseat(table: Table, moderator: Person, user_id: int) -> Table:
    """Remove a player. If the moderator is their rival, the seat still ranks by its score."""
    require_open(table)
    if not moderator.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)
    seat, own_seat = table.seat_of(user_id), table.seat_of(moderator.id)
    if seat is None or table.players[seat].presence is Presence.UNSEATED:
        raise RefusedError(Refusal.TARGET_NOT_SEATED)
    after = vacate(with_notice(table, NoticeKind.UNSEATED, user_id), seat, Presence.UNSEATED)
    if table.status is Status.LOBBY or own_seat in (None, seat):
        return after
    return with_player(after, seat, unseated_by=own_seat, gone_at=table.players[seat].gone_at)


def forget(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    if seat is None or not table.status.is_open:
        return table
    return vacate(with_player(table, seat, user_id=None, name=""), seat, Presence.LEFT)


def vacate(table: Table, seat: int, presence: Presence) -> Table:
    if table.status is Status.LOBBY:
        table = replace(table, players=table.players[:seat] + table.players[seat + 1 :])
    else:
        # Coming back only to go again must not make someone the last to have left.
        goer = table.players[seat]
        gone_at = table.revision if goer.gone_at is None else goer.gone_at
        changes = {"gone_at": gone_at, "moves_owed": MOVES_TO_BE_BACK, "is_back": False}
        table = with_player(without_offer(table), seat, presence=presence, **changes)
        present = [each for each, player in enumerate(table.players) if player.is_present]
        if goer.is_present and (goer.outstayed or len(present) == 1):
            table = _with_stayer(table, present[0] if len(present) == 1 else None)
    return _with_a_present_host(table)


def plays_on_with_company(table: Table, seat: int) -> Table:
    """Drop a person's claim to the win once they play on with someone who has come back."""
    is_claim_over = table.players[seat].outstayed and len(table.present) > 1
    return _with_stayer(table, None) if is_claim_over else table


def _with_stayer(table: Table, seat: int | None) -> Table:
    players = (replace(each, outstayed=index == seat) for index, each in enumerate(table.players))
    return replace(table, players=tuple(players))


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
