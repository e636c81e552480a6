"""This module explains why one move beats another, with a fact that a player can check."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice, product
from random import Random

from msgspec import Struct

from bot.ai.foresight import Foreseen
from bot.engine.cards import Card, points
from bot.engine.moves import Draw, Flip, Move, Play, Point
from bot.engine.view import SeatView, View

DEALS = 100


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
    LONGER_CHAIN = "longer-chain"
    """The figures count the cards that can be played in this turn, with each of the moves."""
    EARNS_FLIP = "earns-flip"
    TURNS_UP = "turns-up"
    SETS_UP_MATCH = "sets-up-match"
    """Under the new arrow, the named card fits on a pile of its own colour."""
    MORE_FIT = "more-fit"
    FITS_HIGHER = "fits-higher"
    """The named card fits under this arrow, and is higher than any that fits under the other."""
    FITS_THIS_WAY = "fits-this-way"
    """Only under this arrow does the named card fit on the pile whose value is the figure."""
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
    SPARES_DRAW = "spares-draw"
    KEEPS_FACE_UP = "keeps-face-up"
    """The other move would turn the named card face down, and this move turns none down."""
    ONE_MORE = "one-more"
    """The move plays a card in a bonus, and the other move plays none."""
    UNCOVERS = "uncovers"
    NEARS_OUT = "nears-out"
    """The figure counts the cards left in the hand or the row, whichever has fewer."""
    KEEPS_EASIER = "keeps-easier"
    """The other move would give up the named card, which fits on more values under this arrow."""
    LEAVES_COLOUR = "leaves-colour"
    """The other move would cover the named card, whose colour the player holds."""
    FEWER_BONUSES = "fewer-bonuses"
    """The figures count the unseen cards that fit on their own colour, after each of the moves."""
    COVERS_THEIRS = "covers-theirs"
    """Only the other move leaves a pile in the colour of the named card of a rival's row."""
    LEAVES_ROOM = "leaves-room"
    """The player's named card fits on a pile after this move, but not after the other."""
    READY_FOR_TURN = "ready-for-turn"
    """The same would be true of the named card if the arrow were turned."""
    COVERS_OPEN = "covers-open"
    """The same card could go on either pile, and covers the named one, on which more fit."""
    SCARCER_COLOURS = "scarcer-colours"
    """The figures count the unseen cards in the piles' colours, after each of the moves."""
    REVEALS = "reveals"
    """The flip turns up an unknown card, and the other flip the named one, which is known."""
    HIDES_LOWER = "hides-lower"
    """Both flips turn a card down, and the named one, which this flip leaves up, is higher."""
    ON_BALANCE = "on-balance"


class Rationale(Struct, frozen=True):
    """A rationale is a kind of reason, with the card or the figures that its wording names."""

    why: Why
    card: Card | None = None
    figure: int = 0
    against: int = 0
    """This is the same figure for the other move."""
    is_close: bool = False
    """This is true if the other move is about as good, whether or not a fact sets them apart."""


def reason_for(
    view: View, better: Move, other: Move, plan: Sequence[Move] | None = None
) -> Rationale:
    """Return the first reason that is true of the better move and not of the other.

    Given the moves that will follow in this turn, it speaks of no other follow-up.
    """
    ours, theirs = Foreseen(view, better), Foreseen(view, other)
    if ours.goes_out:
        assert isinstance(better, Play)
        return Rationale(Why.TAKES_DOUBLE if is_likely_doubled(view, better) else Why.GOES_OUT)
    if theirs.goes_out:
        assert isinstance(other, Play)
        return Rationale(Why.AVOIDS_DOUBLE if is_likely_doubled(view, other) else Why.PLAYS_ON)
    shared = {reason.why for reason in _merits(theirs)}
    merits = (reason for reason in _merits(ours) if reason.why not in shared)
    comparisons = (_of_arrows, _of_gains, _of_flips, _of_cards, _of_piles)
    advantages = (reason for each in comparisons for reason in each(ours, theirs))
    reasons = (e if plan is None else _as_planned(e, ours, plan) for e in chain(merits, advantages))
    return next(filter(None, reasons), Rationale(Why.ON_BALANCE))


def _as_planned(reason: Rationale, ours: Foreseen, plan: Sequence[Move]) -> Rationale | None:
    """Return the reason with the planned follow-up, or None if the plan does otherwise."""
    first = plan[0] if plan else None
    card = first.card if isinstance(first, Play) else None
    match reason.why:
        case Why.STARTS_CHAIN:
            return Rationale(reason.why, card) if card else None
        case Why.SETS_UP_MATCH:
            is_planned = isinstance(first, Play) and ours.view.earns_bonus(first)
            return Rationale(reason.why, card) if is_planned else None
        case Why.EARNS_FLIP:
            is_planned = isinstance(first, Flip) and ours.view.own.row[first.stack].has_down
        case Why.FITS_HIGHER:
            is_planned = card == reason.card
        case Why.FITS_THIS_WAY:
            covered = ours.view.top(first.side).value if isinstance(first, Play) else None
            is_planned = (card, covered) == (reason.card, reason.figure)
        case Why.LONGER_CHAIN:
            is_planned = sum(isinstance(each, Play) for each in (ours.move, *plan)) == reason.figure
        case _:
            is_planned = True
    return reason if is_planned else None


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


def _merits(after: Foreseen) -> Iterator[Rationale]:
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


def _of_arrows(ours: Foreseen, theirs: Foreseen) -> Iterator[Rationale]:
    if not isinstance(ours.move, Point):
        return
    fit, fit_otherwise = ours.fitting(ours.held), theirs.fitting(theirs.held)
    if ours.longest_turn > theirs.longest_turn > 0:
        yield Rationale(Why.LONGER_CHAIN, None, ours.longest_turn, theirs.longest_turn)
    if len(fit) > len(fit_otherwise):
        yield Rationale(Why.MORE_FIT, figure=len(fit))
    if fit and all(fit[-1].value > card.value for card in fit_otherwise):
        yield Rationale(Why.FITS_HIGHER, fit[-1])
    for card, top in product(reversed(fit), ours.tops):
        if not theirs.arrow.allows(card, top):
            yield Rationale(Why.FITS_THIS_WAY, card, top.value)


def _of_gains(ours: Foreseen, theirs: Foreseen) -> Iterator[Rationale]:
    """Compare what the moves do at once, for the player and against the next one."""
    view = ours.view
    if ours.has_bonus and theirs.has_bonus and ours.longest_turn > theirs.longest_turn:
        yield Rationale(Why.LONGER_CHAIN, None, ours.longest_turn, theirs.longest_turn)
    if ours.played and max(ours.sums) < max(theirs.sums):
        why = Why.LOWERS_HAND if ours.played in view.hand else Why.LOWERS_ROW
        yield Rationale(why, figure=ours.played.value)
    if ours.passes_turn and theirs.passes_turn:
        rival = view.seats[(view.turn + 1) % len(view.seats)]
        for why, matching in ((Why.BLOCKS_ROW, False), (Why.DENIES_BONUS, True)):
            given = theirs.fitting(rival.face_up, matching=matching)
            is_true = not (matching and rival.row_size == 1)  # A last card earns no bonus.
            if given and is_true and not ours.fitting(rival.face_up, matching=matching):
                yield Rationale(why, given[0])
        if ours.values_open < theirs.values_open:
            yield Rationale(Why.NARROWS, figure=ours.values_open)


def _of_flips(ours: Foreseen, theirs: Foreseen) -> Iterator[Rationale]:
    if not theirs.flipped:
        return
    spared, hidden = theirs.flipped.up, ours.flipped and ours.flipped.up
    if spared and not hidden and spared != ours.played:
        yield Rationale(Why.KEEPS_FACE_UP, spared)
    if ours.flipped and ours.flipped.has_down and not ours.flipped.down and theirs.flipped.down:
        yield Rationale(Why.REVEALS, theirs.flipped.down)
    if spared and hidden and hidden.value < spared.value:
        yield Rationale(Why.HIDES_LOWER, spared)


def _of_cards(ours: Foreseen, theirs: Foreseen) -> Iterator[Rationale]:
    """Compare the cards that the moves leave to the player."""
    view, kept, played = ours.view, theirs.played, ours.played
    can_draw = view.deck_size or view.left[:-1] or view.right[:-1]
    if played and isinstance(theirs.move, Draw) and can_draw:
        yield Rationale(Why.SPARES_DRAW, played)
    if played and not kept and view.bonus_side:
        yield Rationale(Why.ONE_MORE)
    # A flip does not count as keeping the card, because it may turn that card face down.
    if not kept or kept == played or isinstance(ours.move, Flip):
        return
    if ours.has_pair(kept) and not (played and theirs.has_pair(played)):
        yield Rationale(Why.KEEPS_PAIR, kept)
    if not played:
        yield Rationale(Why.HOLDS_BACK, kept)
        return
    if played.value > kept.value and (played in view.hand) == (kept in view.hand):
        yield Rationale(Why.KEEPS_LOW, kept)
    covering = [stack.up for stack in view.own.row if stack.has_down]
    if played in covering and kept not in covering:
        yield Rationale(Why.UNCOVERS)
    if ours.cards_to_go < theirs.cards_to_go:
        yield Rationale(Why.NEARS_OUT, figure=ours.cards_to_go)
    if not ours.arrow.allows(played, kept):
        yield Rationale(Why.KEEPS_EASIER, kept)


def _of_piles(ours: Foreseen, theirs: Foreseen) -> Iterator[Rationale]:
    """Compare the top cards that two plays leave, which both earn a bonus or both do not."""
    if not (ours.played and theirs.played) or ours.has_bonus != theirs.has_bonus:
        return
    view, spared = ours.view, set(ours.tops) - {ours.played, *theirs.tops}
    showing = ours.own_colours_showing
    if len(showing) > len(theirs.own_colours_showing) and showing & spared:
        yield Rationale(Why.LEAVES_COLOUR, min(spared))
    gone = {top.colour for top in theirs.tops} - {top.colour for top in ours.tops}
    for seat in (*view.seats[view.turn + 1 :], *view.seats[: view.turn]):
        yield from (Rationale(Why.COVERS_THEIRS, c) for c in seat.face_up if c.colour in gone)
    unseen = tuple(view.unseen)
    bonuses, otherwise = (len(each.fitting(unseen, matching=True)) for each in (ours, theirs))
    if bonuses < otherwise:
        yield Rationale(Why.FEWER_BONUSES, None, bonuses, otherwise)
    kept = tuple(card for card in reversed(ours.held) if card != theirs.played)
    for why, turned in ((Why.LEAVES_ROOM, False), (Why.READY_FOR_TURN, True)):
        fit, fit_otherwise = (each.fitting(kept, turned=turned) for each in (ours, theirs))
        yield from (Rationale(why, card) for card in fit if card not in fit_otherwise)
    if ours.played == theirs.played and ours.values_open < theirs.values_open:
        yield Rationale(Why.COVERS_OPEN, min(set(theirs.tops) - set(ours.tops)))
    colours = ({top.colour for top in each.tops} for each in (ours, theirs))
    alike, otherwise = (sum(card.colour in each for card in unseen) for each in colours)
    if alike < otherwise:
        yield Rationale(Why.SCARCER_COLOURS, None, alike, otherwise)
