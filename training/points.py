"""The coach's network learns a seat's own score for a round, in rounds against `normal`."""

import numpy as np

from bot.ai.afterstate import OUT, after
from bot.ai.codes import DRAW
from bot.ai.features import inputs_after, survey
from bot.ai.heuristic import best_move
from bot.ai.network import POINTS_PER_OUTPUT
from training.compiled import Referee
from training.learning import (
    LAMBDA,
    MOVES_PER_SEAT,
    Floats,
    Net,
    add_inputs,
    appraise,
    compiled,
    descend,
    outputs,
)
from training.referee import OVER, POINTING, TURN

PLAYERS = np.array([2] * 3 + [3] * 12 + [4] * 3 + [5, 6])
"""Most rounds have three seats, as shared deals do."""
PEEK = 0.1
RANDOMLY, LIKE_NORMAL, BY_DRAWING, BY_GOING_OUT = range(4)
HABITS = np.array(
    [(RANDOMLY, 0.03)] * 11
    + [(RANDOMLY, 0.2), (RANDOMLY, 0.2), (RANDOMLY, 0.8), (LIKE_NORMAL, 0.4), (LIKE_NORMAL, 0.9)]
    + [(BY_DRAWING, 0.2), (BY_DRAWING, 0.9), (BY_GOING_OUT, 0.7), (BY_GOING_OUT, 0.7)]
)
"""Each round draws a way to stray from the best move, and how often.

The coach judges people, so it must know the positions that poor play leads to.
"""


@compiled
def play_and_learn(net: Net, rounds: int, rate: float, seed: int) -> float:
    """Return the mean score in those rounds of three seats that had hardly any straying."""
    np.random.seed(seed)
    layers = np.zeros((4, net.first.shape[1]), np.float32)
    total, count = 0, 0
    for _ in range(rounds):
        game = Referee(
            PLAYERS[np.random.randint(len(PLAYERS))], int(np.random.random() < PEEK), 3, 0
        )
        game.deal()
        if (
            np.random.random() < 2 / 3
        ):  # After the first round, the cards do not choose the starter.
            game.turn = np.random.randint(game.players)
        habit, how_often = HABITS[np.random.randint(len(HABITS))]
        _play_round(net, game, int(habit), how_often, layers, np.float32(rate))
        if game.players == 3 and how_often < 0.1:
            total, count = total + game.scores[0], count + 1
    return total / max(count, 1)


@compiled
def _play_round(
    net: Net, game, habit: int, how_often: float, layers: Floats, rate: np.float32
) -> None:
    """The network sits in seat 0. Its second output is its score, negated like the lead."""
    history = []
    while game.phase != OVER and game.moves < MOVES_PER_SEAT * game.players:
        if game.turn == 0:
            move, step = _choose(net, game, habit if np.random.random() < how_often else -1, layers)
            history.append(step)
        else:
            move = _normal(game)
        game.apply(move)
    if game.phase != OVER:
        game.score_round(False)
    target = -game.scores[0] / POINTS_PER_OUTPUT
    for inputs, best, has_strayed in history[::-1]:
        error = target - appraise(net, inputs, layers)[1]
        descend(net, inputs, np.float32(0), rate * np.float32(min(max(error, -6.0), 6.0)), layers)
        kept = 0.0 if has_strayed else LAMBDA
        target = kept * target + (1 - kept) * best


@compiled
def _normal(game) -> int:
    return best_move(game.known(game.turn), game.phase == POINTING, game.phase == TURN)


@compiled
def _choose(net: Net, game, habit: int, layers: Floats):
    known, moves = game.known(0), game.legal_moves()
    around = survey(known)
    layers[2] = 0
    add_inputs(net, around.inputs, layers[2])
    best, most, way_out = DRAW, -999.0, -1
    for move in moves:
        state = after(known, move)
        way_out = move if state.stage == OUT else way_out
        for unit in range(net.first.shape[1]):
            layers[0, unit] = layers[2, unit]
        add_inputs(net, inputs_after(known, around, state), layers[0])
        _, worth = outputs(net, layers)
        if worth > most:
            best, most = move, worth
    chosen = best
    if habit == RANDOMLY:
        chosen = moves[np.random.randint(len(moves))]
    elif habit == LIKE_NORMAL:
        chosen = _normal(game)
    elif habit == BY_DRAWING and game.phase == TURN:
        chosen = DRAW
    elif habit == BY_GOING_OUT:
        chosen = way_out if way_out >= 0 else moves[0]  # The first is the highest card that fits.
    inputs = around.inputs + inputs_after(known, around, after(known, chosen))
    return chosen, (inputs, most, chosen != best)
