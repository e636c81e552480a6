"""The bot gets its computer players' moves from a `Thinker`."""

from bot.ai import players
from bot.engine.moves import Move
from bot.engine.view import View
from bot.model.options import Level


class Thinker:
    """A thinker chooses moves, and counts the choices of `hard`. It ignores its own arguments."""

    def __init__(self, workers: int = 1, simulations: int = 0) -> None:
        self.hard_moves = 0

    def choose(self, view: View, level: Level, seed: int) -> Move:
        self.hard_moves += level is Level.HARD and len(view.legal_moves) > 1
        return players.choose(view, level, seed)
