"""Opening a table, setting it up and starting its game. Pure functions."""

from random import Random

from msgspec.structs import replace

from bot.engine.cards import MIN_PLAYERS
from bot.engine.game import Game, deal
from bot.tables.model.invitation import InvitationKind, InvitationStatus
from bot.tables.model.options import Pace, ServerSettings
from bot.tables.model.state import TableState
from bot.tables.model.table import NoticeKind, Player, Status, Table, Terms
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import randomness, seating

HOST_ABSENT_MINUTES = 5
"""In a lobby quiet for this long, anyone seated may start the game."""
SLOW_HOST_ABSENT_MINUTES = 12 * 60


def invited_again(table: Table, host_id: int) -> list[int]:
    """List whom a rematch invites: those who did not leave, or nobody if an onlooker opens it."""
    is_player = table.seat_of(host_id) is not None
    return [user_id for user_id in table.expected_ids if is_player and user_id != host_id]


def answered(
    before: TableState, table: Table, server: ServerSettings, random: Random, now: float
) -> TableState:
    """Apply a join, a leave or a decline, and start the game if nobody is left to wait for.

    The last answer to an invitation starts a rematch, and a game for two at a turn a day.
    A live game does not start by itself in a lobby that has gone quiet, as its host may have left.
    """
    is_fresh = table.is_turn_a_day or now < before.table.active_at + HOST_ABSENT_MINUTES * 60
    is_for_two = table.is_turn_a_day and len(table.people) == MIN_PLAYERS
    is_answered = any(
        old.is_open and new.status in (InvitationStatus.ACCEPTED, InvitationStatus.DECLINED)
        for old, new in zip(before.table.invitations, table.invitations, strict=True)
        if new.kind is InvitationKind.REMATCH or is_for_two
    )
    is_complete = is_answered and table.has_company and not table.invited_ids
    if is_complete and is_fresh and table.host and table.host.user_id:
        return start(table, table.host.user_id, server, random, now)
    return replace(before, table=table)


def require_lobby(table: Table) -> None:
    seating.require_open(table)
    if table.status is not Status.LOBBY:
        raise RefusedError(Refusal.ALREADY_STARTED)


def require_host(table: Table, user_id: int) -> None:
    require_lobby(table)
    if not seating.is_host(table, user_id):
        raise RefusedError(Refusal.HOST_ONLY, table)


def within(table: Table, server: ServerSettings) -> Table:
    """Turn hints off if the server bans them. Its other settings are only defaults."""
    return table if server.hints else replace(table, options=replace(table.options, hints=False))


def set_option(
    table: Table, user_id: int, name: str, value: object, server: ServerSettings
) -> Table:
    require_host(table, user_id)
    players, changes = table.players, {name: value}
    if name == "hints":  # Asking for hints also makes the game casual.
        if value and not server.hints:
            raise RefusedError(Refusal.HINTS_BANNED)
        changes["casual"] = value
    if name == "casual":
        changes["hints"] = server.hints
    if name == "level":
        players = tuple(each if each.is_person else replace(each, level=value) for each in players)
    return replace(table, options=replace(table.options, **changes), players=players)


def add_computer(table: Table, user_id: int) -> Table:
    require_host(table, user_id)
    return seating.seat_player(table, Player(level=table.options.level))


def with_a_rival(table: Table, user_id: int) -> Table:
    is_alone = len(table.players) < MIN_PLAYERS
    return add_computer(table, user_id) if is_alone else table


def remove_computer(table: Table, user_id: int) -> Table:
    require_host(table, user_id)
    if table.players[-1].is_person:
        raise RefusedError(Refusal.NO_COMPUTER)
    return replace(table, players=table.players[:-1])


def start(
    table: Table, user_id: int, server: ServerSettings, random: Random, now: float
) -> TableState:
    require_lobby(table)
    seat = seating.require_seat(table, user_id)
    if not seating.is_host(table, user_id):
        is_turn_a_day = table.options.pace is Pace.TURN_A_DAY
        patience = SLOW_HOST_ABSENT_MINUTES if is_turn_a_day else HOST_ABSENT_MINUTES
        absent_at = table.active_at + patience * 60
        if now < absent_at:
            raise RefusedError(Refusal.HOST_STARTS, table, time=str(round(absent_at)))
        table = seating.with_host(table, seat)
    if len(table.players) < MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    players = tuple(random.sample(table.players, len(table.players)))
    return begin(TableState(within(replace(table, players=players), server)), random)


def begin(state: TableState, random: Random) -> TableState:
    """Start the game and deal, without shuffling the seats."""
    table = state.table
    game = Game(len(table.players), table.options.length, table.options.peek)
    terms = Terms.RATED if table.is_rated else Terms.CASUAL
    table = replace(table, status=Status.PLAYING, terms=terms)
    if table.has_company:
        table = seating.with_notice(table, NoticeKind.STARTED, None)
    return replace(state, table=table, game=deal(game, randomness.chance_at(state, random)))
