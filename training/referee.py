"""The rules once more, in a form that compiles. A test holds them to the engine's."""

import numpy as np

from bot.ai.codes import DRAW, END, FLIP, POINT, UP
from bot.ai.knowledge import (
    HIDDEN,
    NO_SIDE,
    Known,
    Seat,
    count,
    fitting,
    highest,
    points,
    suit,
    tell_of,
    value,
)

POINTING, TURN, DRAWN, BONUS, OVER = range(5)


class Referee:
    """One game, changed in place."""

    def __init__(self, players: int, peek: int, rounds: int, target: int) -> None:
        self.players, self.peek, self.rounds_left, self.target = players, peek, rounds, target
        self.totals, self.scores = np.zeros(6, np.int64), np.zeros(6, np.int64)
        self.hands, self.tells = np.zeros(6, np.int64), np.zeros(6, np.int64)
        self.ups, self.downs = np.zeros((6, 2), np.int64), np.zeros((6, 2), np.int64)
        self.tops, self.deck = np.zeros(2, np.int64), np.zeros(60, np.int64)
        self.cards = self.deck_size = self.discards = self.secrets = 0
        self.turn = self.arrow = self.bonus_side = self.moves = 0
        self.phase = OVER

    def is_over(self) -> bool:
        return self.totals.max() >= self.target if self.target else self.rounds_left == 0

    def win_share(self, seat: int) -> float:
        ranks = (1000 * self.totals + self.scores)[: self.players]
        return (ranks[seat] == ranks.min()) / (ranks == ranks.min()).sum()

    def lead(self, seat: int) -> float:
        return (self.scores.sum() - self.scores[seat]) / (self.players - 1) - self.scores[seat]

    def deal(self) -> None:
        colours = min(max(self.players + 1, 4), 6)
        self.cards = self.discards = 0
        for number in range(10 * colours):
            self.cards |= 2 << 6 * (number // colours) + number % colours
        self.deck_size, self.discards, self.secrets = 0, self.cards, 0
        claims = 100.0 * self.scores + np.random.random(6)
        for seat in range(self.players):
            for stack in range(2):
                self.downs[seat, stack] = self._take()
                self.secrets |= 1 << self.downs[seat, stack]
            for stack in range(2):
                self.ups[seat, stack] = self._take()
                claims[seat] += 0 if self.totals.any() else value(self.ups[seat, stack])
            self.hands[seat] = 0
            for _ in range(4):
                self.hands[seat] |= 1 << self._take()
        self.tops[0] = self._take()
        self.tops[1] = self._take()
        self.turn, self.arrow = claims[: self.players].argmax(), UP
        self.phase, self.bonus_side, self.moves = POINTING, NO_SIDE, 0
        self.rounds_left -= not self.target

    def known(self, seat: int) -> Known:
        seen = self.hands[seat] | self.discards | 1 << self.tops[0] | 1 << self.tops[1]
        for each in range(self.players):
            for up, down in self._seat(seat, each).stacks:
                seen |= 1 << up | 1 << down
        see = self._seat
        return Known(
            self.players,
            (see(seat, 0), see(seat, 1), see(seat, 2), see(seat, 3), see(seat, 4), see(seat, 5)),
            self.hands[seat],
            self.cards & ~seen,
            (self.tops[0], self.tops[1]),
            self.arrow,
            self.bonus_side,
            self.deck_size,
            self.peek,
            self.rounds_left,
            self.target,
            self.tells[(seat + 1) % self.players],
        )

    def legal_moves(self) -> list[int]:
        if self.phase == POINTING:
            return [POINT, POINT + 1]
        moves = self._plays()
        if self.phase == TURN:
            moves.append(DRAW)
        if self.phase == BONUS:
            for stack in range(2):
                if self.ups[self.turn, stack] or self.downs[self.turn, stack]:
                    moves.append(FLIP + stack)
            moves.append(END)
        return moves

    def apply(self, move: int) -> None:
        seat = self.turn
        self.moves += 1
        if self.phase == TURN:
            tops = self.tops[0], self.tops[1]
            self.tells[seat] = tell_of(tops, self.arrow) if move == DRAW else 0
        if move < DRAW:
            self._play(move >> 1, move & 1)
        elif move >= POINT:
            self.arrow, self.phase = move - POINT, TURN
        elif move == DRAW:
            self.hands[seat] |= 1 << self._take()
            self.hands[seat] = (self.hands[seat] | 1 << self._take()) & ~1
            self.arrow, self.phase = 1 - self.arrow, DRAWN
            if not self._plays():
                self._pass_turn()
        else:
            if move != END:
                up, down = self.ups[seat, move - FLIP], self.downs[seat, move - FLIP]
                self.ups[seat, move - FLIP], self.downs[seat, move - FLIP] = down, up
                self.secrets &= ~(1 << down)
            self._pass_turn()

    def score_round(self, has_ender: bool) -> None:
        for seat in range(self.players):
            row_sum = 0
            for stack in range(2):
                row_sum += value(self.ups[seat, stack]) + value(self.downs[seat, stack])
            self.scores[seat] = max(points(self.hands[seat]), row_sum)
        if has_ender:
            is_lowest = (self.scores[: self.players] <= self.scores[self.turn]).sum() == 1
            self.scores[self.turn] *= 0 if is_lowest else 2
        self.totals += self.scores
        self.phase = OVER

    def _seat(self, viewer: int, offset: int) -> Seat:
        if offset >= self.players:
            return Seat(0, ((0, 0), (0, 0)), 0)
        seat = (viewer + offset) % self.players
        secrets = 0 if self.peek and not offset else self.secrets
        down1, down2 = self.downs[seat, 0], self.downs[seat, 1]
        first = self.ups[seat, 0], HIDDEN if secrets >> down1 & 1 else down1
        second = self.ups[seat, 1], HIDDEN if secrets >> down2 & 1 else down2
        return Seat(count(self.hands[seat]), (first, second), self.totals[seat])

    def _plays(self) -> list[int]:
        held = self.hands[self.turn] | 1 << self.ups[self.turn, 0] | 1 << self.ups[self.turn, 1]
        plays = []
        for side in range(2):
            cards = (
                held & fitting(self.tops[side], self.arrow) if self.bonus_side != 1 - side else 0
            )
            while cards:
                plays.append(2 * highest(cards) + side)
                cards ^= 1 << highest(cards)
        return plays

    def _play(self, card: int, side: int) -> None:
        seat, covered = self.turn, self.tops[side]
        self.hands[seat] &= ~(1 << card)
        for stack in range(2):
            self.ups[seat, stack] *= self.ups[seat, stack] != card
        self.discards |= 1 << covered
        self.tops[side] = card
        if not self.hands[seat] or not (self.ups[seat].any() or self.downs[seat].any()):
            self.score_round(True)
        elif suit(covered) >> card & 1:
            self.phase, self.bonus_side = BONUS, side
        else:
            self._pass_turn()

    def _take(self) -> int:
        """0 if there is no card left at all."""
        if not self.deck_size and self.discards:
            while self.discards:
                self.deck[self.deck_size] = highest(self.discards)
                self.discards ^= 1 << highest(self.discards)
                self.deck_size += 1
            np.random.shuffle(self.deck[: self.deck_size])
            self.tells[:] = 0
        if not self.deck_size:
            return 0
        self.deck_size -= 1
        return self.deck[self.deck_size]

    def _pass_turn(self) -> None:
        self.turn, self.phase, self.bonus_side = (self.turn + 1) % self.players, TURN, NO_SIDE
