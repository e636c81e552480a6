"""Determinized Monte Carlo: try each move on the same deals of the unseen cards."""

from dataclasses import dataclass, field
from math import fsum
from random import Random

from benchmarks.yardstick.dealer import Dealer
from benchmarks.yardstick.outlook import Outlook
from benchmarks.yardstick.playout import Playout
from benchmarks.yardstick.simulation import OVER
from bot.ai.codes import MOVE, MOVE_CODE
from bot.ai.levels import Level
from bot.ai.players import choose, is_stalled
from bot.engine.moves import Move, Play
from bot.engine.view import View

SIMULATIONS = 400
"""The default budget: how many rounds are played out for one decision."""
MAX_PLAYOUT_MOVES = 150
POINT_WORTH = 0.003
"""What a point of lead adds to a chance of winning, so that a decided game is still played well."""
HEAD_START = 1.5
"""Wins credited to the heuristic's move, which then prevails where the deals say little."""


@dataclass
class Trial:
    """How one move fared, deal by deal."""

    move: Move
    wins: list[float] = field(default_factory=list)
    """The chance to win the game."""
    leads: list[float] = field(default_factory=list)
    """The others' mean score for the round, less the seat's own."""

    def worth(self, habit: Move) -> float:
        return fsum(self.wins) + POINT_WORTH * fsum(self.leads) + HEAD_START * (self.move == habit)


class Search:
    """Weighs a position's legal moves by playing out deals of the unseen cards."""

    def __init__(self, view: View, random: Random) -> None:
        self._view = view
        self._random = random
        self._dealer = Dealer(view)
        self._outlook = Outlook(view)

    def rank(self, simulations: int) -> list[Trial]:
        """Every legal move, best first. Each stage of the budget drops the worse half."""
        trials = [Trial(move) for move in self._view.legal_moves]
        deal = Playout.of(self._dealer.deal(self._random))
        habit = MOVE[deal.habit()]
        stages = (len(trials) - 1).bit_length()
        left = len(trials)
        for _ in range(stages):
            running = trials[:left]
            self._run(running, max(1, simulations // (stages * left)))
            trials[:left] = self._best_first(running, habit)
            left = (left + 1) // 2
        return trials

    def _best_first(self, trials: list[Trial], habit: Move) -> list[Trial]:
        there_is_hope = any(any(trial.wins) for trial in trials)

        def verdict(trial: Trial) -> int:
            """Points count for nothing where going out wins the game or gives it up."""
            if not (isinstance(trial.move, Play) and self._view.ends_round(trial.move)):
                return 0
            if min(trial.wins) == 1:
                return 1
            return -1 if there_is_hope and not any(trial.wins) else 0

        return sorted(trials, key=lambda trial: (verdict(trial), trial.worth(habit)), reverse=True)

    def _run(self, trials: list[Trial], deals: int) -> None:
        codes = [MOVE_CODE[trial.move] for trial in trials]
        for _ in range(deals):
            deal = self._dealer.deal(self._random)
            for trial, code in zip(trials, codes, strict=True):
                scores = self._play_out(Playout.of(deal), code)
                own = scores[deal.turn]
                trial.wins.append(self._outlook.win_chance(scores))
                trial.leads.append((sum(scores) - own) / (len(scores) - 1) - own)

    def _play_out(self, sim: Playout, move: int) -> list[int]:
        shuffle = self._random.shuffle
        for _ in range(MAX_PLAYOUT_MOVES):
            sim.apply(move, shuffle)
            if sim.phase == OVER:
                break
            move = sim.habit()
        return sim.scores()


def search(view: View, seed: int) -> Move:
    if len(view.legal_moves) == 1 or is_stalled(view):
        return choose(view, Level.NORMAL, seed)
    return Search(view, Random(seed)).rank(SIMULATIONS)[0].move
