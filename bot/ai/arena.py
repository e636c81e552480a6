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
from bot.engine.record import Record, record_of
from bot.engine.secrecy import view_of
from bot.engine.view import View

Z_95 = 1.96

Entrant = Callable[[View, int], Move]
"""An entrant is a function that chooses a move from a view and a seed."""


class MatchTally(Struct):
    """A tally adds up one entrant's results over one or more games."""

    games: int = 0
    wins: float = 0
    """A shared win is divided among the winners."""
    moves: int = 0
    """A move is counted only if there was more than one to choose from."""
    seconds: float = 0
    """The counted moves took this much processor time."""

    def add(self, other: "MatchTally") -> None:
        self.games += other.games
        self.wins += other.wins
        self.moves += other.moves
        self.seconds += other.seconds

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% confidence interval for the share of wins."""
        z2 = Z_95 * Z_95
        centre = self.wins + z2 / 2
        margin = Z_95 * sqrt(self.wins * (self.games - self.wins) / self.games + z2 / 4)
        low, high = ((centre + sign * margin) / (self.games + z2) for sign in (-1, 1))
        return max(0, low), min(1, high)


class Bout(Struct, frozen=True):
    """A bout is one game of a match, with what it adds to each entrant's tally."""

    game: Game
    seating: list[int]
    """The seating gives the index of the entrant in each seat."""
    tallies: list[MatchTally]
    """The tallies are in the order of the entrants, not of their seats."""

    def record(self, names: Sequence[str]) -> Record:
        return record_of(self.game, [names[each] for each in self.seating])


def entrant_names(levels: Sequence[Level]) -> list[str]:
    return [f"{level} {number}" for number, level in enumerate(levels, 1)]


def entrant(level: Level) -> Entrant:
    return lambda view, seed: choose(view, level, seed)


def play_bout(
    entrants: Sequence[Entrant], seed: int, number: int, game: Game | None = None
) -> Bout:
    """Play one game, of three rounds by default, whose moves depend only on the arguments.

    Each successive `number` rotates the seating by one place.
    """
    seating = [(seat + number) % len(entrants) for seat in range(len(entrants))]
    chance = RandomChance(Random(f"deals {seed} {number}"))
    seeds = Random(f"players {seed} {number}")
    tallies = [MatchTally(games=1) for _ in entrants]
    game = deal(game or Game(len(entrants)), chance)
    while not game.is_over:
        view = view_of(game, game.round.turn)
        mover = seating[view.turn]
        start = time.process_time()
        move = entrants[mover](view, seeds.getrandbits(64))
        if len(view.legal_moves) > 1:
            tallies[mover].add(MatchTally(moves=1, seconds=time.process_time() - start))
        game = apply_and_deal(game, move, chance)
    for seat in game.winners:
        tallies[seating[seat]].wins = 1 / len(game.winners)
    return Bout(game, seating, tallies)
