"""This module explains why one move beats another, with a fact that a player can check."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from random import Random

from msgspec import Struct

from bot.engine.cards import VALUES, Card, Cards, in_order, points
from bot.engine.moves import Arrow, Draw, Flip, Move, Play, Point, Side
from bot.engine.view import SeatView, View

DEALS = 100
FACE_DOWN_CARD = 5.5


class Why(StrEnum):
    """Each kind of reason has its wording in the catalogues, under `why-<value>`."""

    ONLY_MOVE = "only-move"
    GOES_OUT = "goes-out"
    TAKES_DOUBLE = "takes-double"
    AVOIDS_DOUBLE = "avoids-double"
    """The other move ends the round, and is doubled in most deals of the unseen cards."""
    PLAYS_ON = "plays-on"
    STARTS_CHAIN = "starts-chain"
    """The move earns a bonus, in which the named card can be played."""
    EARNS_FLIP = "earns-flip"
    TURNS_UP = "turns-up"
    SETS_UP_MATCH = "sets-up-match"
    """Under the new arrow, the named card fits on a pile of its own colour."""
    MORE_FIT = "more-fit"
    LOWERS_HAND = "lowers-hand"
    LOWERS_ROW = "lowers-row"
    BLOCKS_ROW = "blocks-row"
    """The other move would let the next player play the named row card. This one lets none fit."""
    DENIES_BONUS = "denies-bonus"
    NARROWS = "narrows"
    """Fewer values fit for the next player after this move, and the figure says how many do."""
    KEEPS_PAIR = "keeps-pair"
    """The other move would give up the named card, which has a partner of its colour."""
    KEEPS_LOW = "keeps-low"
    """The other move would give up the named card, which is lower than the one played."""
    HOLDS_BACK = "holds-back"
    """The other move would give up the named card, and this move plays none."""
    ON_BALANCE = "on-balance"


class Rationale(Struct, frozen=True):
    """A rationale is a kind of reason, with the card or the figure that its wording names."""

    why: Why
    card: Card | None = None
    figure: int = 0


def reason_for(view: View, better: Move, other: Move) -> Rationale:
    """Return the first reason that is true of the better move and not of the other."""
    ours, theirs = _Foreseen(view, better), _Foreseen(view, other)
    if ours.goes_out:
        assert isinstance(better, Play)
        return Rationale(Why.TAKES_DOUBLE if is_likely_doubled(view, better) else Why.GOES_OUT)
    if theirs.goes_out:
        assert isinstance(other, Play)
        return Rationale(Why.AVOIDS_DOUBLE if is_likely_doubled(view, other) else Why.PLAYS_ON)
    shared = {reason.why for reason in _merits(theirs)}
    merits = (reason for reason in _merits(ours) if reason.why not in shared)
    return next(merits, None) or next(_advantages(ours, theirs), Rationale(Why.ON_BALANCE))


def is_likely_doubled(view: View, play: Play) -> bool:
    random, unseen, doubled = Random(view.move_number), view.unseen, 0
    rivals = [seat for seat in view.seats if seat is not view.own]
    for _ in range(DEALS):
        guesses = iter(random.sample(unseen, len(unseen)))
        score = _row_sum(view.own, guesses) if play.card in view.hand else points(view.hand)
        doubled += any(
            max(points(islice(guesses, each.hand_size)), _row_sum(each, guesses)) <= score
            for each in rivals
        )
    return 2 * doubled > DEALS


def _row_sum(seat: SeatView, guesses: Iterator[Card]) -> int:
    return points((*seat.known_cards, *islice(guesses, seat.unknown_cards)))


class _Foreseen:
    """This describes the table after a move, as far as hidden cards cannot change it."""

    def __init__(self, view: View, move: Move) -> None:
        self.view, self.move = view, move
        self.played = move.card if isinstance(move, Play) else None
        self.goes_out = isinstance(move, Play) and view.ends_round(move)
        self.has_bonus = isinstance(move, Play) and view.earns_bonus(move)
        self.passes_turn = not (self.has_bonus or isinstance(move, Draw | Point))
        self.held = in_order(
            each for each in (*view.hand, *view.own.face_up) if each != self.played
        )
        self.tops = [
            move.card if isinstance(move, Play) and move.side is side else view.top(side)
            for side in Side
        ]
        arrow = move.arrow if isinstance(move, Point) else view.arrow or Arrow.UP
        self.arrow = arrow.turned if isinstance(move, Draw) else arrow

    def fitting(self, cards: Cards, *, matching: bool = False) -> list[Card]:
        return [
            card
            for card in cards
            if any(
                self.arrow.allows(card, top) and (card.colour is top.colour or not matching)
                for top in self.tops
            )
        ]

    @property
    def values_open(self) -> int:
        return len(self.fitting(tuple(Card(self.tops[0].colour, value) for value in VALUES)))

    @property
    def sums(self) -> tuple[float, float]:
        """Return the sums of the hand and the row, with a guess for each unknown row card."""
        own = self.view.own
        known = points(card for card in own.known_cards if card != self.played)
        row_sum = known + FACE_DOWN_CARD * own.unknown_cards
        return points(card for card in self.view.hand if card != self.played), row_sum


def _merits(after: _Foreseen) -> Iterator[Rationale]:
    move, row, played = after.move, after.view.own.row, after.played
    if after.has_bonus and played:
        if followers := [card for card in after.held if after.arrow.allows(card, played)]:
            best = max(followers, key=lambda card: (card.colour is played.colour, card.value))
            yield Rationale(Why.STARTS_CHAIN, best)
        if any(stack.has_down for stack in row):
            yield Rationale(Why.EARNS_FLIP)
    if isinstance(move, Flip) and row[move.stack].has_down:
        yield Rationale(Why.TURNS_UP)
    goes_on = after.view.hand if after.view.own.row_size == 1 else after.held
    if isinstance(move, Draw | Point) and (matches := after.fitting(goes_on, matching=True)):
        yield Rationale(Why.SETS_UP_MATCH, matches[-1])


def _advantages(ours: _Foreseen, theirs: _Foreseen) -> Iterator[Rationale]:
    view = ours.view
    if isinstance(ours.move, Point):
        if (fit := len(ours.fitting(ours.held))) > len(theirs.fitting(theirs.held)):
            yield Rationale(Why.MORE_FIT, figure=fit)
        return
    if ours.played and max(ours.sums) < max(theirs.sums):
        why = Why.LOWERS_HAND if ours.played in view.hand else Why.LOWERS_ROW
        yield Rationale(why, figure=ours.played.value)
    if ours.passes_turn and theirs.passes_turn:
        rival = view.seats[(view.turn + 1) % len(view.seats)]
        row = rival.face_up
        for why, matching in ((Why.BLOCKS_ROW, False), (Why.DENIES_BONUS, True)):
            given = theirs.fitting(row, matching=matching)
            is_true = not (matching and rival.row_size == 1)  # A last card earns no bonus.
            if given and is_true and not ours.fitting(row, matching=matching):
                yield Rationale(why, given[0])
        if ours.values_open < theirs.values_open:
            yield Rationale(Why.NARROWS, figure=ours.values_open)
    kept, played = theirs.played, ours.played
    # A flip does not count as keeping the card, because it may turn that card face down.
    if kept and kept != played and not isinstance(ours.move, Flip):
        has_partner = sum(card.colour is kept.colour for card in ours.held) > 1
        if has_partner and not (played and played.colour is kept.colour):
            yield Rationale(Why.KEEPS_PAIR, kept)
        if played and played.value > kept.value and (played in view.hand) == (kept in view.hand):
            yield Rationale(Why.KEEPS_LOW, kept)
        if not played:
            yield Rationale(Why.HOLDS_BACK, kept)
