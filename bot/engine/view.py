"""Screens, pictures and computer players get only a view, so they cannot leak or cheat."""

from msgspec import Struct

from bot.engine.cards import Card, Cards, full_deck
from bot.engine.moves import Arrow, Move, Play, Side
from bot.engine.scoring import Length, RoundResult
from bot.engine.state import Phase, Step


class StackView(Struct, frozen=True):
    """A view of a stack names the face-down card only if the viewer knows it."""

    up: Card | None
    has_down: bool
    down: Card | None

    @property
    def size(self) -> int:
        return (self.up is not None) + self.has_down


class SeatView(Struct, frozen=True):
    """A view of a seat gives the size of its hand, but not the cards in it."""

    hand_size: int
    row: tuple[StackView, ...]
    total: int

    @property
    def face_up(self) -> Cards:
        return tuple(stack.up for stack in self.row if stack.up)

    @property
    def known_cards(self) -> Cards:
        """Return the row's cards that the viewer knows, whichever way up they lie."""
        return tuple(card for stack in self.row for card in (stack.up, stack.down) if card)

    @property
    def row_size(self) -> int:
        return sum(stack.size for stack in self.row)

    @property
    def unknown_cards(self) -> int:
        return self.row_size - len(self.known_cards)


class View(Struct, frozen=True):
    """A view holds what one seat, or the public, may know of a game."""

    seat: int | None
    """This is the viewer's seat, or None in the public view."""
    hand: Cards
    legal_moves: tuple[Move, ...]
    """The legal moves are listed only when the viewer is on turn."""
    seats: tuple[SeatView, ...]
    left: Cards
    """Each pile lists its bottom card first."""
    right: Cards
    deck_size: int
    arrow: Arrow | None
    turn: int
    phase: Phase
    bonus_side: Side | None
    log: tuple[Step, ...]
    """The log holds the moves of the current round only."""
    results: tuple[RoundResult, ...]
    round_number: int
    """Rounds are numbered from 1."""
    move_number: int
    length: Length
    peek: bool
    winners: tuple[int, ...]

    @property
    def own(self) -> SeatView:
        assert self.seat is not None
        return self.seats[self.seat]

    @property
    def unseen(self) -> list[Card]:
        rows = (card for seat in self.seats for card in seat.known_cards)
        seen = {*self.hand, *self.left, *self.right, *rows}
        return [card for card in full_deck(len(self.seats)) if card not in seen]

    def top(self, side: Side) -> Card:
        return (self.left if side is Side.LEFT else self.right)[-1]

    def earns_bonus(self, play: Play) -> bool:
        return play.card.colour is self.top(play.side).colour and not self.ends_round(play)

    def ends_round(self, play: Play) -> bool:
        if play.card in self.hand:
            return len(self.hand) == 1
        return self.own.row_size == 1
