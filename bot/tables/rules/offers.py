"""Offers to pause a game or to call it off, which need everyone's agreement. Pure functions."""

from msgspec.structs import replace

from bot.tables.model.hold import Hold, HoldReason
from bot.tables.model.state import TableState
from bot.tables.model.table import NoticeKind, Offer, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, holds, seating

OFFERS_IN_A_ROW = 3
"""A person may make this many unaccepted offers. Offers ping nobody, which also limits spam."""


def open_to(table: Table, seat: int | None) -> list[Offer]:
    if seat is None or not table.takes_offers or not (player := table.players[seat]).is_present:
        return []
    may_make = player.offers_made < OFFERS_IN_A_ROW
    return [
        offer
        for offer in ([Offer.CALL_OFF] if table.hold else Offer)
        if (not player.agrees if offer is table.offer else may_make)
    ]


def require_open_to(table: Table, user_id: int, offer: Offer) -> int:
    seating.require_open(table)
    seat = seating.require_seat(table, user_id)
    if offer not in open_to(table, seat):
        raise RefusedError(Refusal.NO_OFFER, most=OFFERS_IN_A_ROW)
    return seat


def agree(state: TableState, user_id: int, offer: Offer, now: float) -> TableState:
    """Accept the offer if it is on the table, and otherwise make it."""
    table = state.table
    seat = require_open_to(table, user_id, offer)
    table = seating.plays_on_with_company(table, seat)
    if table.offer is not offer:
        made = table.players[seat].offers_made + 1
        table = seating.with_player(seating.without_offer(table), seat, offers_made=made)
    table = seating.with_player(replace(table, offer=offer), seat, agrees=True)
    if not all(player.agrees for player in table.present):
        return replace(state, table=table)
    table = seating.with_all(seating.without_offer(table), offers_made=0)
    if offer is Offer.PAUSE:
        return replace(state, table=holds.with_hold(table, Hold(HoldReason.PAUSED, now), now))
    table = seating.with_notice(table, NoticeKind.AGREED_OFF, user_id)
    return endings.call_off(replace(state, table=table))
