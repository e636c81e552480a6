"""TD(λ) on games that the network plays against itself."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bot.ai.afterstate import BETWEEN_ROUNDS, after
from bot.ai.codes import DRAW, UP
from bot.ai.features import INPUTS, STAGE, inputs_after, standing, survey
from bot.ai.knowledge import Known
from bot.ai.network import POINT_WORTH, POINTS_PER_OUTPUT
from training.compiled import Referee
from training.referee import OVER

FIRST_LAYER, SECOND_LAYER = 192, 32
LAMBDA = 0.7
WIN_WEIGHT = 2.0
"""Of the win's loss, against the lead's."""
RANDOM_MOVES = 0.02
PLAYERS = np.array([2] * 8 + [3] * 3 + [4] * 5 + [5] * 2 + [6] * 2)
LENGTHS = np.array([(3, 0)] * 4 + [(5, 0), (0, 30), (0, 50)])
"""Rounds, or points. Each game draws one of these, and of the numbers of players."""
PEEK = 0.2
MOVES_PER_SEAT = 60
"""After these a round is scored as it lies, since an untrained network can draw for ever."""

Floats = NDArray[np.float32]
compiled = njit(fastmath=True, error_model="numpy")


class Net(NamedTuple):
    """As `bot.ai.network.Weights`, before rounding."""

    first: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats


def untrained(seed: int) -> Net:
    normal = np.random.default_rng(seed).normal
    parts = (
        normal(0, 0.04, (INPUTS, FIRST_LAYER)),
        normal(0, 0.1, (SECOND_LAYER, FIRST_LAYER)),
        np.full(SECOND_LAYER, 0.1),
        normal(0, 0.1, (SECOND_LAYER, 2)),
        np.zeros(2),
    )
    return Net(*(each.astype(np.float32) for each in parts))


def widened(net: Net, units: int, seed: int) -> Net:
    """Add units to the first layer. They change no output until they have been trained."""
    added = np.random.default_rng(seed).normal(0, 0.04, (INPUTS, units - net.first.shape[1]))
    second = np.pad(net.second, ((0, 0), (0, added.shape[1])))
    return net._replace(first=np.hstack([net.first, added.astype(np.float32)]), second=second)


@compiled
def play_and_learn(net: Net, games: int, rate: float, seed: int) -> int:
    """Returns how many rounds that was."""
    np.random.seed(seed)
    layers = np.zeros((4, net.first.shape[1]), np.float32)
    rounds = 0
    for _ in range(games):
        length, target = LENGTHS[np.random.randint(len(LENGTHS))]
        players, peek = PLAYERS[np.random.randint(len(PLAYERS))], int(np.random.random() < PEEK)
        game = Referee(players, peek, length, target)
        game.deal()
        while game.phase != OVER:
            _play_round(net, game, layers, np.float32(rate))
            rounds += 1
    return rounds


@compiled
def _play_round(net: Net, game, layers: Floats, rate: np.float32) -> None:
    """Learns from it, and deals the next one if there is one."""
    history = []
    for seat in range(game.players):
        inputs = _between_rounds(game.known(seat))
        win, lead = appraise(net, inputs, layers)
        history.append((seat, inputs, win, lead, False))
    while game.phase != OVER and game.moves < MOVES_PER_SEAT * game.players:
        move, step = _choose(net, game, layers)
        history.append(step)
        game.apply(move)
    if game.phase != OVER:
        game.score_round(False)
    leads = [game.lead(seat) / POINTS_PER_OUTPUT for seat in range(game.players)]
    if game.is_over():
        wins = [game.win_share(seat) for seat in range(game.players)]
    else:
        game.deal()
        wins = [
            appraise(net, _between_rounds(game.known(s)), layers)[0] for s in range(game.players)
        ]
    for seat, inputs, best_win, best_lead, was_random in history[::-1]:
        _learn(net, inputs, wins[seat], leads[seat], layers, rate)
        kept = (
            0.0 if was_random else LAMBDA
        )  # What followed a random move says nothing of the best.
        wins[seat] = kept * wins[seat] + (1 - kept) * best_win
        leads[seat] = kept * leads[seat] + (1 - kept) * best_lead


@compiled
def _between_rounds(known: Known) -> list[int]:
    """Return the inputs for the moment before a deal, when only the totals are known."""
    inputs = standing(known)
    inputs.append(STAGE[BETWEEN_ROUNDS, UP])
    return inputs


@compiled
def _choose(net: Net, game, layers: Floats):
    known, moves = game.known(game.turn), game.legal_moves()
    around = survey(known)
    layers[2] = 0
    add_inputs(net, around.inputs, layers[2])
    chosen, inputs, best_win, best_lead, most = DRAW, around.inputs, 0.0, 0.0, -9.0
    for move in moves:
        candidate = inputs_after(known, around, after(known, move))
        for unit in range(net.first.shape[1]):
            layers[0, unit] = layers[2, unit]
        add_inputs(net, candidate, layers[0])
        win, lead = outputs(net, layers)
        worth = win + POINT_WORTH * POINTS_PER_OUTPUT * lead
        if worth > most:
            chosen, inputs, best_win, best_lead, most = move, candidate, win, lead, worth
    is_random = len(moves) > 1 and np.random.random() < RANDOM_MOVES
    if is_random:
        chosen = moves[np.random.randint(len(moves))]
        inputs = inputs_after(known, around, after(known, chosen))
    return chosen, (game.turn, around.inputs + inputs, best_win, best_lead, is_random)


@compiled
def appraise(net: Net, inputs: list[int], layers: Floats) -> tuple[float, float]:
    layers[0] = 0
    add_inputs(net, inputs, layers[0])
    return outputs(net, layers)


@compiled
def add_inputs(net: Net, inputs: list[int], sums: Floats) -> None:
    """Four at a time, as most of the cost is in storing the sums."""
    first, odd = net.first, len(inputs) % 4
    for at in range(odd):
        a = inputs[at]
        for unit in range(net.first.shape[1]):
            sums[unit] += first[a, unit]
    for at in range(odd, len(inputs), 4):
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        for unit in range(net.first.shape[1]):
            sums[unit] += first[a, unit] + first[b, unit] + first[c, unit] + first[d, unit]


@compiled
def outputs(net: Net, layers: Floats) -> tuple[float, float]:
    """From the first layer's sums in row 0. The second's are left in row 1."""
    second, last = net.second, net.last
    odds, lead = net.last_bias[0], net.last_bias[1]
    for unit in range(net.first.shape[1]):
        layers[0, unit] = max(layers[0, unit], np.float32(0))
    for later in range(SECOND_LAYER):
        total = net.second_bias[later]
        for unit in range(net.first.shape[1]):
            total += layers[0, unit] * second[later, unit]
        layers[1, later] = total = max(total, np.float32(0))
        odds += total * last[later, 0]
        lead += total * last[later, 1]
    return 1 / (1 + np.exp(-float(odds))), float(lead)


@compiled
def _learn(
    net: Net, inputs: list[int], win: float, lead: float, layers: Floats, rate: np.float32
) -> None:
    """One step down the slope of cross-entropy for the win, and of Huber's loss for the lead."""
    own_win, own_lead = appraise(net, inputs, layers)
    by_lead = rate * np.float32(min(max(lead - own_lead, -3.0), 3.0))
    descend(net, inputs, rate * np.float32(WIN_WEIGHT * (win - own_win)), by_lead, layers)


@compiled
def descend(net: Net, inputs: list[int], by_win: float, by_lead: float, layers: Floats) -> None:
    """Move the two outputs of the inputs that were just appraised, by about these steps."""
    first, second, last = net.first, net.second, net.last
    net.last_bias[0] += by_win
    net.last_bias[1] += by_lead
    layers[3] = 0
    for later in range(SECOND_LAYER):
        if layers[1, later] > 0:
            step = by_win * last[later, 0] + by_lead * last[later, 1]
            last[later, 0] += by_win * layers[1, later]
            last[later, 1] += by_lead * layers[1, later]
            net.second_bias[later] += step
            for unit in range(net.first.shape[1]):
                layers[3, unit] += step * second[later, unit]
                second[later, unit] += step * layers[0, unit]
    for unit in range(net.first.shape[1]):
        layers[3, unit] *= layers[0, unit] > 0
    for index in inputs:
        for unit in range(net.first.shape[1]):
            first[index, unit] += layers[3, unit]
