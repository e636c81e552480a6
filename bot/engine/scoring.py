"""This module scores rounds, and decides when a game ends and how its seats rank."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from bot.engine.cards import Cards, points
from bot.engine.state import Round, Row, Step, row_cards


class Length(StrEnum):
    """A game lasts for a number of rounds, or until someone's total reaches a number of points."""

    THREE_ROUNDS = "3-rounds"
    FIVE_ROUNDS = "5-rounds"
    THIRTY_POINTS = "30-points"
    FIFTY_POINTS = "50-points"

    @property
    def target(self) -> int:
        return int(self.value.partition("-")[0])

    @property
    def counts_rounds(self) -> bool:
        return self.value.endswith("rounds")

    def is_reached(self, rounds: int, totals: Sequence[int]) -> bool:
        return (rounds if self.counts_rounds else max(totals)) >= self.target


class SeatResult(Struct, frozen=True, gc=False):
    """A seat's result holds its cards and its score at the end of a round."""

    hand: Cards
    row: Row
    hand_sum: int
    row_sum: int
    score: int
    """The score of the seat that ended the round is already zeroed or doubled."""

    @property
    def base(self) -> int:
        return max(self.hand_sum, self.row_sum)


class RoundResult(Struct, frozen=True, gc=False):
    """Everything in a finished round's result is public, including the hands."""

    seats: tuple[SeatResult, ...]
    ender: int
    zeroed: bool
    log: tuple[Step, ...]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(seat.score for seat in self.seats)


def score_round(round_: Round) -> RoundResult:
    ender = round_.turn
    hand_sums = [points(hand) for hand in round_.hands]
    row_sums = [points(row_cards(row)) for row in round_.rows]
    scores = list(map(max, hand_sums, row_sums))
    zeroed = all(scores[ender] < score for seat, score in enumerate(scores) if seat != ender)
    scores[ender] *= 0 if zeroed else 2
    seats = map(SeatResult, round_.hands, round_.rows, hand_sums, row_sums, scores)
    return RoundResult(tuple(seats), ender, zeroed, round_.log)


def totals(results: Sequence[RoundResult], players: int) -> tuple[int, ...]:
    return tuple(sum(result.seats[seat].score for result in results) for seat in range(players))


def places(results: Sequence[RoundResult]) -> tuple[int, ...]:
    """Return each seat's place from 1, by total and then by last round. Ties share a place."""
    last = results[-1].scores
    keys = list(zip(totals(results, len(last)), last, strict=True))
    return tuple(1 + sum(other < key for other in keys) for key in keys)
