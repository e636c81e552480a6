"""Opening a table, setting it up and starting its game. Pure functions."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bot.engine.cards import MIN_PLAYERS
from bot.engine.game import Game, deal
from bot.tables.model.options import Options, Pace, ServerSettings
from bot.tables.model.state import TableState
from bot.tables.model.table import NoticeKind, Person, Player, Presence, Status, Table, Terms
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import randomness, seating

HOST_ABSENT_MINUTES = 5
"""In a lobby quiet for this long, anyone seated may start the game."""
SLOW_HOST_ABSENT_MINUTES = 12 * 60


def first_players(
    host: Person, options: Options, computers: int, invited: Sequence[Person]
) -> tuple[Player, ...]:
    return (
        Player(host.id, host.name, is_host=True),
        *(Player(each.id, each.name, presence=Presence.AWAITED) for each in invited),
        *[Player(level=options.level)] * computers,
    )


def invited_again(table: Table, host_id: int) -> list[Person]:
    """List whom a rematch invites: those who did not leave, or nobody if an onlooker opens it."""
    if table.seat_of(host_id) is None:
        return []
    return [
        Person(each.user_id, each.name)
        for each in table.players
        if each.user_id and each.user_id != host_id and each.is_expected
    ]


def answered(
    before: TableState, table: Table, server: ServerSettings, random: Random, now: float
) -> TableState:
    """Apply a join or a leave, and start the game if nobody is left to wait for.

    That is so at a rematch's last answer, and when the one guest of a correspondence game accepts.
    A live game does not start by itself in a lobby that has gone quiet, as its host may have left.
    """
    is_fresh = table.is_correspondence or now < before.table.active_at + HOST_ABSENT_MINUTES * 60
    is_complete = (before.table.awaited and not table.awaited and table.has_company) or (
        table.is_correspondence
        and len(table.people) == MIN_PLAYERS
        and _all_accepted(before.table, table)
    )
    if is_complete and is_fresh and table.host and table.host.user_id:
        return start(table, table.host.user_id, server, random, now)
    return replace(before, table=table)


def _all_accepted(before: Table, after: Table) -> bool:
    guests = [each.user_id for each in after.notices if each.kind is NoticeKind.INVITED]
    pending = [each for each in guests if each and before.invites(each)]
    return bool(pending) and all(after.seat_of(each) is not None for each in pending)


def require_lobby(table: Table) -> None:
    seating.require_open(table)
    if table.status is not Status.LOBBY:
        raise RefusedError(Refusal.ALREADY_STARTED)


def require_host(table: Table, user_id: int) -> None:
    require_lobby(table)
    if not seating.is_host(table, user_id):
        raise RefusedError(Refusal.HOST_ONLY, table)


def within(options: Options, server: ServerSettings) -> Options:
    """Turn hints off if the server bans them. Its other settings are only defaults."""
    return replace(options, hints=options.hints and server.hints)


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
    is_alone = len(table.players) - len(table.awaited) < MIN_PLAYERS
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
    table = replace(table, players=tuple(p for p in table.players if p not in table.awaited))
    seat = seating.require_seat(table, user_id)
    if not seating.is_host(table, user_id):
        is_correspondence = table.options.pace is Pace.CORRESPONDENCE
        patience = SLOW_HOST_ABSENT_MINUTES if is_correspondence else HOST_ABSENT_MINUTES
        absent_at = table.active_at + patience * 60
        if now < absent_at:
            raise RefusedError(Refusal.HOST_STARTS, table, time=str(round(absent_at)))
        table = seating.with_host(table, seat)
    if len(table.players) < MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    players = tuple(random.sample(table.players, len(table.players)))
    table = replace(table, players=players, options=within(table.options, server))
    return begin(TableState(table), random)


def begin(state: TableState, random: Random) -> TableState:
    """Start the game and deal, without shuffling the seats."""
    table = state.table
    game = Game(len(table.players), table.options.length, table.options.peek)
    terms = Terms.RATED if table.is_rated else Terms.CASUAL
    table = replace(table, status=Status.PLAYING, terms=terms)
    if table.has_company:
        table = seating.with_notice(table, NoticeKind.STARTED, None)
    return replace(state, table=table, game=deal(game, randomness.chance_at(state, random)))
