"""The arena plays levels against each other. No other module of this package sees whole games."""

import time
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random

from msgspec import Struct

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply_and_deal, deal
from bot.engine.moves import Move
from bot.engine.secrecy import view_of
from bot.engine.view import View

Z_95 = 1.96


class Contender(Struct):
    """A contender is a player in a match, with its results so far."""

    choose: Callable[[View, int], Move]
    """This chooses a move from a view and a seed."""
    name: str = ""
    games: int = 0
    wins: float = 0
    """A shared win is divided among the winners."""
    moves: int = 0
    """A move is counted only if there was more than one to choose from."""
    seconds: float = 0
    """The counted moves took this much processor time."""

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% confidence interval for the share of wins."""
        z2 = Z_95 * Z_95
        centre = self.wins + z2 / 2
        margin = Z_95 * sqrt(self.wins * (self.games - self.wins) / self.games + z2 / 4)
        low, high = ((centre + sign * margin) / (self.games + z2) for sign in (-1, 1))
        return max(0, low), min(1, high)


def playing_at(level: Level) -> Callable[[View, int], Move]:
    return lambda view, seed: choose(view, level, seed)


def seating(contenders: Sequence[Contender], number: int) -> list[Contender]:
    """Seat the contenders for a game. Each successive `number` rotates them by one place."""
    return [contenders[(seat + number) % len(contenders)] for seat in range(len(contenders))]


def play_bout(
    contenders: Sequence[Contender], seed: int, number: int, game: Game | None = None
) -> Game:
    """Play and tally a game, of three rounds by default. Its moves depend only on the arguments."""
    seats = seating(contenders, number)
    chance = RandomChance(Random(f"deals {seed} {number}"))
    seeds = Random(f"players {seed} {number}")
    game = deal(game or Game(len(contenders)), chance)
    while not game.is_over:
        view, mover = view_of(game, game.round.turn), seats[game.round.turn]
        start = time.process_time()
        move = mover.choose(view, seeds.getrandbits(64))
        if len(view.legal_moves) > 1:
            mover.moves += 1
            mover.seconds += time.process_time() - start
        game = apply_and_deal(game, move, chance)
    for seat, contender in enumerate(seats):
        contender.games += 1
        contender.wins += (seat in game.winners) / len(game.winners)
    return game
