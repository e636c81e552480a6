"""These types hold the state of a round. Seats are numbered from 0 in turn order."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.cards import Card, Cards
from bot.engine.moves import Arrow, Move, Side


class Phase(StrEnum):
    """The phase says what the player on turn may do next."""

    POINT = "point"
    """The round's starter must point the arrow."""
    TURN = "turn"
    """The player may play a card or draw."""
    DRAWN = "drawn"
    """The player has drawn, and must now play a card."""
    BONUS = "bonus"
    OVER = "over"


class Stack(Struct, frozen=True, gc=False):
    """A row has two stacks, each with at most one face-up card on one face-down card."""

    up: Card | None
    down: Card | None
    down_seen: bool = False
    """This is true if the face-down card was face up earlier in the round, so all know it."""

    @property
    def cards(self) -> Cards:
        return tuple(card for card in (self.up, self.down) if card)

    def flipped(self) -> "Stack":
        return Stack(up=self.down, down=self.up, down_seen=self.up is not None)


Row = tuple[Stack, ...]


class Step(Struct, frozen=True, gc=False):
    """A step is a move as everyone saw it."""

    seat: int
    move: Move
    ends_turn: bool = False
    from_row: bool = False
    """This is true if the card was played from the row rather than from the hand."""
    shown: Card | None = None
    """This is the card that a flip turned face up."""
    hidden: Card | None = None
    """This is the card that a flip turned face down."""
    drawn: int = 0
    reshuffled: Cards = ()
    """These discards were shuffled into the deck during a draw. They are sorted by value."""


class Round(Struct, frozen=True, gc=False):
    """A round holds every card, including the hidden ones, so it must never be shown as it is."""

    dealt: Cards
    starter: int
    hands: tuple[Cards, ...]
    rows: tuple[Row, ...]
    left: Cards
    """Each pile lists its bottom card first."""
    right: Cards
    deck: Cards
    """The deck lists its top card first."""
    turn: int
    """This is the seat to move or, once the round is over, the seat that ended it."""
    phase: Phase = Phase.POINT
    arrow: Arrow | None = None
    bonus_side: Side | None = None
    log: tuple[Step, ...] = ()
    reshuffles: tuple[Cards, ...] = ()

    def pile(self, side: Side) -> Cards:
        return self.left if side is Side.LEFT else self.right

    def playable(self, seat: int) -> Cards:
        """Return the seat's hand, followed by the face-up cards of its row."""
        return (*self.hands[seat], *(stack.up for stack in self.rows[seat] if stack.up))


def row_cards(row: Row) -> Cards:
    return tuple(card for stack in row for card in stack.cards)
