"""A simulation is a round with a guess at every hidden card, coded as in `bot.ai.codes`."""

from dataclasses import dataclass

from bot.ai.codes import CARD_CODE, DOWN, UP
from bot.ai.knowledge import fitting, suit, value
from bot.engine.state import Phase

POINTING, TURN, DRAWN, BONUS, OVER = Phase

# Playing out looks these up by a card's code, where 0 is no card.
_CODES = range(1, len(CARD_CODE))
BIT = (0, *(1 << card for card in _CODES))
VALUE = (0, *map(value, _CODES))
SUIT = (0, *map(suit, _CODES))
FITS = tuple((0, *(fitting(top, arrow) for top in _CODES)) for arrow in (UP, DOWN))


@dataclass(slots=True)
class SimulatedSeat:
    """A simulated seat holds single cards as codes, and sets of cards as bit masks."""

    hand: int
    hand_sum: int
    ups: list[int]
    """This lists the face-up card of each stack, or 0 where there is none."""
    downs: list[int]
    shown: int
    """This is the set of the row's face-up cards."""
    row_sum: int
    """The row's sum includes its face-down cards."""
    secret: int
    """The secret cards are the face-down cards that have never been face up."""
    open_sum: int
    """The open sum is the row's sum without its secret cards."""

    def copy(self) -> "SimulatedSeat":
        return SimulatedSeat(
            self.hand,
            self.hand_sum,
            self.ups[:],
            self.downs[:],
            self.shown,
            self.row_sum,
            self.secret,
            self.open_sum,
        )


@dataclass(slots=True)
class Simulation:
    """A simulation is one arrangement of all the cards that fits what the mover has seen."""

    players: list[SimulatedSeat]
    tops: list[int]
    discards: list[int]
    deck: list[int]
    """The deck lists its top card last."""
    arrow: int
    turn: int
    phase: Phase
    bonus_side: int
    peek: bool

    def copy(self) -> "Simulation":
        return Simulation(
            [player.copy() for player in self.players],
            self.tops[:],
            self.discards[:],
            self.deck[:],
            self.arrow,
            self.turn,
            self.phase,
            self.bonus_side,
            self.peek,
        )
