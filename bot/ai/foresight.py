"""This module works out what a move would leave, as far as hidden cards cannot change it."""

from functools import cached_property

from msgspec.structs import replace

from bot.engine.cards import VALUES, Card, Cards, in_order, points
from bot.engine.moves import Arrow, Draw, End, Flip, Move, Play, Point, Side
from bot.engine.state import Phase, Step
from bot.engine.view import View

FACE_DOWN_CARD = 5.5


def next_view(view: View, move: Move) -> View | None:
    """Return the view after an arrow or a colour match, when the same player knows what follows."""
    seat, own, left, right = view.turn, view.own, view.left, view.right
    after, others = Foreseen(view, move), tuple[Move, ...]()
    if isinstance(move, Point):
        view, sides, others = (
            replace(view, arrow=move.arrow, phase=Phase.TURN),
            tuple(Side),
            (Draw(),),
        )
    elif isinstance(move, Play) and after.has_bonus:
        hand = tuple(each for each in view.hand if each != move.card)
        row = tuple(replace(each, up=None) if each.up == move.card else each for each in own.row)
        seats = (
            *view.seats[:seat],
            replace(own, hand_size=len(hand), row=row),
            *view.seats[seat + 1 :],
        )
        left, right = (
            ((*left, move.card), right) if move.side is Side.LEFT else (left, (*right, move.card))
        )
        view = replace(view, hand=hand, seats=seats, left=left, right=right)
        view, sides = replace(view, phase=Phase.BONUS, bonus_side=move.side), (move.side,)
        others = *(Flip(index) for index, stack in enumerate(row) if stack.size), End()
    else:
        return None
    cards = *view.hand, *view.own.face_up
    plays = (
        Play(c, side) for side in sides for c in cards if after.arrow.allows(c, view.top(side))
    )
    return replace(view, legal_moves=(*plays, *others), log=(*view.log, Step(seat, move, False)))


class Foreseen:
    """This describes the table after a move, for the seat that makes it."""

    def __init__(self, view: View, move: Move) -> None:
        self.view, self.move = view, move
        self.played = move.card if isinstance(move, Play) else None
        self.flipped = view.own.row[move.stack] if isinstance(move, Flip) else None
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

    def fitting(self, cards: Cards, *, matching: bool = False, turned: bool = False) -> list[Card]:
        arrow = self.arrow.turned if turned else self.arrow
        return [
            card
            for card in cards
            if any(
                arrow.allows(card, top) and (card.colour is top.colour or not matching)
                for top in self.tops
            )
        ]

    def has_pair(self, card: Card) -> bool:
        return sum(each.colour is card.colour for each in self.held) > 1

    @property
    def own_colours_showing(self) -> set[Card]:
        return {top for top in self.tops if any(card.colour is top.colour for card in self.held)}

    @property
    def cards_to_go(self) -> int:
        hand = len(self.view.hand) - (self.played in self.view.hand)
        return min(hand, self.view.own.row_size - (self.played in self.view.own.face_up))

    @cached_property
    def longest_turn(self) -> int:
        """Count the cards that this turn can play, if it begins with this move."""
        if isinstance(self.move, Point):
            view = replace(self.view, arrow=self.arrow)
            plays = (
                Play(card, side)
                for side in Side
                for card in self.held
                if self.arrow.allows(card, view.top(side))
            )
            return max((Foreseen(view, play).longest_turn for play in plays), default=0)
        if not (self.played and self.has_bonus):
            return int(bool(self.played))
        return self._longest_after((self.played,))

    def _longest_after(self, run: Cards) -> int:
        hand, own, top = self.view.hand, self.view.own, run[-1]
        from_hand = sum(card in hand for card in run)
        is_out = from_hand == len(hand) or len(run) - from_hand == own.row_size
        if is_out or top.colour is not run[0].colour:
            return len(run)
        fit = [card for card in self.held if card not in run and self.arrow.allows(card, top)]
        return max((self._longest_after((*run, card)) for card in fit), default=len(run))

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
