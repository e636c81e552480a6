"""A round that changes in place: the engine's rules again, trimmed for playing out deals."""

from collections.abc import Callable

from benchmarks.yardstick.simulation import (
    BIT,
    BONUS,
    DRAWN,
    FITS,
    OVER,
    POINTING,
    SUIT,
    TURN,
    VALUE,
    Simulation,
)
from bot.ai.codes import DRAW, END, FLIP, POINT
from bot.ai.heuristic import best_move
from bot.ai.knowledge import HIDDEN, NO_SIDE, Known, Seat

Shuffle = Callable[[list[int]], None]


class Playout(Simulation):
    """A deal that can be played on."""

    __slots__ = ()

    @classmethod
    def of(cls, deal: Simulation) -> "Playout":
        own = deal.copy()
        return cls(*(getattr(own, name) for name in Simulation.__slots__))

    def habit(self) -> int:
        """Return the move that `normal` would make."""
        return best_move(self.known(), self.phase == POINTING, self.phase == TURN)

    def apply(self, move: int, shuffle: Shuffle) -> None:
        """Make a move, which must be legal."""
        if move < DRAW:
            self._play(move >> 1, move & 1)
        elif move == DRAW:
            self._draw(shuffle)
        elif move == END:
            self._pass_turn()
        elif move < POINT:
            self._flip(move - FLIP)
        else:
            self.arrow = move - POINT
            self.phase = TURN

    def scores(self) -> list[int]:
        """Of a finished round. One that is cut short has nobody to zero or double."""
        scores = [max(player.hand_sum, player.row_sum) for player in self.players]
        if self.phase == OVER:
            own = scores.pop(self.turn)
            scores.insert(self.turn, 0 if own < min(scores) else 2 * own)
        return scores

    def known(self) -> Known:
        """Return as much of the mover's knowledge as the rules of thumb read."""
        order = self.players[self.turn :] + self.players[: self.turn]
        seats = []
        for player in order:
            secret = 0 if self.peek and player is order[0] else player.secret
            downs = (HIDDEN if secret & BIT[down] else down for down in player.downs)
            seats.append(
                Seat(player.hand.bit_count(), tuple(zip(player.ups, downs, strict=True)), 0)
            )
        bonus_side = self.bonus_side if self.phase == BONUS else NO_SIDE
        table = tuple(self.tops), self.arrow, bonus_side, len(self.deck), self.peek
        return Known(len(seats), tuple(seats), order[0].hand, 0, *table, 0, 0, 0)

    def _play(self, card: int, side: int) -> None:
        player = self.players[self.turn]
        bit = BIT[card]
        if player.hand & bit:
            player.hand ^= bit
            player.hand_sum -= VALUE[card]
        else:
            player.shown ^= bit
            player.ups[player.ups.index(card)] = 0
            player.row_sum -= VALUE[card]
            player.open_sum -= VALUE[card]
        covered = self.tops[side]
        self.discards.append(covered)
        self.tops[side] = card
        if not (player.hand and player.row_sum):
            self.phase = OVER
        elif SUIT[covered] & bit:
            self.phase = BONUS
            self.bonus_side = side
        else:
            self._pass_turn()

    def _draw(self, shuffle: Shuffle) -> None:
        if len(self.deck) < 2:
            shuffle(self.discards)
            self.deck, self.discards = self.discards + self.deck, []
        player = self.players[self.turn]
        for card in self.deck[-2:]:
            player.hand |= BIT[card]
            player.hand_sum += VALUE[card]
        del self.deck[-2:]
        self.arrow ^= 1
        fits = FITS[self.arrow]
        if (player.hand | player.shown) & (fits[self.tops[0]] | fits[self.tops[1]]):
            self.phase = DRAWN
        else:
            self._pass_turn()

    def _flip(self, stack: int) -> None:
        player = self.players[self.turn]
        rising, sinking = player.downs[stack], player.ups[stack]
        player.ups[stack], player.downs[stack] = rising, sinking
        player.shown ^= BIT[rising] | BIT[sinking]
        if player.secret & BIT[rising]:
            player.secret ^= BIT[rising]
            player.open_sum += VALUE[rising]
        self._pass_turn()

    def _pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.players)
        self.phase = TURN
