"""Makes the moves that need no person: those of computers, and a solo player's forced draws."""

from random import Random

from bot.ai.players import Thinker
from bot.engine.secrecy import view_of
from bot.tables.model.state import TableState
from bot.tables.rules import play, randomness
from bot.tables.rules.levels import STAND_IN_LEVEL

MOST_REPLIES = 100
MOST_UNWATCHED = 8
"""A commit holds this many moves of a game that computers finish alone, so others get a turn."""


class Computers:
    """Chooses and applies automatic moves. The registry stores them with the change before them."""

    def __init__(self, thinker: Thinker, random: Random, pause: float) -> None:
        self._thinker = thinker
        self._random = random
        self._pause = pause

    def pause_at(self, state: TableState) -> float:
        return 0 if state.is_left_to_computers else self._pause

    def follows_at_once(self, state: TableState, moves_made: int) -> bool:
        """Tell whether an automatic move joins a commit that already holds this many."""
        is_due = play.must_draw(state) or (play.needs_computer(state) and not self.pause_at(state))
        return is_due and moves_made < (
            MOST_UNWATCHED if state.is_left_to_computers else MOST_REPLIES
        )

    def move(self, state: TableState) -> TableState:
        table, game = state.table, play.game_of(state)
        chance = randomness.chance_at(state, self._random)
        if play.must_draw(state):
            return play.draw_unasked(state, chance)
        level = table.players[game.round.turn].level or STAND_IN_LEVEL
        seed = randomness.computer_seed(state, self._random)
        move = self._thinker.choose(view_of(game, game.round.turn), level, seed)
        return play.computer_moves(state, move, chance)
