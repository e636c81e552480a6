"""The bot gets its computer players' moves from a `Thinker`."""

from bot.ai import players
from bot.ai.levels import Level
from bot.engine.moves import Move
from bot.engine.view import View


class Thinker:
    """A thinker chooses moves, and counts the choices of `hard`."""

    def __init__(self) -> None:
        self.hard_moves = 0

    def choose(self, view: View, level: Level, seed: int) -> Move:
        self.hard_moves += level is Level.HARD and len(view.legal_moves) > 1
        return players.choose(view, level, seed)
