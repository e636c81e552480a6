"""Two value networks rate every legal move. They sum integers, so all machines agree."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.ai.afterstate import after
from bot.ai.certainty import sure_result
from bot.ai.codes import MOVE_CODE
from bot.ai.features import inputs_after, survey
from bot.ai.knowledge import Known, known_from, without_totals
from bot.engine.moves import Move, Play
from bot.engine.view import View

ONE = 2048
"""Weights are stored as fixed-point integers, in which this number stands for 1."""
POINTS_PER_OUTPUT = 10
POINT_WORTH = 0.004
"""A point of lead adds this much to a move's worth, so that a decided game is still played well."""

Integers = NDArray[np.int64]


class Weights(NamedTuple):
    """The weights connect the inputs, two hidden layers and the two outputs, in that order."""

    first: NDArray[np.int16]
    second: Integers
    second_bias: Integers
    last: Integers
    last_bias: Integers


class Appraisal(NamedTuple):
    """An appraisal says what the mover can expect after a move."""

    move: Move
    win: float
    """This is the network's own estimate of the chance to win the game."""
    lead: float
    """The lead is the rivals' mean score for the round, minus the mover's."""

    @property
    def worth(self) -> float:
        return self.win + POINT_WORTH * self.lead


@cache
def weights(name: str = "weights") -> Weights:
    with (resources.files("bot.ai") / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        return Weights(
            stored["first"], *(stored[each].astype(np.int64) for each in Weights._fields[1:])
        )


def appraise(view: View) -> list[Appraisal]:
    """Appraise every legal move as `hard` does, and list the best first."""
    outputs = _outputs(weights(), known_from(view), view.legal_moves)
    found = [
        Appraisal(move, logistic(odds), lead * POINTS_PER_OUTPUT)
        for move, (odds, lead) in zip(view.legal_moves, outputs, strict=True)
    ]
    return sorted((_if_decided(view, each, found) for each in found), key=lambda each: -each.worth)


def expected_scores(view: View) -> dict[Move, float]:
    """Return the mover's own expected score for the round after each move, as the coach sees it."""
    outputs = _outputs(weights("points"), without_totals(known_from(view)), view.legal_moves)
    pairs = zip(view.legal_moves, outputs, strict=True)
    return {move: -negated * POINTS_PER_OUTPUT for move, (_, negated) in pairs}


def _outputs(net: Weights, known: Known, moves: Sequence[Move]) -> list[list[float]]:
    around = survey(known)
    inputs, starts = list(around.inputs), [0]
    for move in moves:
        starts.append(len(inputs))
        inputs += inputs_after(known, around, after(known, MOVE_CODE[move]))
    rows = net.first[inputs]
    sums = [rows[start:end].sum(0, np.int32) for start, end in pairwise((*starts, len(inputs)))]
    first = np.maximum(np.array(sums[1:]) + sums[0], 0)
    second = np.maximum(first @ net.second.T // ONE + net.second_bias, 0)
    outputs: list[list[float]] = ((second @ net.last / ONE + net.last_bias) / ONE).tolist()
    return outputs


def _if_decided(view: View, guess: Appraisal, all_moves: list[Appraisal]) -> Appraisal:
    """Correct the estimate of a sure win or loss, so that no lead in points can outweigh it."""
    move = guess.move
    if not (isinstance(move, Play) and view.ends_round(move)):
        return guess
    if (wins := sure_result(view, move)) is None:
        return guess
    return Appraisal(move, float(wins), (max if wins else min)(each.lead for each in all_moves))


def logistic(x: float) -> float:
    """Approximate the logistic function without exp(), which differs between machines.

    A difference in the last digit could change which move is chosen.
    """
    power = 1 - x / 1024
    for _ in range(10):
        power *= power
    return 1 / (1 + power)
